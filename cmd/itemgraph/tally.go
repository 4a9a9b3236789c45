package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/input"
)

// A tally counts what came of the inputs, and reports their failures.
type tally struct {
	pages, failures int
	truncated       int // of the pages
	skipped         map[string]int
}

// add reports whether the outcome is that of a page that was read.
func (t *tally) add(env *environment, page *input.Page, skip input.Skip, err error) bool {
	switch {
	case skip != "":
		if t.skipped == nil {
			t.skipped = map[string]int{}
		}
		t.skipped[string(skip)]++
	case err != nil:
		t.failures++
		env.console.Printf("itemgraph: %s: %v", page.Label, err)
	default:
		t.pages++
		if page.Record.Truncated {
			t.truncated++
		}
	}
	return err == nil
}

// skippedAll reports whether there was something, and all of it was passed over.
func (t *tally) skippedAll() bool { return t.pages+t.failures == 0 && len(t.skipped) > 0 }

// summarize says what was cut short or passed over, and when there was nothing at all.
func (t *tally) summarize(env *environment, quiet bool) {
	var remarks string
	if t.truncated > 0 {
		remarks += fmt.Sprintf(" (%d truncated by the crawler)", t.truncated)
	}
	if len(t.skipped) > 0 {
		remarks += "; skipped " + describeCounts(t.skipped)
	}
	switch {
	case t.skippedAll():
		env.console.Printf("itemgraph: nothing was read%s", remarks)
	case quiet:
	case remarks != "":
		env.console.Printf("itemgraph: pages read: %d%s", t.pages, remarks)
	case t.pages+t.failures == 0:
		env.console.Printf("itemgraph: no pages were found")
	}
}

func describeCounts(counts map[string]int) string {
	var parts []string
	for _, what := range slices.Sorted(maps.Keys(counts)) {
		parts = append(parts, fmt.Sprintf("%s: %d", what, counts[what]))
	}
	return strings.Join(parts, ", ")
}
