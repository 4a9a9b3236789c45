package format

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/itemgraph/itemgraph/internal/text/display"
	"github.com/itemgraph/itemgraph/internal/text/lexical"
	"github.com/itemgraph/itemgraph/item"
)

// What vCard and iCalendar have in common.

// A pair is one name with one value.
type pair struct {
	name string
	*item.Value
}

// pairsInPageOrder lists the values of an item whose names can start a line. A
// page could use any other name to end the card, or to add parameters to a line.
func pairsInPageOrder(it *item.Item) (pairs []pair) {
	for _, property := range it.Properties {
		name := property.Name
		if !isWord(name, "-") || strings.EqualFold(name, "begin") || strings.EqualFold(name, "end") {
			continue
		}
		for i := range property.Values {
			pairs = append(pairs, pair{name, &property.Values[i]})
		}
	}
	slices.SortStableFunc(pairs, func(a, b pair) int { return cmp.Compare(a.Span.Offset, b.Span.Offset) })
	return pairs
}

// isWord reports whether s is one or more ASCII letters, digits and these others.
func isWord(s, others string) bool {
	return s != "" && !strings.ContainsFunc(s, func(r rune) bool {
		return r >= utf8.RuneSelf || !isLetter(byte(r)) && byte(r)-'0' >= 10 && !strings.ContainsRune(others, r)
	})
}

var (
	escapeText = strings.NewReplacer(`\`, `\\`, ",", `\,`, ";", `\;`, "\r\n", `\n`, "\r", `\n`, "\n", `\n`).Replace
	escapeGeo  = strings.NewReplacer(`\`, `\\`, ",", `\,`, "\r\n", `\n`, "\r", `\n`, "\n", `\n`).Replace
)

// putContentLine writes a line, folded at 75 code points. Its value is escaped already.
func (e *encoder) putContentLine(name, parameters, value string) {
	const width = 75
	column := 0
	for _, r := range strings.ToUpper(name) + parameters + ":" + value {
		if column++; column > width {
			e.put("\r\n ")
			column = 2
		}
		if r < 0xA0 && r != '\t' {
			r = display.Rune(r) // neither format allows control characters
		}
		e.out = utf8.AppendRune(e.out, r)
	}
	e.put("\r\n")
}

// https://html.spec.whatwg.org/multipage/common-microsyntaxes.html#valid-date-string
func isDate(s string) bool {
	return lexical.Temporal(s) == lexical.Date && strings.Count(s, "-") == 2 && !strings.ContainsAny(s, "+Z")
}

var globalTime = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(\d{4,}-\d\d-\d\d)[T ]([01]\d|2[0-3]):[0-5]\d(:[0-5]\d(\.\d{1,3})?)?(Z|[+-]([01]\d|2[0-3]):?[0-5]\d)$`)
})

// https://html.spec.whatwg.org/multipage/common-microsyntaxes.html#valid-global-date-and-time-string
func isGlobalDateTime(s string) bool {
	match := globalTime().FindStringSubmatch(s)
	return match != nil && isDate(match[1])
}
