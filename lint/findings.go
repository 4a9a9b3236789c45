package lint

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/itemgraph/itemgraph/internal/page"
	"github.com/itemgraph/itemgraph/item"
)

// words are the three parts of a message.
type words struct{ problem, effect, fix string }

type finding struct {
	rule     *Rule
	severity Severity
	span     item.Span
	words    func() words // put off, since a suggestion is slow and most findings of a flood are dropped
}

// findings keeps the messages that matter most, and counts the others.
type findings struct {
	options *Options
	max     int
	kept    []finding
	places  map[place]bool
	faults  Faults
	known   int

	dropped      int
	worstDropped Severity
}

// A place identifies a finding, so that clones and shared items do not repeat it.
type place struct {
	Fault
	offset int32
}

func newFindings(options *Options) findings {
	return findings{options: options, max: cmp.Or(max(options.MaxMessages, 0), DefaultMaxMessages), places: map[place]bool{}, faults: Faults{}}
}

// add records a fault. Its subject tells it from the rule's other faults in the
// page, without a position, and must stay the same in every release: baselines hold it.
func (f *findings) add(rule *Rule, span item.Span, subject string, words func() words) {
	severity, changed := f.options.Severities[rule.Name]
	if !changed {
		severity = rule.Severity
	}
	fault := Fault{rule.Name, cut(subject, maxSubject)}
	if severity == Off || f.places[place{fault, span.Offset}] {
		return
	}
	f.places[place{fault, span.Offset}] = true
	if f.faults[fault]++; f.faults[fault] <= f.options.Known[fault] {
		f.known++
		return
	}
	if f.kept = append(f.kept, finding{rule, severity, span, words}); len(f.kept)/2 > f.max {
		f.trim()
	}
}

func (f *findings) trim() {
	slices.SortStableFunc(f.kept, func(a, b finding) int {
		return cmp.Or(cmp.Compare(b.severity, a.severity), cmp.Compare(a.span.Offset, b.span.Offset))
	})
	if len(f.kept) > f.max {
		f.dropped, f.worstDropped = f.dropped+len(f.kept)-f.max, max(f.worstDropped, f.kept[f.max].severity)
		f.kept = f.kept[:f.max]
	}
}

func (f *findings) report(p *page.Page) *Report {
	f.trim()
	slices.SortStableFunc(f.kept, func(a, b finding) int { return cmp.Compare(a.span.Offset, b.span.Offset) })
	r := &Report{Messages: make([]Message, len(f.kept), len(f.kept)+1), Faults: f.faults, Known: f.known}
	var offsets []*int32
	for i, found := range f.kept {
		w, m := found.words(), &r.Messages[i]
		*m = Message{found.rule.Name, found.severity, found.span, w.problem, w.effect, w.fix, excerptOf(p.Text(), found.span)}
		offsets = append(offsets, &m.Span.Offset, &m.Span.End)
	}
	p.Unshift(offsets)
	if f.dropped > 0 {
		r.Messages = append(r.Messages, Message{
			Rule: tooMany.Name, Severity: f.worstDropped, Span: r.Messages[len(f.kept)-1].Span,
			Problem: fmt.Sprintf("%d more messages were left out", f.dropped), Effect: "the page has faults that are not shown",
			Fix: "mend those above, or raise --max-messages",
		})
	}
	return r
}

const (
	maxSubject = 200 // bytes
	maxQuoted  = 80
)

// cut shortens a string to at most n bytes, at the end of a character.
func cut(s string, n int) string {
	if len(s) <= n {
		return s
	}
	for !utf8.RuneStart(s[n]) {
		n--
	}
	return s[:n]
}

// quote returns page text in quotes, short and with no control characters.
func quote(s string) string {
	if short := cut(s, maxQuoted); len(short) < len(s) {
		s = short + "…"
	}
	return strconv.Quote(s)
}

// capitalized starts a sentence with one of our own phrases, which are ASCII.
func capitalized(s string) string {
	if s == "" {
		return s
	}
	return strings.ToUpper(s[:1]) + s[1:]
}
