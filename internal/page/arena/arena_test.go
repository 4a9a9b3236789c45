package arena

import (
	"strings"
	"testing"
)

func TestStringsStayAsTheyWereMade(t *testing.T) {
	var a Strings
	var made []string
	for size := range 1000 {
		made = append(made, a.Of([]byte(strings.Repeat(string(rune('a'+size%26)), size))))
	}
	for size, text := range made {
		if text != strings.Repeat(string(rune('a'+size%26)), size) {
			t.Fatalf("string %d has changed", size)
		}
	}
}

func TestAppendingLeavesTheNextSliceAlone(t *testing.T) {
	var a Slices[int]
	first := a.Make(2)
	second := a.Clone([]int{7})
	if grown := append(first, 1); second[0] != 7 || len(grown) != 3 {
		t.Errorf("got %v and %v", grown, second)
	}
}
