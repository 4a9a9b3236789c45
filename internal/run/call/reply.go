package call

import (
	"errors"
	"strings"

	"github.com/itemgraph/itemgraph/internal/input/sniff"
	"github.com/itemgraph/itemgraph/internal/input/unpack"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/limit"
)

// A Reply says what came of a page, besides its result.
type Reply struct {
	Page        string       `json:"page,omitempty"`
	Error       *Failure     `json:"error,omitempty"`
	Diagnostics []Diagnostic `json:"diagnostics,omitempty"`
	Warnings    []Warning    `json:"warnings,omitempty"`
	Binary      bool         `json:"binary,omitempty"` // the body is not text
}

// A Failure says why there is no result.
type Failure struct {
	Kind    string `json:"kind"`
	Message string `json:"message"`
	Limit   string `json:"limit,omitempty"`
	Status  int    `json:"status,omitempty"`
}

// The kinds of failure.
const (
	wrongOption  = "option"
	pastLimit    = "limit"
	badStatus    = "status"
	notAPage     = "not-a-page"
	otherFailure = "page"
)

// FailureKinds returns every kind of failure.
func FailureKinds() []string {
	return []string{wrongOption, pastLimit, badStatus, notAPage, otherFailure}
}

// A Diagnostic is an [item.Diagnostic] as a caller gets it.
type Diagnostic struct {
	Code    item.Code `json:"code"`
	Message string    `json:"message"`
	Line    int32     `json:"line"`
	Column  int32     `json:"column"`
}

// OptionRefusal returns the reply to a request whose command or options are wrong.
func OptionRefusal(err error) *Reply {
	return &Reply{Error: &Failure{Kind: wrongOption, Message: err.Error()}}
}

// PageFailure says why a page has no result.
func PageFailure(err error) *Failure {
	message := err.Error()
	if e, ok := errors.AsType[*limit.Error](err); ok {
		return &Failure{Kind: pastLimit, Message: withKeywordAdvice(message), Limit: e.Kind.String()}
	}
	if e, ok := errors.AsType[*unpack.StatusError](err); ok {
		return &Failure{Kind: badStatus, Message: message, Status: e.Code}
	}
	if _, ok := errors.AsType[*sniff.NotHTMLError](err); ok {
		return &Failure{Kind: notAPage, Message: message}
	}
	return &Failure{Kind: otherFailure, Message: message}
}

// withKeywordAdvice has a limit's message name the option as the caller spells it, and not as a flag or a Go field.
func withKeywordAdvice(message string) string {
	cause, advice, found := strings.Cut(message, " --")
	if !found {
		return message
	}
	flag, _, _ := strings.Cut(advice, " ")
	return cause + " " + keyword(flag)
}

// Tell adds a page's diagnostics if they are wanted. If not, it warns of those that can make a result wrong.
func (r *Reply) Tell(diagnostics []item.Diagnostic, wanted bool) {
	for _, d := range diagnostics {
		if wanted {
			r.Diagnostics = append(r.Diagnostics, Diagnostic{d.Code, d.Message, d.Span.Line, d.Span.Column})
		} else if d.Code != item.JSONLDRepaired {
			r.Warn(warningOf(d))
		}
	}
}
