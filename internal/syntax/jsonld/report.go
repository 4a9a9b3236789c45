package jsonld

import (
	"fmt"
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/item"
)

// report notes a fault whose subject is a value.
func (r *Reader) report(cause item.Cause, v value) {
	const reportCost = 512 // of wording it, which a flood of faults would make the main work
	if len(r.reports) < maxReports && r.page.Work(reportCost) {
		r.note(cause, r.span(v), excerpt(r.json.bytes(v)), "")
	}
}

// maxReports is the most diagnostics that one block gives.
const maxReports = 48

// note keeps each message once for a block. The reason is a parser's own account of the fault, or "".
func (r *Reader) note(cause item.Cause, span item.Span, subject, reason string) {
	if len(r.reports) == maxReports {
		return
	}
	code, message := describe(cause, subject, reason)
	if slices.ContainsFunc(r.reports, func(d item.Diagnostic) bool { return d.Message == message }) {
		return
	}
	d := item.Diagnostic{Code: code, Cause: cause, Subject: subject, Message: message, Span: span}
	r.reports = append(r.reports, d)
}

func describe(cause item.Cause, subject, reason string) (code item.Code, message string) {
	const kept = "; its names are kept as written"
	what := cause.Description()
	switch cause {
	case item.CauseUnknownContext:
		return item.JSONLDContext, fmt.Sprintf("the JSON-LD context %q is unknown and was not fetched", subject) + kept
	case item.CauseMissingContext:
		return item.JSONLDContext, what + kept
	case item.CauseInvalidContext:
		what = fmt.Sprintf("the JSON-LD context could not be applied in full (%.200q)", reason)
		return item.JSONLDContext, what + kept
	case item.CauseNotJSON:
		return item.JSONLDInvalid, "left out " + what + ": " + reason
	case item.CauseUnreadableMember:
		return item.JSONLDInvalid, fmt.Sprintf("left out %s: %q", what, subject)
	case item.CauseTypeNotString, item.CauseLooseValue:
		return item.JSONLDInvalid, "left out " + what
	case item.CauseEmptyBlock:
		return item.JSONLDRepaired, "passed over " + what
	}
	return item.JSONLDRepaired, "repaired " + what
}

// excerpt returns the start of a text, as a diagnostic's subject.
func excerpt(text []byte) string {
	const maxBytes = 100
	return strings.ToValidUTF8(string(text[:min(len(text), maxBytes)]), "")
}
