package lint

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/itemgraph/itemgraph/internal/pipeline/tidy"
	"github.com/itemgraph/itemgraph/internal/text/lexical"
	"github.com/itemgraph/itemgraph/internal/text/spelling"
	"github.com/itemgraph/itemgraph/internal/text/weburl"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/lint/internal/markup"
	"github.com/itemgraph/itemgraph/schemaorg"
)

// The rule about text that is not of the datatype that its property expects.

// A datatype is a sort of value that has a standard spelling.
type datatype struct {
	expected schemaorg.Expectation
	accepts  func(slot) bool
	wanted   string
	read     func(slot) lexical.Reading // as tidying does
	advice   string                     // for a value that has no reading
}

var datatypes = []datatype{{
	schemaorg.Duration, isDuration, "a duration",
	func(s slot) lexical.Reading { return lexical.ReadDuration(s.text) },
	"write it in ISO 8601, such as PT1H30M",
}, {
	schemaorg.Date | schemaorg.DateTime, isDate, "a date",
	func(s slot) lexical.Reading { return lexical.ReadDate(s.text) },
	"write a date that exists in ISO 8601, such as 2026-05-31 or 2026-05-31T14:30:00+02:00",
}, {
	schemaorg.Time, isTime, "a time",
	func(s slot) lexical.Reading { return lexical.ReadDate(s.text) },
	"write it in ISO 8601, such as 14:30:00",
}, {
	schemaorg.Number, func(s slot) bool { return lexical.Number(s.text) != "" }, "a number",
	func(s slot) lexical.Reading { return tidy.ReadNumber(s.value, s.property.Name) },
	"write only digits, with a full stop for decimals",
}, {
	schemaorg.Boolean, isBoolean, "true or false",
	func(s slot) lexical.Reading { return lexical.ReadBoolean(s.text) },
	"write one of them",
}, {
	schemaorg.URL, isURL, "a URL",
	func(slot) lexical.Reading { return lexical.Reading{} },
	"give the whole address",
}}

func (c *checker) checkDatatype(s slot) {
	expects := s.property.Expects
	// Text may stand for any item, so these two allow anything.
	if expects == 0 || expects&(schemaorg.Text|schemaorg.Item) != 0 || !c.page.Work(len(s.text)) {
		return
	}
	var first *datatype
	for i := range datatypes {
		if d := &datatypes[i]; expects&d.expected != 0 {
			if d.accepts(s) {
				c.checkZeroDate(s)
				return
			}
			first = cmp.Or(first, d)
		}
	}
	switch {
	case expects&schemaorg.Enumeration != 0:
		if !isMember(s) {
			c.reject(invalidValue, s, func() words { return c.memberWords(s) })
		}
	case first != nil && s.value.Kind != item.Reference:
		c.reject(invalidValue, s, func() words {
			return c.rewrite(s, first.wanted, first.read(s).Text, first.advice)
		})
	}
}

// checkZeroDate looks for what programs write where they have no date. It is well-formed, so consumers take it.
func (c *checker) checkZeroDate(s slot) {
	if s.property.Name == "birthDate" || !lexical.IsPlaceholderDate(s.text) { // people were born on any day
		return
	}
	c.add(invalidValue, s.value.Span, s.property.Name, func() words {
		return words{
			quote(s.property.Name) + " is " + quote(s.text) + ", which programs write for no date",
			"consumers take it for the real one",
			"give the date, or leave the property out",
		}
	})
}

// checkZone is for instants. An event's start needs no zone, since it has that of its place.
func (c *checker) checkZone(s slot) {
	if isoDate(s.text).Datatype != lexical.DateTime || markup.HasZone(s.text) {
		return
	}
	c.add(missingZone, s.value.Span, s.property.Name, func() words {
		return words{
			quote(s.property.Name) + " is " + quote(s.text) + ", with no time zone",
			"consumers assume their own, and may show another day",
			"write " + quote(isoDate(s.text).Text+"Z") + " if that is UTC, " +
				"or else end it in its offset, such as +02:00",
		}
	})
}

// isDuration also takes a fraction on the last unit, which ISO 8601 allows and XML Schema does not.
func isDuration(s slot) bool {
	text := s.text
	if mark := strings.LastIndexAny(text, ".,"); mark > 0 && mark < len(text)-2 && isDigits(text[mark+1:len(text)-1]) {
		text = text[:mark] + text[len(text)-1:]
	}
	found, _ := lexical.ISO8601(text)
	return found == lexical.Duration && !strings.Contains(text, ".")
}

func isDate(s slot) bool {
	const longestYear, basicDate = len("2026"), len("20260531")
	text := s.text
	if day, _, _ := strings.Cut(text, "T"); len(day) == basicDate && isDigits(day) {
		return lexical.ReadDate(text).OK() // ISO 8601's basic format
	}
	if len(text) > longestYear && isDigits(text) {
		return false // XML Schema would take a timestamp for a year
	}
	found, _ := lexical.ISO8601(text)
	return found != "" && found != lexical.Duration && found != lexical.Time
}

func isTime(s slot) bool {
	found, _ := lexical.ISO8601(s.text)
	return found == lexical.Time || isDate(s)
}

func isBoolean(s slot) bool {
	name, _ := markup.TermName(s.text)
	return strings.EqualFold(name, "true") || strings.EqualFold(name, "false")
}

func isURL(s slot) bool {
	if s.property.Expects != schemaorg.URL {
		return s.value.Kind == item.URL || weburl.IsHTTP(s.text)
	}
	// A word is a relative URL, but no page is the same as one beside it.
	isRelative := s.property.Name != "sameAs" && markup.MayBeURL(s.text)
	return s.value.Kind == item.URL || weburl.Plausible(s.text) || isRelative
}

func isDigits(text string) bool {
	return text != "" && strings.TrimLeft(text, "0123456789") == ""
}

// isMember also takes members of other vocabularies. For some enumerations those are all that there are.
func isMember(s slot) bool {
	name, isSchema := markup.TermName(s.text)
	member := schemaorg.Find(name, schemaorg.Member)
	isSpelledRight := member.IsAny(s.property.Ranges) && member.Name == name
	if isSpelledRight || schemaorg.Lookup(name).IsAny(s.property.Ranges) {
		return true
	}
	isForeign := !isSchema && weburl.IsAbsolute(s.text)
	return isForeign || len(membersOf(s.property)) == 0
}

var membersByProperty sync.Map

func membersOf(property *schemaorg.Term) (members []*schemaorg.Term) {
	if known, ok := membersByProperty.Load(property); ok {
		return known.([]*schemaorg.Term)
	}
	for term := range schemaorg.Terms() {
		if term.Kind == schemaorg.Member && term.IsAny(property.Ranges) {
			members = append(members, term)
		}
	}
	membersByProperty.Store(property, members)
	return members
}

func (c *checker) memberWords(s slot) words {
	members := membersOf(s.property)
	w := c.rewrite(s, "a member of "+listNames(s.property.Ranges), "", "")
	w.fix = "write " + schemaorg.Namespace + " and then " + listNames(members)
	name, _ := markup.TermName(s.text)
	meant := s.property.MemberNamed(name)
	if meant == nil {
		fits := func(t *schemaorg.Term) bool { return slices.Contains(members, t) }
		meant = schemaorg.Suggest(name, schemaorg.Member, fits)
	}
	if meant.IsAny(s.property.Ranges) {
		w.problem += spelling.Hint(meant.Name)
		w.fix = "write " + meant.URL
	}
	return w
}
