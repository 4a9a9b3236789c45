package decode

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestLocatorInAnyOrder(t *testing.T) {
	const line, lines = "é日 x\r\n", 5 * stride / 9
	var locator Locator
	locator.Reset([]byte(strings.Repeat(line, lines)))
	for _, n := range rand.New(rand.NewPCG(1, 2)).Perm(lines) {
		x := int32(n*len(line) + strings.Index(line, "x"))
		if span := locator.Span(x, x+1); int(span.Line) != n+1 || span.Column != 4 {
			t.Fatalf("the x of line %d is at %v", n+1, span)
		}
	}
}
