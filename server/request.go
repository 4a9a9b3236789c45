package server

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"net/url"

	"github.com/itemgraph/itemgraph/internal/html/decode"
	"github.com/itemgraph/itemgraph/internal/input/body"
	"github.com/itemgraph/itemgraph/internal/settings"
	"github.com/itemgraph/itemgraph/limit"
)

// A job is what a request asks to have done with its page.
type job struct {
	settings.Page
	contentType string // of the reply
	run         func(ctx context.Context, page []byte, reply io.Writer, header http.Header) error
}

// A planner reads a request's options. Its errors are the client's.
type planner func(r *http.Request, query url.Values, j *job) error

// An upload is a page as it arrived.
type upload struct {
	buffer
	header  http.Header
	fetched bool
}

// pageHandler returns a handler that waits for the network outside a worker's slot, and does all else inside one.
func (s *service) pageHandler(plan planner) func(http.ResponseWriter, *http.Request) error {
	return func(w http.ResponseWriter, r *http.Request) error {
		query, err := url.ParseQuery(r.URL.RawQuery)
		address, j := query.Get("url"), new(job)
		if query.Del("url"); query.Has("registry") {
			err = errors.New("registry: the service reads no files for a client; start it with --registry")
		}
		if err == nil {
			err = cmp.Or(plan(r, query, j), j.Check())
		}
		if err != nil {
			return problemOf(err, http.StatusBadRequest)
		}

		page, reply := &upload{buffer: buffer{budget: &s.memory}, header: r.Header}, &buffer{budget: &s.memory}
		defer page.release()
		defer reply.release()
		switch {
		case address != "":
			err = s.fetch(r.Context(), address, page, j)
		case r.Method == http.MethodGet:
			err = refusal(http.StatusBadRequest, "POST a page as the body, or name one with the url parameter")
		default:
			err = s.receive(page, r.Body, r.ContentLength, http.StatusBadRequest)
		}
		if err == nil {
			err = s.work(r.Context(), j, page, reply, w.Header())
		}
		if page.release(); err == nil {
			w.Header().Set("Vary", "Accept")
			send(w, j.contentType, reply.bytes)
		}
		return err
	}
}

// receive reads a body as it is. A failure of the connection gets this status.
func (s *service) receive(page *upload, r io.Reader, length int64, status int) error {
	most := int64(s.Limits.Max(limit.PageSize))
	if length > most {
		return s.Limits.Exceeded(limit.PageSize)
	}
	if err := page.fill(io.LimitReader(r, most+1), int(length)); err != nil {
		return problemOf(err, status)
	}
	s.metrics.received.Add(len(page.bytes))
	return s.Limits.Check(limit.PageSize, len(page.bytes))
}

func (s *service) work(ctx context.Context, j *job, page *upload, reply *buffer, header http.Header) error {
	select {
	case s.slots <- struct{}{}:
		defer func() { <-s.slots }()
	case <-ctx.Done():
		return errBusy
	}
	var scratch scratch
	defer scratch.release()
	data, charset, err := s.unpack(page, &scratch)
	if j.Encoding == "" && decode.Known(charset) {
		j.Encoding = charset
	}
	if err == nil {
		err = body.CheckHTML(data, j.Encoding)
	}
	switch {
	case err != nil && page.fetched:
		return problemOf(err, http.StatusBadGateway)
	case err != nil:
		return problemOf(err, http.StatusBadRequest)
	}
	return j.run(ctx, data, reply, header)
}

// scratch holds the buffers of one worker.
type scratch []*bytes.Buffer

func (s *scratch) read(r io.Reader, codings string, limits limit.Set) ([]byte, error) {
	b := body.NewBuffer()
	*s = append(*s, b)
	err := body.Read(b, r, codings, limits)
	return b.Bytes(), err
}

func (s *scratch) release() {
	for _, b := range *s {
		body.Release(b)
	}
}

// unpack takes the page out of its content codings, its form and its own compression.
func (s *service) unpack(page *upload, scratch *scratch) (data []byte, charset string, err error) {
	data, contentType := page.bytes, page.header.Get("Content-Type")
	if codings := body.CodingsOf(page.header); codings != "" {
		if data, err = scratch.read(bytes.NewReader(data), codings, s.Limits); err != nil {
			return nil, "", err
		}
	}
	mediaType, charset := body.ParseContentType(contentType)
	switch {
	case mediaType == "multipart/form-data":
		part, err := pagePart(data, contentType)
		if err != nil {
			return nil, "", err
		}
		_, charset = body.ParseContentType(part.Header.Get("Content-Type"))
		if data, err = scratch.read(part, "", s.Limits); err != nil {
			return nil, "", err
		}
	case mediaType == "application/x-www-form-urlencoded" && bytes.HasPrefix(data, []byte("page=")) && !bytes.Contains(data, []byte("<")):
		// curl gives any body this type, so only what is plainly a form is taken for one.
		form, err := url.ParseQuery(string(data))
		if data = []byte(form.Get("page")); err != nil {
			return nil, "", err
		}
	}
	if coding := body.Coding(data); coding != "" {
		data, err = scratch.read(bytes.NewReader(data), coding, s.Limits)
	}
	return data, charset, err
}

// pagePart returns a form's one part, which is a file or is named "page".
func pagePart(form []byte, contentType string) (*multipart.Part, error) {
	_, parameters, _ := mime.ParseMediaType(contentType)
	open := func() *multipart.Reader { return multipart.NewReader(bytes.NewReader(form), parameters["boundary"]) }
	parts := open()
	first, err := parts.NextPart()
	if err != nil {
		return nil, fmt.Errorf("the form has no page: %w", err)
	}
	// Passing over another field would silently drop a page or an option.
	if _, err := parts.NextPart(); err != io.EOF || first.FileName() == "" && first.FormName() != "page" {
		return nil, errors.New(`a form must have one whole part, a file or a field named "page"; options go in the query`)
	}
	return open().NextPart()
}
