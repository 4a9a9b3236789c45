package lint

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/internal/page"
	"github.com/itemgraph/itemgraph/item"
)

type finding struct {
	rule     *Rule
	subject  string
	severity Severity
	span     item.Span
	headings []string     // see [Message]
	words    func() words // put off, since a suggestion is slow and most findings of a flood are dropped
}

// findings keeps the messages that matter most, and counts the others.
type findings struct {
	options  *Options
	max      int
	kept     []finding
	verdicts []Verdict
	standing Standing
	changes  changes
	places   map[place]bool
	faults   Faults
	known    int

	// harmless holds the offsets of the faults that consumers of rich results read past.
	harmless map[int32]bool
	// breaking holds those of the faults for which they drop a whole block of JSON-LD.
	breaking map[int32]bool

	// isLenient makes warnings of the errors that are being found, except where their rule's severity was chosen.
	isLenient bool

	dropped      int
	worstDropped Severity
}

// A place identifies a finding, so that clones and shared items do not repeat it.
type place struct {
	Fault
	offset int32
}

func newFindings(options *Options) findings {
	return findings{
		options:  options,
		max:      cmp.Or(max(options.MaxMessages, 0), DefaultMaxMessages),
		places:   map[place]bool{},
		faults:   Faults{},
		harmless: map[int32]bool{},
		breaking: map[int32]bool{},
	}
}

// add records a fault and gives it a message. Its subject tells it from the rule's other faults in the
// page, without a position, and must stay the same in every release: baselines hold it.
func (f *findings) add(rule *Rule, span item.Span, subject string, words func() words) {
	if f.count(rule, span, subject) {
		f.keep(rule, span, subject, words)
	}
}

// count records a fault, and reports whether it needs a message.
func (f *findings) count(rule *Rule, span item.Span, subject string) bool {
	fault := Fault{rule.Name, cut(subject, maxSubject)}
	if f.severityOf(rule) == Off || f.places[place{fault, span.Offset}] {
		return false
	}
	f.places[place{fault, span.Offset}] = true
	f.faults[fault]++
	if f.options.Known.has(rule, fault, f.faults[fault]) {
		f.known++
		return false
	}
	return true
}

func (f *findings) keep(rule *Rule, span item.Span, subject string, words func() words, headings ...string) {
	f.kept = append(f.kept, finding{rule, cut(subject, maxSubject), f.severityOf(rule), span, headings, words})
	if len(f.kept)/2 > f.max {
		f.trim()
	}
}

// fixAt returns the fix of a value's own fault, if that has a message.
func (f *findings) fixAt(span item.Span) string {
	for _, found := range f.kept {
		isProfiles := strings.HasPrefix(found.rule.Name, "rich-result-")
		if found.span.Offset == span.Offset && !isProfiles {
			return found.words().fix
		}
	}
	return ""
}

func (f *findings) severityOf(rule *Rule) Severity {
	if severity, changed := f.options.Severities[rule.Name]; changed {
		return severity
	}
	if f.isLenient {
		return min(rule.Severity, Warning)
	}
	return rule.Severity
}

// excuseHarmless makes warnings of the harmless errors, except where their rule's severity was chosen.
func (f *findings) excuseHarmless() {
	for i := range f.kept {
		found := &f.kept[i]
		_, chosen := f.options.Severities[found.rule.Name]
		if found.rule.excusable && f.harmless[found.span.Offset] && !chosen {
			found.severity = Warning
		}
	}
}

func (f *findings) trim() {
	slices.SortStableFunc(f.kept, func(a, b finding) int {
		return cmp.Or(cmp.Compare(b.severity, a.severity), cmp.Compare(a.span.Offset, b.span.Offset))
	})
	if len(f.kept) > f.max {
		f.dropped += len(f.kept) - f.max
		f.worstDropped = max(f.worstDropped, f.kept[f.max].severity)
		f.kept = f.kept[:f.max]
	}
}

func (f *findings) report(p *page.Page) *Report {
	f.trim()
	slices.SortStableFunc(f.kept, func(a, b finding) int { return cmp.Compare(a.span.Offset, b.span.Offset) })
	r := &Report{
		Messages: make([]Message, len(f.kept)),
		Faults:   f.faults,
		Known:    f.known,
		Standing: f.standing,
		Gained:   f.changes.gained,
		Lost:     f.changes.lost,

		hasBaseline: f.options.Known.isBaseline,
	}
	if f.options.hasProfile() {
		r.Verdicts = f.verdicts
		r.Profile = f.options.Profile
	}
	var offsets []*int32
	for i, found := range f.kept {
		m := &r.Messages[i]
		*m = found.message(p)
		breaksBlock := found.rule == jsonldRepaired && f.breaking[found.span.Offset]
		m.isCostly = f.options.hasProfile() && (found.rule.costly || breaksBlock)
		offsets = append(offsets, &m.Span.Offset, &m.Span.End)
	}
	for i := range r.Verdicts {
		span := &r.Verdicts[i].Span
		offsets = append(offsets, &span.Offset, &span.End)
	}
	p.Unshift(offsets)
	if f.dropped > 0 {
		last := r.Messages[len(r.Messages)-1]
		r.Messages = append(r.Messages, Message{
			Rule:      tooMany.Name,
			Severity:  f.worstDropped,
			Span:      last.Span,
			Problem:   fmt.Sprintf("%d more messages were left out", f.dropped),
			Effect:    "the page has faults that are not shown",
			Fix:       "mend those above, or raise --max-messages",
			EndLine:   last.EndLine,
			EndColumn: last.EndColumn,
		})
	}
	return r
}

func (f *finding) message(p *page.Page) Message {
	w := f.words()
	end := p.Span(html.Range{From: f.span.End, To: f.span.End})
	return Message{
		Rule:      f.rule.Name,
		Subject:   f.subject,
		Severity:  f.severity,
		Span:      f.span,
		Problem:   w.problem,
		Effect:    w.effect,
		Fix:       w.fix,
		Excerpt:   excerptOf(p.Text(), f.span),
		EndLine:   max(end.Line, f.span.Line),
		EndColumn: max(end.Column, 1),
		headings:  f.headings,
	}
}
