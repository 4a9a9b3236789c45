package sniff

import (
	"bytes"
	"regexp"
	"sync"
)

// IsLintReport reports whether data starts as lint's text, github, CSV or HTML format does.
// Those quote markup, so a report that is kept beside its pages could pass for one.
func IsLintReport(data []byte) bool {
	return IsLintAudit(data) || lintMessage().Match(data[:min(len(data), StartLength)])
}

// LintAuditStart is how lint's HTML format starts.
const LintAuditStart = `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="generator" content="itemgraph lint">`

// IsLintAudit reports whether data is a report in lint's HTML format.
func IsLintAudit(data []byte) bool { return bytes.HasPrefix(data, []byte(LintAuditStart)) }

var lintMessage = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^([^<\n]+:\d+:\d+: (error|warning): |::(error|warning) file=|\x{FEFF}page,line,column,rule,)`)
})
