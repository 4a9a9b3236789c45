package server

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"net/url"
	"strconv"

	"github.com/itemgraph/itemgraph/internal/html/decode"
	"github.com/itemgraph/itemgraph/internal/input/body"
	"github.com/itemgraph/itemgraph/internal/options"
	"github.com/itemgraph/itemgraph/internal/run/job"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/limit"
)

// An upload is a page as it arrived.
type upload struct {
	buffer
	options.Page
	header  http.Header
	fetched bool
}

// pageHandler returns a handler that waits for the network outside a worker's slot, and does all else inside one.
func (s *service) pageHandler(command options.Command, plan planner) handler {
	table := options.For(command, options.Service)
	return func(w http.ResponseWriter, r *http.Request) error {
		query, err := url.ParseQuery(r.URL.RawQuery)
		if err != nil {
			return problemOf(err, http.StatusBadRequest)
		}
		address := query.Get("url")
		query.Del("url")
		values, err := s.values(table, query)
		if err != nil {
			return problemOf(err, http.StatusBadRequest)
		}
		j, err := plan(r, values)
		if err != nil {
			return problemOf(err, http.StatusBadRequest)
		}

		page := &upload{buffer: buffer{budget: &s.memory}, Page: values.Page, header: r.Header}
		defer page.release()
		if err := s.obtain(r, address, page); err != nil {
			return err
		}
		reply := &buffer{budget: &s.memory}
		defer reply.release()
		diagnostics, err := s.work(r.Context(), j, page, reply)
		if err != nil {
			return err
		}
		page.release() // before a slow client is waited for
		if command == options.ExtractCommand {
			w.Header().Set("Itemgraph-Diagnostics", strconv.Itoa(len(diagnostics)))
		}
		w.Header().Set("Vary", "Accept")
		send(w, withCharset(j.MediaType), reply.bytes)
		return nil
	}
}

// obtain fills page from the address if there is one, and otherwise from the request's body.
func (s *service) obtain(r *http.Request, address string, page *upload) error {
	switch {
	case address != "":
		return s.fetch(r.Context(), address, page)
	case r.Method != http.MethodPost:
		return refusal(http.StatusBadRequest, "POST a page as the body, or name one with the url parameter")
	}
	return s.receive(page, r.Body, r.ContentLength, http.StatusBadRequest)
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

func (s *service) work(ctx context.Context, j *job.Job, page *upload, reply *buffer) ([]item.Diagnostic, error) {
	select {
	case s.slots <- struct{}{}:
		defer func() { <-s.slots }()
	case <-ctx.Done():
		return nil, errBusy
	}
	var scratch scratch
	defer scratch.release()
	data, charset, err := s.unpack(page, &scratch)
	if page.Encoding == "" && decode.Known(charset) {
		page.Encoding = charset
	}
	if err == nil {
		err = body.CheckHTML(data, page.Encoding)
	}
	switch {
	case err != nil && page.fetched:
		return nil, problemOf(err, http.StatusBadGateway)
	case err != nil:
		return nil, problemOf(err, http.StatusBadRequest)
	}
	return j.Run(ctx, job.Page{Page: page.Page, HTML: data}, reply)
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
