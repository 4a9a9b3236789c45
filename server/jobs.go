package server

import (
	"cmp"
	"context"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/munnerz/goautoneg"

	"github.com/itemgraph/itemgraph"
	"github.com/itemgraph/itemgraph/format"
	"github.com/itemgraph/itemgraph/internal/settings"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/lint"
)

// unnamed is what a page with no address is called, as the command calls standard input.
const unnamed = "-"

func (s *service) extraction(r *http.Request, query url.Values, j *job) error {
	var asked settings.Extraction
	if err := settings.FromQuery(query, &j.Page, &asked); err != nil {
		return err
	}
	reading, writing, err := asked.Options(s.Limits)
	if err != nil {
		return err
	}
	fallback := format.JSON
	if len(asked.Fields) > 0 {
		fallback = format.JSONL
	}
	if asked.Format == "" {
		offers := slices.DeleteFunc(append([]*format.Format{fallback}, format.All()...), func(f *format.Format) bool { return len(asked.Fields) > 0 && !f.Rows })
		if fallback, err = negotiate(r, offers, func(f *format.Format) string { return f.MediaType }); err != nil {
			return err
		}
	}
	f, err := asked.ChooseFormat(fallback, false)
	if err != nil {
		return err
	}
	writing.Registry, j.contentType = s.Registry, withCharset(f.MediaType)
	j.run = func(ctx context.Context, page []byte, reply io.Writer, header http.Header) error {
		doc, err := j.extract(ctx, page, reading)
		if err != nil {
			return err
		}
		header.Set("Itemgraph-Diagnostics", strconv.Itoa(len(doc.Diagnostics)))
		return f.Write(reply, doc, writing)
	}
	return nil
}

func (j *job) extract(ctx context.Context, page []byte, options itemgraph.Options) (*item.Document, error) {
	if options.Address, options.Encoding = j.Base, j.Encoding; j.Base == "" {
		options.Name = unnamed
	}
	return itemgraph.ExtractContext(ctx, page, options)
}

type lintFormat struct{ name, mediaType string }

var lintFormats = []lintFormat{{"json", "application/json"}, {"sarif", "application/sarif+json"}, {"text", "text/plain"}, {"github", "text/plain"}}

func (s *service) linting(r *http.Request, query url.Values, j *job) error {
	asked, options, err := s.lintOptions(query, j)
	if err != nil {
		return err
	}
	offers := lintFormats
	if asked.Format != "" {
		if _, err := lint.NewWriter(io.Discard, asked.Format); err != nil {
			return err
		}
		offers, r = []lintFormat{lintFormats[slices.IndexFunc(offers, func(f lintFormat) bool { return f.name == asked.Format })]}, &http.Request{}
	}
	f, err := negotiate(r, offers, func(f lintFormat) string { return f.mediaType })
	j.contentType = withCharset(f.mediaType)
	j.run = func(ctx context.Context, page []byte, reply io.Writer, _ http.Header) error {
		report, err := j.lint(ctx, page, options)
		if err != nil {
			return err
		}
		writer, _ := lint.NewWriter(reply, f.name) // the name was checked above
		return cmp.Or(writer.Write(cmp.Or(j.Base, unnamed), report), writer.Close())
	}
	return err
}

// maxMessages bounds what a client can ask for, since a report is held whole.
const maxMessages = 5000

func (s *service) lintOptions(query url.Values, j *job) (asked settings.Lint, options lint.Options, err error) {
	if err = settings.FromQuery(query, &j.Page, &asked); err == nil {
		options, err = asked.Options(s.Limits)
	}
	options.MaxMessages = min(options.MaxMessages, maxMessages)
	return asked, options, err
}

func (j *job) lint(ctx context.Context, page []byte, options lint.Options) (*lint.Report, error) {
	options.Address, options.Encoding = j.Base, j.Encoding
	return lint.Check(ctx, page, options)
}

// negotiate returns the first of the offers that the Accept header likes best.
func negotiate[T any](r *http.Request, offers []T, mediaTypeOf func(T) string) (best T, err error) {
	header := strings.ToLower(strings.Join(r.Header.Values("Accept"), ","))
	if header == "" {
		return offers[0], nil
	}
	ranges, bestQuality := goautoneg.ParseAccept(header), 0.0
	var names []string
	for _, offer := range offers {
		// The most specific range that matches an offer gives its quality.
		kind, subtype, _ := strings.Cut(mediaTypeOf(offer), "/")
		quality, specificity := 0.0, -1
		for _, accepted := range ranges {
			if n := slices.Index([]string{"*/*", kind + "/*", kind + "/" + subtype}, accepted.Type+"/"+accepted.SubType); n > specificity {
				quality, specificity = accepted.Q+float64(n)*min(accepted.Q, 1e-6), n // a named type wins a tie
			}
		}
		if names = append(names, mediaTypeOf(offer)); quality > bestQuality {
			best, bestQuality = offer, quality
		}
	}
	if bestQuality == 0 {
		return best, refusal(http.StatusNotAcceptable, "the reply can be one of "+strings.Join(slices.Compact(names), ", "))
	}
	return best, nil
}

func withCharset(mediaType string) string {
	if strings.HasPrefix(mediaType, "text/") {
		return mediaType + "; charset=utf-8"
	}
	return mediaType
}
