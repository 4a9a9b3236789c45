package server

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"net/url"

	"github.com/itemgraph/itemgraph/internal/input/compress"
	"github.com/itemgraph/itemgraph/internal/input/dump"
	"github.com/itemgraph/itemgraph/internal/input/fetch"
	"github.com/itemgraph/itemgraph/internal/input/sniff"
	"github.com/itemgraph/itemgraph/internal/input/unpack"
	"github.com/itemgraph/itemgraph/internal/options"
	"github.com/itemgraph/itemgraph/internal/run/job"
	"github.com/itemgraph/itemgraph/limit"
)

// An upload is a page as it arrived.
type upload struct {
	buffer
	options.Page // as the query gives them
	source       unpack.Source
	fetched      string // when, or "" if the client sent it
	mayBeJSON    bool   // as it may for lint, which takes it for JSON-LD

	body     unpack.Content // without its content codings
	enclosed *bytes.Buffer  // what a form or JSON held
	page     unpack.Content
}

// unpack returns the page, which is good until releaseUnpacked.
func (u *upload) unpack(limits limit.Set) (page job.Input, err error) {
	raw := u.bytes
	u.source.Encoding = u.Encoding
	if u.fetched == "" {
		raw, err = u.unwrap(limits)
		if err != nil {
			return job.Input{}, err
		}
	}
	u.source.MayBeJSON = u.mayBeJSON
	u.page, err = unpack.Bytes(raw, u.source, limits)
	if err != nil {
		return job.Input{}, err
	}
	return job.Input{
		Page:        options.Page{Base: cmp.Or(u.Base, u.page.Address), Encoding: u.page.Encoding},
		HTML:        u.page.Bytes,
		XHTML:       u.page.XHTML,
		LostScripts: u.page.LostScripts,
		Fetched:     u.fetched,
	}, nil
}

func (u *upload) releaseUnpacked() {
	u.page.Release()
	u.body.Release()
	unpack.Release(u.enclosed)
	u.enclosed = nil
}

// unwrap returns the file that a request's body holds, and makes the source describe that.
func (u *upload) unwrap(limits limit.Set) (file []byte, err error) {
	// Unlike a site, a client can be told that its coding is unknown.
	if _, err := compress.ParseCodings(u.source.Codings); err != nil {
		return nil, err
	}
	u.body, err = unpack.Body(u.bytes, u.source.Codings, limits)
	if err != nil {
		return nil, err
	}
	u.source.Codings = ""
	body := u.body.Bytes
	// curl calls any body a form, so only what is plainly a form is taken for one, and JSON is known by its look.
	switch mediaType, _ := sniff.ContentType(u.source.ContentType); {
	case mediaType == "multipart/form-data":
		return u.readPart(body, limits)
	case mediaType == "application/x-www-form-urlencoded" && isPageForm(body):
		form, err := url.ParseQuery(string(body))
		return []byte(form.Get("page")), err
	case isPageObject(body) && !(u.mayBeJSON && bytes.Contains(body, []byte(`"@context"`))):
		return u.readObject(body)
	}
	return body, nil
}

func isPageForm(body []byte) bool {
	return bytes.HasPrefix(body, []byte("page=")) && !bytes.Contains(body, []byte("<"))
}

func isPageObject(body []byte) bool {
	text := bytes.Trim(body, " \t\r\n\uFEFF")
	return bytes.HasPrefix(text, []byte("{")) && !bytes.HasSuffix(text, []byte(">")) &&
		bytes.Contains(text, []byte(`"html"`))
}

func (u *upload) readObject(object []byte) ([]byte, error) {
	u.enclosed = unpack.NewBuffer()
	address, err := dump.Parse(u.enclosed, object)
	if err != nil {
		return nil, fmt.Errorf("the body: %w", err)
	}
	u.source = unpack.Source{Address: fetch.Redact(address), Encoding: dump.Encoding}
	return u.enclosed.Bytes(), nil
}

var errParts = errors.New(`a form must have one whole part, a file or a field named "page"; options go in the query`)

// readPart returns a form's one part, which is a file or is named "page".
func (u *upload) readPart(form []byte, limits limit.Set) ([]byte, error) {
	_, parameters, _ := mime.ParseMediaType(u.source.ContentType)
	parts := multipart.NewReader(bytes.NewReader(form), parameters["boundary"])
	part, err := parts.NextPart()
	if err != nil {
		return nil, fmt.Errorf("the form has no page: %w", err)
	}
	u.enclosed = unpack.NewBuffer()
	if err := unpack.Read(u.enclosed, part, limits); err != nil {
		return nil, errParts
	}
	// Passing over another field would silently drop a page or an option.
	if _, err := parts.NextPart(); err != io.EOF || part.FileName() == "" && part.FormName() != "page" {
		return nil, errParts
	}
	u.source.Name = part.FileName()
	u.source.ContentType = part.Header.Get("Content-Type")
	return u.enclosed.Bytes(), nil
}
