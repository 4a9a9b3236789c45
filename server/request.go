package server

import (
	"context"
	"io"
	"net/http"
	"net/url"
	"strconv"

	"github.com/itemgraph/itemgraph/internal/input/unpack"
	"github.com/itemgraph/itemgraph/internal/options"
	"github.com/itemgraph/itemgraph/internal/run/job"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/limit"
)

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
		kinds := cutKinds(command, query)
		values, err := s.values(table, query)
		if err != nil {
			return problemOf(err, http.StatusBadRequest)
		}
		if err := s.addKinds(r.Context(), values, kinds); err != nil {
			return problemOf(err, http.StatusBadRequest)
		}
		j, err := plan(r, values)
		if err != nil {
			return problemOf(err, http.StatusBadRequest)
		}

		page := &upload{buffer: buffer{budget: &s.memory}, Page: values.Page, source: unpack.FromHeader(r.Header)}
		page.mayBeJSON = command == options.LintCommand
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

// takeSlot waits for a worker's slot, and reports false if the request's time ran out first.
func (s *service) takeSlot(ctx context.Context) bool {
	select {
	case s.slots <- struct{}{}:
		return true
	case <-ctx.Done():
		return false
	}
}

func (s *service) freeSlot() { <-s.slots }

func (s *service) work(ctx context.Context, j *job.Job, page *upload, reply *buffer) ([]item.Diagnostic, error) {
	if !s.takeSlot(ctx) {
		return nil, errBusy
	}
	defer s.freeSlot()
	defer page.releaseUnpacked()
	unpacked, err := page.unpack(s.Limits)
	switch {
	case err != nil && page.fetched != "":
		return nil, problemOf(err, http.StatusBadGateway)
	case err != nil:
		return nil, problemOf(err, http.StatusBadRequest)
	}
	return j.Run(ctx, unpacked, reply)
}
