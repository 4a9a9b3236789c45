package server

import (
	"context"
	"embed"
	"encoding/json"
	"io"
	"io/fs"
	"net/http"
	"path"

	"github.com/itemgraph/itemgraph/internal/options"
	"github.com/itemgraph/itemgraph/internal/pipeline"
	"github.com/itemgraph/itemgraph/internal/run/job"
	"github.com/itemgraph/itemgraph/item"
)

//go:embed playground
var playgroundFiles embed.FS

// playgroundPolicy allows only our own script and style.
// Trusted Types makes any attempt to parse a string as markup an error.
const playgroundPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; " +
	"connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; " +
	"require-trusted-types-for 'script'; trusted-types 'none'"

// addPlayground adds the playground's files and the endpoints behind it, which are its own and may change.
func (s *service) addPlayground() {
	// The example pages are sent as text, like any other page: they are never rendered.
	types := map[string]string{
		".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".html": "text/plain",
	}
	// Reading embedded files cannot fail.
	_ = fs.WalkDir(playgroundFiles, ".", func(name string, entry fs.DirEntry, _ error) error {
		if !entry.IsDir() {
			content, _ := playgroundFiles.ReadFile(name)
			s.route(readMethods, "/"+name, fixed(withCharset(types[path.Ext(name)]), content))
		}
		return nil
	})
	index, _ := playgroundFiles.ReadFile("playground/index.html")
	s.route(readMethods, "/{$}", func(w http.ResponseWriter, _ *http.Request) error {
		w.Header().Set("Content-Security-Policy", playgroundPolicy)
		w.Header().Set("Referrer-Policy", "no-referrer")
		send(w, withCharset("text/html"), index)
		return nil
	})
	s.route(http.MethodPost, "/playground/items", s.pageHandler(options.ExtractCommand, planItemListing))
	s.route(http.MethodPost, "/playground/messages", s.pageHandler(options.LintCommand, planMessageListing))
	s.route(http.MethodPost, "/playground/text", s.pageHandler(options.LintCommand, planDecoding))
}

func planItemListing(_ *http.Request, v *options.Values) (*job.Job, error) {
	plan, err := v.Plan()
	if err != nil {
		return nil, err
	}
	run := func(ctx context.Context, page job.Page, reply io.Writer) ([]item.Diagnostic, error) {
		doc, err := page.Extract(ctx, plan.Reading)
		if err != nil {
			return nil, err
		}
		return doc.Diagnostics, json.NewEncoder(reply).Encode(listItems(doc))
	}
	return &job.Job{MediaType: "application/json", Run: run}, nil
}

func planMessageListing(_ *http.Request, v *options.Values) (*job.Job, error) {
	run := func(ctx context.Context, page job.Page, reply io.Writer) ([]item.Diagnostic, error) {
		report, err := page.Check(ctx, v.LintOptions())
		if err != nil {
			return nil, err
		}
		return nil, json.NewEncoder(reply).Encode(listMessages(report))
	}
	return &job.Job{MediaType: "application/json", Run: run}, nil
}

// planDecoding gives the text of a dropped file, so that the browser need not guess at its encoding.
func planDecoding(_ *http.Request, v *options.Values) (*job.Job, error) {
	run := func(ctx context.Context, page job.Page, reply io.Writer) ([]item.Diagnostic, error) {
		source := &pipeline.Source{Bytes: page.HTML, Encoding: page.Encoding, Limits: v.Limits}
		inspection, err := pipeline.Inspect(ctx, source, 0)
		if err != nil {
			return nil, err
		}
		defer inspection.Release()
		_, err = reply.Write(inspection.Page.Text())
		return nil, err
	}
	return &job.Job{MediaType: "text/plain", Run: run}, nil
}
