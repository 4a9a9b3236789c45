package lint

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/itemgraph/itemgraph/internal/text/display"
	"github.com/itemgraph/itemgraph/item"
)

// text is the layout for people. It holds pages back, since only their end shows how often a fault is repeated.
type text struct {
	held    []heldPage
	size    int // of what is held, in messages and pages
	repeats map[faultGroup]*repeat
	started bool
}

type heldPage struct {
	name     string
	messages []heldMessage
	summary  []string
}

type heldMessage struct {
	Message
	repeat *repeat
}

// A repeat counts the pages that have messages of one [faultGroup].
type repeat struct {
	pages    int
	lastPage int      // its number among those held, from 1
	places   []string // of the first message on each of the first few pages
	shown    bool
}

const (
	maxApart  = 4      // pages with one fault that are each shown
	maxSummed = 20     // pages in a run that has the verdicts of each; a larger one has only totals
	maxHeld   = 50_000 // beyond that, what is held is written, and counting starts again
)

func (t *text) write(w *Writer, page string, report *Report) {
	if t.repeats == nil {
		t.repeats = map[faultGroup]*repeat{}
	}
	held := heldPage{name: display.String(page)}
	if w.Only == Off && w.totals.pages <= maxSummed {
		held.summary = summaryOf(report)
	}
	number := len(t.held) + 1
	for _, m := range report.Messages {
		if m.Severity < w.Only {
			continue
		}
		key := faultGroupOf(&m)
		r := t.repeats[key]
		if r == nil {
			r = new(repeat)
			t.repeats[key] = r
		}
		if r.lastPage != number {
			r.lastPage = number
			r.pages++
		}
		if r.pages > maxApart {
			continue
		}
		if len(r.places) < r.pages {
			r.places = append(r.places, held.name+":"+m.Span.String())
		}
		held.messages = append(held.messages, heldMessage{m, r})
	}
	t.held = append(t.held, held)
	t.size += 1 + len(held.messages) + len(held.summary)
	if t.size > maxHeld {
		t.flush(w)
	}
}

func (t *text) close(w *Writer) {
	t.flush(w)
	hasNews := t.started || w.totals.hasProfile || len(w.totals.gained) > 0 || w.totals.missing > 0
	if hasNews && w.Only == Off && w.totals.pages+w.totals.unread+w.totals.missing > 1 {
		t.startParagraph(w)
		w.writeTotals()
	}
}

func (t *text) flush(w *Writer) {
	for _, page := range t.held {
		for _, m := range page.messages {
			isFolded := m.repeat.pages > maxApart
			if isFolded && m.repeat.shown {
				continue
			}
			m.repeat.shown = true
			t.startParagraph(w)
			w.writeMessage(page.name, &m)
		}
		if len(page.summary) > 0 && w.totals.pages <= maxSummed {
			t.startParagraph(w)
			fmt.Fprintf(&w.buffer, "%s %s\n", w.paint(bold, page.name+":"), strings.Join(page.summary, "\n  "))
		}
	}
	*t = text{started: t.started}
}

func (t *text) startParagraph(w *Writer) {
	if t.started {
		w.buffer.WriteString("\n")
	}
	t.started = true
}

// The styles, as parameters of a terminal's escape.
const (
	bold   = "1"
	faint  = "2"
	red    = "1;31"
	yellow = "1;33"
)

func (w *Writer) paint(style, s string) string {
	if !w.Color {
		return s
	}
	return "\x1b[" + style + "m" + s + "\x1b[0m"
}

func (w *Writer) writeMessage(page string, m *heldMessage) {
	tint := yellow
	if m.Severity == Error {
		tint = red
	}
	fmt.Fprintf(&w.buffer, "%s %s %s %s\n", w.paint(bold, page+":"+m.Span.String()+":"),
		w.paint(tint, m.Severity.String()+":"), display.String(m.Problem), w.paint(faint, "["+m.Rule+"]"))
	line := strconv.Itoa(int(m.Span.Line))
	margin := strings.Repeat(" ", len(line)+2)
	if e := m.Excerpt; e.Marked != "" || e.Before != "" {
		indent := strings.Repeat(" ", display.Width(e.Before))
		carets := strings.Repeat("^", max(display.Width(e.Marked), 1))
		fmt.Fprintf(&w.buffer, " %s | %s%s%s\n", line, e.Before, e.Marked, e.After)
		fmt.Fprintf(&w.buffer, "%s| %s%s\n", margin, indent, w.paint(tint, carets))
	}
	fmt.Fprintf(&w.buffer, "%s= %s\n", margin, display.String(m.Effect))
	fmt.Fprintf(&w.buffer, "%s= fix: %s\n", margin, display.String(m.Fix))
	if r := m.repeat; r.pages > maxApart {
		others := strings.Join(r.places[1:], ", ")
		fmt.Fprintf(&w.buffer, "%s= on %d pages, also at %s and more\n", margin, r.pages, others)
	}
}

// summaryOf returns a heading, and a line for each feature and outcome.
func summaryOf(report *Report) []string {
	switch {
	case report.Profile == "":
		return nil
	case len(report.Verdicts) == 0:
		return []string{"no markup for rich results"}
	}
	type outcome struct{ title, status string }
	var outcomes []outcome
	items := map[outcome][]item.Span{}
	for _, v := range report.Verdicts {
		o := outcome{v.Title, statusOf(v)}
		if items[o] == nil {
			outcomes = append(outcomes, o)
		}
		items[o] = append(items[o], v.Span)
	}
	slices.SortStableFunc(outcomes, func(a, b outcome) int { return strings.Compare(a.title, b.title) })
	lines := []string{"rich results"}
	for _, o := range outcomes {
		where := "at " + items[o][0].String()
		if more := len(items[o]) - 1; more > 0 {
			where += fmt.Sprintf(" and %d more", more)
		}
		lines = append(lines, fmt.Sprintf("%s %s: %s", o.title, where, o.status))
	}
	return lines
}

func statusOf(v Verdict) string {
	switch {
	case v.Condition != "":
		return "qualifies if " + v.Condition
	case v.Qualifies:
		return "qualifies"
	case v.Retired:
		return "retired"
	}
	return "does not qualify: " + display.String(strings.Join(v.Reasons, "; "))
}
