package child

import (
	"errors"
	"strings"

	"github.com/itemgraph/itemgraph/internal/input/sniff"
	"github.com/itemgraph/itemgraph/internal/input/unpack"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/limit"
)

// A reply is the header of a frame to the parent.
type reply struct {
	Protocol int    `json:"protocol,omitempty"`
	Version  string `json:"version,omitempty"`

	Page        string       `json:"page,omitempty"`
	Error       *failure     `json:"error,omitempty"`
	Diagnostics []diagnostic `json:"diagnostics,omitempty"`
	Binary      bool         `json:"binary,omitempty"` // the body is not text

	More    bool           `json:"more,omitempty"` // frames of this scan follow
	Skipped map[string]int `json:"skipped,omitempty"`
}

type failure struct {
	Kind    string `json:"kind"`
	Message string `json:"message"`
	Limit   string `json:"limit,omitempty"`
	Status  int    `json:"status,omitempty"`
}

type diagnostic struct {
	Code    item.Code `json:"code"`
	Message string    `json:"message"`
	Line    int32     `json:"line"`
	Column  int32     `json:"column"`
}

func optionFailure(err error) *failure { return &failure{Kind: "option", Message: err.Error()} }

// pageFailure says why a page has no result.
func pageFailure(err error) *failure {
	message := err.Error()
	if e, ok := errors.AsType[*limit.Error](err); ok {
		return &failure{Kind: "limit", Message: withKeywordAdvice(message), Limit: e.Kind.String()}
	}
	if e, ok := errors.AsType[*unpack.StatusError](err); ok {
		return &failure{Kind: "status", Message: message, Status: e.Code}
	}
	if _, ok := errors.AsType[*sniff.NotHTMLError](err); ok {
		return &failure{Kind: "not-a-page", Message: message}
	}
	return &failure{Kind: "page", Message: message}
}

// withKeywordAdvice has a limit's message name the option as the parent spells it, and not as a flag or a Go field.
func withKeywordAdvice(message string) string {
	cause, advice, found := strings.Cut(message, " --")
	if !found {
		return message
	}
	flag, _, _ := strings.Cut(advice, " ")
	return cause + " " + keyword(flag)
}

func diagnosticsOf(all []item.Diagnostic) (diagnostics []diagnostic) {
	for _, d := range all {
		diagnostics = append(diagnostics, diagnostic{d.Code, d.Message, d.Span.Line, d.Span.Column})
	}
	return diagnostics
}
