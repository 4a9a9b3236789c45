package server

import (
	"bytes"
	"context"
	"embed"
	"encoding/json"
	"io"
	"io/fs"
	"net/http"
	"path"

	"github.com/itemgraph/itemgraph/format"
	"github.com/itemgraph/itemgraph/internal/options"
	"github.com/itemgraph/itemgraph/internal/pipeline"
	"github.com/itemgraph/itemgraph/internal/run/job"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/server/internal/view"
)

// Reading these files cannot fail, so errors from them are dropped.
//
//go:embed playground
var playgroundFiles embed.FS

// playgroundPolicy allows only our own script and style.
// Trusted Types makes any attempt to parse a string as markup an error.
const playgroundPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; " +
	"connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; " +
	"require-trusted-types-for 'script'; trusted-types 'none'"

// addPlayground adds the playground's files and the endpoints behind it, which are its own and may change.
func (s *service) addPlayground() {
	mediaTypes := map[string]string{".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
	for extension, mediaType := range mediaTypes {
		names, _ := fs.Glob(playgroundFiles, "playground/*"+extension)
		for _, name := range names {
			content, _ := playgroundFiles.ReadFile(name)
			s.route(readMethods, "/"+name, fixed(withCharset(mediaType), content))
		}
	}
	index, _ := playgroundFiles.ReadFile("playground/index.html")
	index = bytes.Replace(index, []byte("{{setup}}"), playgroundSetup(), 1)
	s.route(readMethods, "/{$}", func(w http.ResponseWriter, _ *http.Request) error {
		w.Header().Set("Content-Security-Policy", playgroundPolicy)
		w.Header().Set("Referrer-Policy", "no-referrer")
		send(w, withCharset("text/html"), index)
		return nil
	})
	s.route(http.MethodPost, "/playground/items", s.pageHandler(options.ExtractCommand, planDescription))
	s.route(http.MethodPost, "/playground/text", s.pageHandler(options.LintCommand, planDecoding))
}

// playgroundSetup returns the options' choices, the formats and the examples, as JSON that is safe in a script element.
func playgroundSetup() []byte {
	choices := map[string][]string{}
	for _, option := range options.For(options.ExtractCommand, options.Service) {
		choices[option.Name] = option.Choices
	}
	var formats []object
	for _, f := range format.All() {
		if !f.Binary {
			formats = append(formats, object{"name": f.Name, "extension": f.Extension, "rdf": f.RDF, "tidy": f.Tidy})
		}
	}
	examples := map[string]string{}
	names, _ := fs.Glob(playgroundFiles, "playground/examples/*")
	for _, name := range names {
		content, _ := playgroundFiles.ReadFile(name)
		examples[path.Base(name)] = string(content)
	}
	setup, _ := json.Marshal(object{"choices": choices, "formats": formats, "examples": examples})
	return setup
}

func planDescription(_ *http.Request, v *options.Values) (*job.Job, error) {
	plan, err := v.Plan()
	if err != nil {
		return nil, err
	}
	run := func(ctx context.Context, page job.Input, reply io.Writer) ([]item.Diagnostic, error) {
		described, err := view.Describe(ctx, page, plan.Reading)
		if err != nil {
			return nil, err
		}
		return nil, json.NewEncoder(reply).Encode(described)
	}
	return &job.Job{MediaType: "application/json", Run: run}, nil
}

// planDecoding gives the text of a dropped file, so that the browser need not guess at its encoding,
// with its kind of markup, and its address if the file has one.
func planDecoding(_ *http.Request, v *options.Values) (*job.Job, error) {
	run := func(ctx context.Context, page job.Input, reply io.Writer) ([]item.Diagnostic, error) {
		source := &pipeline.Source{Bytes: page.HTML, Encoding: page.Encoding, XHTML: page.XHTML, Limits: v.Limits}
		inspection, err := pipeline.Inspect(ctx, source, 0)
		if err != nil {
			return nil, err
		}
		defer inspection.Release()
		decoded := object{"page": string(inspection.Page.Text()), "base": page.Base}
		if page.XHTML {
			decoded["markup"] = "xhtml"
		}
		return nil, json.NewEncoder(reply).Encode(decoded)
	}
	return &job.Job{MediaType: "application/json", Run: run}, nil
}
