package spelling

import (
	"slices"
	"testing"
)

func TestNearest(t *testing.T) {
	candidates := slices.Values([]string{"name", "game", "description", "Product"})
	for word, want := range map[string]string{
		"product":   "Product",
		"nmae":      "name", // a swap is one slip
		"fame":      "name", // the first of two that are as near
		"descripon": "description",
		"nam":       "", // too short to guess at
		"price":     "",
	} {
		if got := Nearest(word, candidates); got != want {
			t.Errorf("%q gives %q, want %q", word, got, want)
		}
	}
}

func TestHint(t *testing.T) {
	if got := Hint("") + Hint("name"); got != `; did you mean "name"?` {
		t.Errorf("got %q", got)
	}
}
