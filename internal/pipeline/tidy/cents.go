package tidy

import (
	"strings"

	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/item"
)

// A textPlace tells which element a value came from. The offset is 0 on a page that has no positions.
type textPlace struct {
	offset int32
	text   string
}

// withRaisedCents returns the text of a visible price, with the decimal mark that 19<sup>99</sup> leaves out.
// Only a price is read so, since in other text that is a power or a footnote.
func (t *Pass) withRaisedCents(v *item.Value) string {
	if t.cents == nil {
		t.findRaisedCents(v.Span.Line > 0)
	}
	cents, ok := t.cents[textPlace{v.Span.Offset, v.Text}]
	if !ok {
		return v.Text
	}
	end := strings.LastIndexAny(v.Text, digits) + 1
	units, endsWithCents := strings.CutSuffix(v.Text[:end], cents)
	units = strings.TrimRight(units, " ")
	if !endsWithCents || strings.TrimRight(units, digits) == units {
		return v.Text
	}
	mark := "."
	if strings.Contains(strings.TrimLeftFunc(units, isNotDigit), ".") {
		mark = "," // the point is taken, as in 1.299<sup>00</sup>
	}
	return units + mark + cents + v.Text[end:]
}

const digits = "0123456789"

func isNotDigit(r rune) bool { return r < '0' || r > '9' }

// findRaisedCents notes each sup element that holds two digits, under every small element around it.
func (t *Pass) findRaisedCents(hasPositions bool) {
	const mostNodes = 32 // in the markup of one price
	t.cents = map[textPlace]string{}
	tree := &t.page.Tree
	isSmall := func(id html.NodeID) bool { return id != html.Root && tree.Nodes[id].End-id <= mostNodes }
	for id, node := range tree.Tagged(html.Sup) {
		if !isSmall(id) {
			continue
		}
		cents := strings.TrimRightFunc(t.page.TextContent(id), isNotDigit)
		if len(cents) != 2 || strings.Trim(cents, digits) != "" {
			continue
		}
		for outer := node.Parent; isSmall(outer); outer = tree.Nodes[outer].Parent {
			place := textPlace{text: t.page.TextContent(outer)}
			if hasPositions {
				place.offset = tree.Nodes[outer].Source.From
			}
			if !t.page.Work(len(place.text)) {
				return
			}
			t.cents[place] = cents
		}
	}
}
