package html

import (
	"math/rand/v2"
	"testing"

	"github.com/itemgraph/itemgraph/internal/html/scan"
)

// The multiplier is the first of a seeded series under which no two names share a slot.
func TestShortTagMultiplier(t *testing.T) {
	var words []uint64
	for _, tag := range tags[noTag+1:] {
		if len(tag.name) < 8 {
			words = append(words, scan.WordAt([]byte(tag.name), 0))
		}
	}
	separates := func(multiplier uint64) bool {
		var taken [len(shortTags)]bool
		for _, word := range words {
			slot := shortTagSlot(word, multiplier)
			if taken[slot] {
				return false
			}
			taken[slot] = true
		}
		return true
	}
	random := rand.NewPCG(1, 1)
	for range 50_000_000 {
		if multiplier := random.Uint64() | 1; separates(multiplier) {
			if multiplier != shortTagMultiplier {
				t.Errorf("the names have changed: set shortTagMultiplier to 0x%016X", multiplier)
			}
			return
		}
	}
	t.Error("no multiplier separates the names: raise shortTagBits")
}
