package sniff

import (
	"regexp"
	"sync"
)

// IsLintReport reports whether data starts as lint's text or github format does.
// Those quote markup, so a report that is kept beside its pages could pass for one.
func IsLintReport(data []byte) bool {
	return lintMessage().Match(data[:min(len(data), StartLength)])
}

var lintMessage = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^([^<\n]+:\d+:\d+: (error|warning): |::(error|warning) file=)`)
})
