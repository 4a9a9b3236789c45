package server

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"os"

	"github.com/itemgraph/itemgraph/internal/input/compress"
	"github.com/itemgraph/itemgraph/internal/input/sniff"
	"github.com/itemgraph/itemgraph/limit"
)

// A problem is an error as a client sees it.
//
// https://www.rfc-editor.org/rfc/rfc9457
type problem struct {
	Type   string `json:"type"`
	Title  string `json:"title"`
	Status int    `json:"status"`
	Detail string `json:"detail"`
	Limit  string `json:"limit,omitempty"` // the one that was passed
}

func (p *problem) Error() string { return p.Detail }

func refusal(status int, detail string) *problem {
	return &problem{Type: "about:blank", Title: http.StatusText(status), Status: status, Detail: detail}
}

var (
	errBusy  = refusal(http.StatusServiceUnavailable, "the service is busy; try again shortly")
	errPanic = refusal(http.StatusInternalServerError, "itemgraph has a fault; the service's log has the details")
)

// problemOf gives an error its status, or the fallback if its type does not decide one.
func problemOf(err error, fallback int) *problem {
	if p, ok := errors.AsType[*problem](err); ok {
		return p
	}
	if e, ok := errors.AsType[*limit.Error](err); ok {
		p := refusal(http.StatusUnprocessableEntity, e.Error())
		if e.Kind == limit.PageSize {
			p = refusal(http.StatusRequestEntityTooLarge, e.Error())
		}
		p.Limit = e.Kind.String()
		return p
	}
	_, notHTML := errors.AsType[*sniff.NotHTMLError](err)
	timedOut := errors.Is(err, os.ErrDeadlineExceeded) || errors.Is(err, context.DeadlineExceeded) ||
		errors.Is(err, context.Canceled)
	switch {
	case timedOut && fallback == http.StatusBadRequest:
		return refusal(http.StatusRequestTimeout, "the body took too long to arrive")
	case timedOut && fallback == http.StatusBadGateway:
		return refusal(http.StatusGatewayTimeout, "the page took too long to fetch")
	case timedOut:
		return errBusy
	case fallback != http.StatusBadGateway && (notHTML || errors.Is(err, compress.ErrCoding)):
		return refusal(http.StatusUnsupportedMediaType, err.Error())
	}
	return refusal(fallback, err.Error())
}

func writeProblem(w http.ResponseWriter, err error) {
	p := problemOf(err, http.StatusUnprocessableEntity)
	if p.Status == http.StatusServiceUnavailable {
		w.Header().Set("Retry-After", "1")
	}
	text, _ := json.Marshal(p) // strings and a number cannot fail
	sendStatus(w, p.Status, "application/problem+json", append(text, '\n'))
}
