package server

import (
	"context"
	"embed"
	"encoding/json"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"path"

	"github.com/itemgraph/itemgraph/internal/pipeline"
	"github.com/itemgraph/itemgraph/internal/settings"
)

//go:embed playground
var playgroundFiles embed.FS

// playgroundPolicy allows only our own script and style. Trusted Types makes any attempt to parse a string as markup an error.
const playgroundPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'"

// The example pages are sent as text, like any other page: they are never rendered.
var assetTypes = map[string]string{".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".html": "text/plain"}

// addPlayground adds the playground's files and the endpoints behind it, which are its own and may change.
func (s *service) addPlayground() {
	// Reading embedded files cannot fail.
	_ = fs.WalkDir(playgroundFiles, ".", func(name string, entry fs.DirEntry, _ error) error {
		if content, _ := playgroundFiles.ReadFile(name); !entry.IsDir() {
			s.routes["/"+name] = route{"GET, HEAD", fixed(withCharset(assetTypes[path.Ext(name)]), content)}
		}
		return nil
	})
	index, _ := playgroundFiles.ReadFile("playground/index.html")
	s.routes["/"] = route{"GET, HEAD", func(w http.ResponseWriter, _ *http.Request) error {
		w.Header().Set("Content-Security-Policy", playgroundPolicy)
		w.Header().Set("Referrer-Policy", "no-referrer")
		send(w, withCharset("text/html"), index)
		return nil
	}}
	s.routes["/playground/items"] = route{"POST", s.pageHandler(s.itemListing)}
	s.routes["/playground/messages"] = route{"POST", s.pageHandler(s.messageListing)}
	s.routes["/playground/text"] = route{"POST", s.pageHandler(s.decoding)}
}

func (s *service) itemListing(_ *http.Request, query url.Values, j *job) error {
	var asked settings.Extraction
	if err := settings.FromQuery(query, &j.Page, &asked); err != nil {
		return err
	}
	options, _, err := asked.Options(s.Limits)
	j.contentType = "application/json"
	j.run = func(ctx context.Context, page []byte, reply io.Writer, _ http.Header) error {
		doc, err := j.extract(ctx, page, options)
		if err != nil {
			return err
		}
		return json.NewEncoder(reply).Encode(listItems(doc))
	}
	return err
}

func (s *service) messageListing(_ *http.Request, query url.Values, j *job) error {
	_, options, err := s.lintOptions(query, j)
	j.contentType = "application/json"
	j.run = func(ctx context.Context, page []byte, reply io.Writer, _ http.Header) error {
		report, err := j.lint(ctx, page, options)
		if err != nil {
			return err
		}
		return json.NewEncoder(reply).Encode(listMessages(report))
	}
	return err
}

// decoding gives the text of a dropped file, so that the browser need not guess at its encoding.
func (s *service) decoding(_ *http.Request, _ url.Values, j *job) error {
	j.contentType = withCharset("text/plain")
	j.run = func(ctx context.Context, page []byte, reply io.Writer, _ http.Header) error {
		run, err := pipeline.Inspect(ctx, &pipeline.Source{Bytes: page, Encoding: j.Encoding, Limits: s.Limits}, 0)
		if err != nil {
			return err
		}
		defer run.Release()
		_, err = reply.Write(run.Page.Text())
		return err
	}
	return nil
}
