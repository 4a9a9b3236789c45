package page

import (
	"bytes"
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/html"
)

// mostPriceNodes bounds the markup of one price.
const mostPriceNodes = 32

const digits = "0123456789"

// PriceText returns the text of an element that shows a price, as a reader takes it. What is struck out is left out,
// and two digits in an element of their own at the end, as in 19<sup>99</sup>, get the decimal mark that they lack.
// Only a price is read so, since in other text those are a power or a footnote.
func (p *Page) PriceText(element html.NodeID) string {
	text := p.TextContent(element)
	nodes := p.Tree.Nodes
	if size := nodes[element].End - element; size <= 2 || size > mostPriceNodes {
		return text
	}
	cents := ""
	for id := element + 1; id < nodes[element].End; id++ {
		if !nodes[id].IsElement() {
			continue
		}
		inner := p.TextContent(id)
		if !p.Work(len(text)) {
			return text
		}
		if p.strikesOut(id) {
			text = strings.TrimSpace(strings.Replace(text, inner, "", 1))
			id = nodes[id].End - 1
		} else if strings.ContainsAny(inner, digits) {
			cents = strings.TrimRightFunc(inner, isNotDigit)
		}
	}
	return withCentsMarked(text, cents)
}

func isNotDigit(r rune) bool { return r < '0' || r > '9' }

func withCentsMarked(text, cents string) string {
	end := strings.LastIndexAny(text, digits) + 1
	units, endsWithCents := strings.CutSuffix(text[:end], cents)
	units = strings.TrimRight(units, " \n")
	isTwoDigits := len(cents) == 2 && strings.Trim(cents, digits) == ""
	followsDigit := strings.TrimRight(units, digits) != units
	if !isTwoDigits || !endsWithCents || !followsDigit {
		return text
	}
	number := strings.TrimLeftFunc(units, isNotDigit)
	if last := strings.LastIndexAny(number, ".,"); last >= 0 && len(number)-last != len(".000") {
		return text // it has its decimals, or the two digits end a group
	}
	mark := "."
	if strings.Contains(number, ".") {
		mark = "," // the point is taken, as in 1.299<sup>00</sup>
	}
	return units + mark + cents + text[end:]
}

func (p *Page) strikesOut(element html.NodeID) bool {
	const lineThrough = "line-through" // as a style has it, or as the class that stands for that style
	const longestTag = 1024
	n := &p.Tree.Nodes[element]
	if n.Is(html.S) || n.Is(html.Del) || n.Is(html.Strike) {
		return true
	}
	tag := p.Tree.Source[n.Source.From:n.Source.To]
	if len(tag) > longestTag || !bytes.Contains(tag, []byte(lineThrough)) {
		return false
	}
	return slices.ContainsFunc(p.Tree.Attributes(element), func(a html.Attribute) bool {
		isStyled := a.Name == "style" && strings.Contains(a.Value, lineThrough)
		hasClass := a.Name == "class" && slices.Contains(strings.Fields(a.Value), lineThrough)
		return isStyled || hasClass
	})
}

// IsStruck reports whether an element strikes its text out, or lies just inside one that does.
func (p *Page) IsStruck(element html.NodeID) bool {
	const mostWrappers = 3 // a tag that was never closed can hold half of the page
	for range 1 + mostWrappers {
		if p.strikesOut(element) {
			return true
		}
		element = p.Tree.Nodes[element].Parent
	}
	return false
}

// ElementAt returns the element whose start tag is at an offset, or [html.Root].
func (p *Page) ElementAt(offset int32) html.NodeID {
	s := &p.searches
	nodes := p.Tree.Nodes
	if len(s.bySource) == 0 {
		for id := range nodes {
			if source := nodes[id].Source; nodes[id].IsElement() && source.To > source.From {
				s.bySource = append(s.bySource, html.NodeID(id))
			}
		}
		// Only misnested markup is out of order, so this is mostly one pass.
		slices.SortFunc(s.bySource, func(a, b html.NodeID) int { return int(nodes[a].Source.From - nodes[b].Source.From) })
	}
	place, found := slices.BinarySearchFunc(s.bySource, offset, func(id html.NodeID, offset int32) int {
		return int(nodes[id].Source.From - offset)
	})
	if !found {
		return html.Root
	}
	return s.bySource[place]
}
