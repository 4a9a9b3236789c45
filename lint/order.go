package lint

import (
	"fmt"
	"math"
	"strings"

	"github.com/itemgraph/itemgraph/internal/text/lexical"
	"github.com/itemgraph/itemgraph/lint/internal/markup"
)

// The rules about values that must be in order: the two ends of a range, and the positions in a list.

// An orderedPair is two properties of one item, of which the end may not be less than the start.
type orderedPair struct {
	start, end string
	isBefore   func(a, b string) bool
}

// datePublished and dateModified are no pair: a post that is scheduled is last edited before it is published.
var orderedPairs = []orderedPair{
	{"startDate", "endDate", isEarlier},
	{"validFrom", "validThrough", isEarlier},
	{"validFrom", "priceValidUntil", isEarlier},
	{"availabilityStarts", "availabilityEnds", isEarlier},
	{"datePosted", "validThrough", isEarlier},
	{"uploadDate", "expires", isEarlier},
	{"birthDate", "deathDate", isEarlier},
	{"lowPrice", "highPrice", isLess},
	{"minPrice", "maxPrice", isLess},
	{"minValue", "maxValue", isLess},
	{"worstRating", "bestRating", isLess},
	{"startOffset", "endOffset", isLess},
}

func (p orderedPair) check(c *checker, s slot) {
	starts := markup.Values(s.owner.Item, p.start)
	if len(starts) != 1 {
		return // with several, nothing says which one this is the end of
	}
	start := strings.TrimSpace(starts[0].Text)
	if !c.page.Work(len(start)) || !p.isBefore(s.text, start) {
		return
	}
	c.add(reversedRange, s.value.Span, p.end, func() words {
		return words{
			fmt.Sprintf("%q is %s, which is before %q, %s", p.end, quote(s.text), p.start, quote(start)),
			"consumers cannot tell which is right, and may drop both",
			"correct one of them, or swap them",
		}
	})
}

func isLess(a, b string) bool {
	first, hasFirst := markup.Number(a)
	second, hasSecond := markup.Number(b)
	return hasFirst && hasSecond && first < second
}

// isEarlier compares instants where both are known alike, and otherwise days.
func isEarlier(a, b string) bool {
	first, second := isoDate(a), isoDate(b)
	if !first.OK() || !second.OK() {
		return false
	}
	haveTimes := first.Datatype == lexical.DateTime && second.Datatype == lexical.DateTime
	if !haveTimes || markup.HasZone(a) != markup.HasZone(b) {
		return dayOf(a) < dayOf(b)
	}
	firstTime, firstErr := first.Time()
	secondTime, secondErr := second.Time()
	return firstErr == nil && secondErr == nil && firstTime.Before(secondTime)
}

func dayOf(date string) string { return date[:min(len(date), len("2026-05-31"))] }

// isoDate reads a day, with or without a time, that is written in ISO 8601.
func isoDate(text string) lexical.Reading {
	datatype, form := lexical.ISO8601(text)
	if datatype != lexical.Date && datatype != lexical.DateTime {
		return lexical.Reading{}
	}
	return lexical.Reading{Text: form, Datatype: datatype}
}

func (c *checker) checkPosition(s slot) {
	position, ok := markup.Number(s.text)
	isWhole := ok && position >= 1 && position == math.Trunc(position)
	if s.isItem() || isWhole || !s.owner.is("ListItem") {
		return
	}
	if !ok {
		c.markUnusable(s) // a list that counts from 0 still has an order
	}
	c.add(invalidPosition, s.value.Span, s.property.Name, func() words {
		return c.rewrite(s, "a whole number from 1", s.standardNumber(), "number the list's elements 1, 2, 3 and so on")
	})
}

// checkList looks at all the elements of a list when it is given the first.
func (c *checker) checkList(s slot) {
	elements := markup.Values(s.owner.Item, s.property.Name)
	if len(elements) == 0 || &elements[0] != s.value {
		return // a list in several parts is not checked, since each may be a whole list
	}
	isWhole := s.owner.is("BreadcrumbList") // another list may be one page of many
	seen := map[float64]bool{}
	for _, element := range elements {
		if element.Item == nil || !c.page.Work(len(element.Item.Whole().Properties)) {
			continue
		}
		position, ok := markup.FirstNumber(element.Item, "position")
		var problem string
		switch {
		case !ok:
			isWhole = false
			continue
		case seen[position]:
			problem = fmt.Sprintf("two elements of this list have the position %v", position)
		case isWhole && position > float64(len(elements)):
			problem = fmt.Sprintf("this trail has %d crumbs, but one has the position %v", len(elements), position)
		default:
			seen[position] = true
			continue
		}
		c.add(invalidPosition, markup.Values(element.Item, "position")[0].Span, s.property.Name, func() words {
			return words{problem, "consumers may misorder the list, or drop it", "number it 1, 2, 3 and so on"}
		})
		return
	}
}
