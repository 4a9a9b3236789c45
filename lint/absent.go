package lint

import (
	"cmp"
	"slices"
)

// The reports on pages that a baseline lists, and that a run could not check because they are not there.

// An Absence says how a page is known not to be there.
type Absence uint8

const (
	// Gone is a page whose server answered 404 or 410. It has lost all that it had.
	Gone Absence = iota + 1
	// Missing is a page that a run over its whole site or folder did not meet. Nothing leads to it any more, as is
	// so of a page that was removed on purpose. Its losses are warnings, unless their rule's severity was chosen.
	Missing
)

// CheckAbsent returns the report on a page that is not there: a message for each thing that [Options.Known] says
// that it had.
func CheckAbsent(absence Absence, options Options) (*Report, error) {
	name := standingProfile
	if options.hasProfile() {
		name = options.Profile
	}
	chosen, err := profileNamed(name)
	if err != nil {
		return nil, err
	}
	report := &Report{absence: absence, hasBaseline: true}
	before := cmp.Or(options.Known.standing, new(Standing))
	if before.MainType != "" {
		report.addAbsent(mainThingLost, before.MainType, mainTitle(before.MainType), options.Severities)
	}
	for _, f := range chosen.Features {
		if !f.Retired && slices.Contains(before.Qualifies, f.Name) {
			report.addAbsent(richResultLost, f.Name, f.Title, options.Severities)
		}
	}
	return report, nil
}

func (r *Report) addAbsent(rule *Rule, subject, title string, severities Severities) {
	m := Message{
		Rule: rule.Name, Subject: subject, Severity: rule.Severity,
		Span: wholePage, EndLine: wholePage.Line, EndColumn: wholePage.Column,
		Problem:  "this page is gone, so it has lost: " + title,
		Effect:   "its server says that there is no such page, so consumers drop it",
		Fix:      "restore the page or redirect it, or accept the loss with --update-baseline",
		headings: []string{"Lost, since the page is gone: " + title},
	}
	if r.absence == Missing {
		m.Severity = Warning
		m.Problem = "this page is missing, so it has lost: " + title
		m.Effect = "it is no longer among the pages of its site or folder"
		m.Fix = "restore the page and what led to it, or accept the loss with --update-baseline"
		m.headings = []string{"Lost, since the page is missing: " + title}
	}
	if severity, isChosen := severities[rule.Name]; isChosen {
		m.Severity = severity
	}
	if m.Severity != Off {
		r.Messages = append(r.Messages, m)
		r.Lost = append(r.Lost, title)
	}
}
