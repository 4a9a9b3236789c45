package child

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"

	"github.com/itemgraph/itemgraph/internal/input/fetch"
	"github.com/itemgraph/itemgraph/internal/input/unpack"
	"github.com/itemgraph/itemgraph/internal/options"
	"github.com/itemgraph/itemgraph/internal/run/job"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/limit"
)

// A response says how the parent received a page. The body has no content coding any more.
type response struct {
	URL         string `json:"url"` // after redirects
	Status      int    `json:"status"`
	ContentType string `json:"content_type"`
}

// call answers a request on one page.
func (s *session) call(ctx context.Context, command options.Command, r *request) error {
	j, err := s.jobs.get(command, r.Options)
	if err != nil {
		return s.refuse(optionFailure(err))
	}
	if err := options.CheckBase(r.URL); err != nil {
		return s.refuse(optionFailure(fmt.Errorf("url: %w", err)))
	}
	given := cmp.Or(r.URL, j.values.Page.Base)
	fail := func(err error) error {
		if err := s.in.skipBody(); err != nil {
			return err
		}
		return s.out.send(&reply{Page: fetch.Redact(cmp.Or(given, r.Response.address())), Error: pageFailure(err)}, nil)
	}

	source, err := r.source(j.values)
	if err != nil {
		return fail(err)
	}
	if err := j.values.Limits.Check(limit.PageSize, s.in.unread); err != nil {
		return fail(err)
	}
	raw, err := s.in.body()
	if err != nil {
		return err
	}
	defer empty(&s.result)
	diagnostics, err := s.run(ctx, j, raw, source, given)
	if err != nil {
		return fail(err)
	}

	header := reply{Binary: j.binary}
	if r.Diagnostics {
		header.Page = cmp.Or(given, source.Address)
		header.Diagnostics = diagnosticsOf(diagnostics)
	}
	return s.out.send(&header, s.result.Bytes())
}

// run leaves the page's result in the session. An address that is given wins over any that the page came with.
func (s *session) run(ctx context.Context, j *checkedJob, raw []byte, source unpack.Source, address string,
) ([]item.Diagnostic, error) {
	page, err := unpack.Bytes(raw, source, j.values.Limits)
	if err != nil {
		return nil, err
	}
	defer page.Release()
	known := options.Page{Base: cmp.Or(address, page.Address), Encoding: page.Encoding}
	return j.Run(ctx, job.Page{Page: known, HTML: page.Bytes, XHTML: page.XHTML}, &s.result)
}

// source describes the request's body, or refuses a response that cannot be a page.
func (r *request) source(v *options.Values) (source unpack.Source, err error) {
	if r.Response != nil {
		source, err = r.Response.source(v.Limits)
	}
	source.Encoding = v.Page.Encoding
	source.MayBeJSON = r.Command == "lint"
	if r.Text {
		source.Encoding = "utf-8"
	}
	return source, err
}

func (r *response) source(limits limit.Set) (unpack.Source, error) {
	received := &http.Response{StatusCode: r.Status, Header: http.Header{"Content-Type": {r.ContentType}}}
	if address, err := url.Parse(r.URL); err == nil {
		received.Request = &http.Request{URL: address}
	}
	source, err := unpack.CheckResponse(received, limits)
	// Clients fetch addresses that net/url refuses, such as those with a bare %.
	if source.Address == "" && options.CheckBase(r.URL) == nil {
		source.Address = fetch.Redact(r.URL)
	}
	return source, err
}

func (r *response) address() string {
	if r == nil {
		return ""
	}
	return r.URL
}
