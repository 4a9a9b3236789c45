package lint

import (
	"fmt"
	"strings"

	el "github.com/itemgraph/itemgraph/lint/internal/element"
)

// The HTML report's sections on faults.

const (
	recommendedNote = "Pages qualify without these, but may show more with them. Add what a page has a value for."
	retiredNote     = "This markup does no harm, but gets no rich result any more."
)

func (a *audit) changes(t *totals, losses []*sharedFault) []el.Node {
	if !t.hasBaseline {
		return nil
	}
	nodes := faultCards(losses)
	for _, title := range longestFirst(a.gained) {
		nodes = append(nodes, card("valid", "Gained: "+title, a.gained[title]))
	}
	if nodes == nil {
		nodes = append(nodes, el.Of("p", "No page has gained or lost a rich result."))
	}
	if len(a.missing) > 0 {
		nodes = append(nodes, card("unread", "In the baseline, but missing from this run", a.missing))
	}
	if t.known > 0 {
		const note = "The baseline lists %s on these pages. This report leaves those out."
		nodes = append(nodes, el.Of("p.faint", fmt.Sprintf(note, counted(t.known, "old fault"))))
	}
	return nodes
}

var severityClasses = [...]string{Warning: "warned", Error: "failing"}

func faultCards(faults []*sharedFault) []el.Node {
	var cards []el.Node
	for _, f := range faults {
		effect := el.New("p.faint", el.Text(sentence(capitalized(f.Effect))+" "), el.Of("span.rule", f.Rule))
		fix := el.New("p", el.Of("b", "Fix: "), el.Text(sentence(f.Fix)))
		cards = append(cards, card(severityClasses[f.Severity], headingOf(f), f.pages, effect, fix, excerpt(f.Excerpt)))
	}
	return foldTail(cards, "fault")
}

// headingOf starts a problem with a capital, unless it starts with a name that has none.
func headingOf(f *sharedFault) string {
	for _, name := range []string{"item", "schema.org"} {
		if strings.HasPrefix(f.Problem, name) {
			return f.Problem
		}
	}
	return capitalized(f.Problem)
}

// faultLines is for faults that share their effect and their fix, which a note gives once.
func faultLines(note string, faults []*sharedFault) []el.Node {
	if len(faults) == 0 {
		return nil
	}
	var lines []el.Node
	for _, f := range faults {
		lines = append(lines, foldedPages("warned", headingOf(f), f.pages, excerpt(f.Excerpt)))
	}
	return append([]el.Node{el.Of("p.faint", note)}, foldTail(lines, "suggestion")...)
}

func excerpt(e Excerpt) el.Node {
	if e.Marked == "" {
		return nil
	}
	if e.Marked == "{" { // which stands for the object that it opens, and is easy to miss
		e.Marked += e.After
		e.After = ""
	}
	return el.New("pre", el.Text(strings.TrimLeft(e.Before, " ")), el.Of("mark", e.Marked), el.Text(e.After))
}
