// Package spelling finds what a misspelled word was meant to be.
package spelling

import (
	"iter"
	"math/bits"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// tolerance returns how many edits a word may be away from what was meant.
func tolerance(word string) int { return min(len(word)/4, 3) }

// MayBeNear is a quick test that rules out most candidates.
func MayBeNear(word, candidate string) bool {
	most := tolerance(word)
	if max(len(word)-len(candidate), len(candidate)-len(word)) > most {
		return false
	}
	// Each letter that only one of them has takes an edit of its own.
	a, b := lettersOf(word), lettersOf(candidate)
	return max(bits.OnesCount32(a&^b), bits.OnesCount32(b&^a)) <= most
}

// lettersOf returns a bit for each ASCII letter in a word, in either case.
func lettersOf(word string) (set uint32) {
	for i := range len(word) {
		if letter := (word[i] | 0x20) - 'a'; letter < 26 {
			set |= 1 << letter
		}
	}
	return set
}

// Nearest returns the first of the closest candidates, letter case aside, or "" if none is close.
func Nearest(word string, candidates iter.Seq[string]) (nearest string) {
	least := tolerance(word) + 1
	for candidate := range candidates {
		if !MayBeNear(word, candidate) {
			continue
		}
		if distance := Slips(word, candidate); distance < least {
			nearest = candidate
			least = distance
		}
	}
	return nearest
}

// Slips returns how many edits make one word of another, letter case aside.
func Slips(word, meant string) int {
	word = strings.ToLower(word)
	meant = strings.ToLower(meant)
	distance := levenshtein.ComputeDistance(word, meant)
	if distance == 2 && sameLetters(word, meant) {
		return 1 // a swap
	}
	return distance
}

func sameLetters(a, b string) bool {
	x, y := []byte(a), []byte(b)
	slices.Sort(x)
	slices.Sort(y)
	return slices.Equal(x, y)
}

// Hint returns `; did you mean "suggestion"?`, or "" for no suggestion.
func Hint(suggestion string) string {
	if suggestion == "" {
		return ""
	}
	return `; did you mean "` + suggestion + `"?`
}
