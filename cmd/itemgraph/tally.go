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
	}
	return err == nil
}

// summarize says what was passed over, and when there was nothing else.
func (t *tally) summarize(env *environment, quiet bool) {
	if len(t.skipped) > 0 && !quiet {
		env.console.Printf("itemgraph: pages read: %d; skipped %s", t.pages, describeCounts(t.skipped))
	} else if t.pages+t.failures == 0 && !quiet {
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
