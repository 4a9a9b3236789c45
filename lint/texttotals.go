package lint

import (
	"fmt"
	"strings"
)

// writeTotals ends the text format.
func (w *Writer) writeTotals() {
	t := &w.totals
	if t.hasProfile {
		w.writeFeatures()
		w.buffer.WriteString("\n")
	}
	w.writeChanges("Lost", red, t.lost)
	w.writeChanges("Gained", bold, t.gained)
	var parts []string
	for _, severity := range []Severity{Error, Warning, Off} {
		parts = append(parts, grouped(t.byWorst[severity])+" "+t.labels()[severity])
	}
	w.buffer.WriteString(w.paint(bold, counted(t.pages, "page")+": ") + strings.Join(parts, ", "))
	if t.unread > 0 {
		fmt.Fprintf(&w.buffer, "; %d more not checked", t.unread)
	}
	if t.missing > 0 {
		fmt.Fprintf(&w.buffer, "; %s of the baseline missing", counted(t.missing, "page"))
	}
	w.buffer.WriteString("\n")
}

func (w *Writer) writeFeatures() {
	features := w.totals.rankedFeatures()
	if len(features) == 0 {
		w.buffer.WriteString("No page has markup for a rich result.\n")
		return
	}
	const heading = "Rich result"
	width := len(heading)
	for _, f := range features {
		width = max(width, len(f.title))
	}
	const row = "%-*s  %7v  %7v  %7v"
	fmt.Fprintln(&w.buffer, w.paint(bold, fmt.Sprintf(row, width, heading, "valid", "warned", "failing")))
	for _, f := range features {
		if f.shown() == 0 {
			fmt.Fprintf(&w.buffer, "%-*s  retired, on %s\n", width, f.title, counted(f.pages[retired], "page"))
			continue
		}
		fmt.Fprintf(&w.buffer, row, width, f.title, f.pages[valid], f.pages[warned], f.pages[failing])
		if f.condition != "" {
			w.buffer.WriteString(w.paint(faint, "  "+f.conditionNote()))
		}
		w.buffer.WriteString("\n")
	}
	if w.totals.bare > 0 {
		fmt.Fprintf(&w.buffer, "No markup for any of these: %s\n", counted(w.totals.bare, "page"))
	}
}

func (w *Writer) writeChanges(label, style string, counts map[string]int) {
	var parts []string
	for _, title := range mostFirst(counts) {
		parts = append(parts, title+" on "+counted(counts[title], "page"))
	}
	if len(parts) > 0 {
		fmt.Fprintln(&w.buffer, w.paint(style, label+":"), strings.Join(parts, ", "))
	}
}
