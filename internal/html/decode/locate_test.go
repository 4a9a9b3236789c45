package decode

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	vectorutf8 "github.com/segmentio/asm/utf8"

	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/internal/html/scan"
)

// textOf makes a text in which some parts have no break, or only ASCII.
func textOf(choices []byte, odd string) []byte {
	pieces := []string{"\n", "\r", "\r\n", "é", "日", strings.Repeat("語", 200), odd}
	var text []byte
	for _, choice := range choices {
		text = append(text, strings.Repeat("x", int(choice/8)*int(choice/8))...)
		text = append(text, pieces[int(choice)%len(pieces)]...)
	}
	return text
}

// checkCensus holds what the census serves to the plain ways.
func checkCensus(t *testing.T, choices []byte) {
	for _, odd := range []string{"", "\xE6\x97", "\x80"} {
		text := textOf(choices, odd)
		if got, want := validate(text, new(scan.Census).Of(text)), vectorutf8.Validate(text); got != want {
			t.Fatalf("%q: validity %d, want %d", text, got, want)
		}
	}

	text := Page(textOf(choices, ""), "")
	var locator Locator
	locator.Reset(text.Bytes, new(scan.Census).Of(text.Bytes))
	random := rand.New(rand.NewPCG(1, 2))
	for range min(len(text.Bytes), 20) {
		at := random.IntN(len(text.Bytes))
		if !utf8.RuneStart(text.Bytes[at]) {
			continue
		}
		lines, column := scan.Advance(text.Bytes, 0, at, 1)
		if span := locator.Span(int32(at), 0); int(span.Line) != lines+1 || int(span.Column) != column {
			t.Fatalf("%d in %q is at %v, want %d:%d", at, text.Bytes, span, lines+1, column)
		}
	}
}

func TestCensusChangesNothing(t *testing.T) {
	for seed := range uint64(1000) {
		checkCensus(t, fixture.Bytes(seed, int(seed%120)))
	}
}

func FuzzCensus(f *testing.F) {
	f.Add(fixture.Bytes(1, 60))
	f.Fuzz(checkCensus)
}

func TestLocatorInAnyOrder(t *testing.T) {
	const line, lines = "é日 x\r\n", 5 * stride / 9
	text := Page([]byte(strings.Repeat(line, lines)), "")
	var locator Locator
	locator.Reset(text.Bytes, new(scan.Census).Of(text.Bytes))
	for _, n := range rand.New(rand.NewPCG(1, 2)).Perm(lines) {
		x := int32(n*len(line) + strings.Index(line, "x"))
		if span := locator.Span(x, x+1); int(span.Line) != n+1 || span.Column != 4 {
			t.Fatalf("the x of line %d is at %v", n+1, span)
		}
	}
}
