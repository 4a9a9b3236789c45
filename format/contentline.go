package format

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/itemgraph/itemgraph/internal/text/display"
	"github.com/itemgraph/itemgraph/internal/text/weburl"
	"github.com/itemgraph/itemgraph/item"
)

// vCard and iCalendar are both made of content lines: a name, parameters, a colon and a value.
// Each name has a type of value, and one line that breaks its type can make a reader refuse the whole file.

// A pair is one name, in lower case, with one value.
type pair struct {
	name string
	*item.Value
}

// pairsInPageOrder lists the values of an item whose names can start a line. A
// page could use any other name to end the card, or to add parameters to a line.
func pairsInPageOrder(it *item.Item) (pairs []pair) {
	for _, property := range it.Properties {
		name := strings.ToLower(property.Name)
		if !isToken(name) || name == "begin" || name == "end" {
			continue
		}
		for i := range property.Values {
			pairs = append(pairs, pair{name, &property.Values[i]})
		}
	}
	slices.SortStableFunc(pairs, func(a, b pair) int { return cmp.Compare(a.Span.Offset, b.Span.Offset) })
	return pairs
}

// isToken reports whether s is one or more ASCII letters, digits and hyphens.
func isToken(s string) bool { return s != "" && wordLength(s) == len(s) && !strings.Contains(s, "_") }

// A content is what follows the name of a line. With no value, it says that some text does not fit the name's type.
type content struct {
	parameters string // each with a semicolon before it
	value      string // escaped already
}

var escapeText = strings.NewReplacer(`\`, `\\`, ",", `\,`, ";", `\;`, "\r\n", `\n`, "\r", `\n`, "\n", `\n`).Replace

func textContent(text string) content { return content{value: escapeText(text)} }

// uriContent has no backslashes: only text is escaped.
func uriContent(text string) content {
	if !weburl.IsAbsolute(text) {
		return content{}
	}
	return content{value: weburl.ToIRI(text)}
}

// keywordContent takes one of some words, in any letter case.
func keywordContent(text string, keywords ...string) content {
	text = strings.ToUpper(text)
	if !slices.Contains(keywords, text) {
		return content{}
	}
	return content{value: text}
}

// A component is a card or an event that is being written.
type component struct {
	*encoder
	single []string // the names that it may have only once
	used   []string // those of them that it has
}

func (c *component) has(name string) bool { return slices.Contains(c.used, name) }

// add writes a line. Text that did not fit its type, or that is one too many,
// goes under an extension's name, where it is kept and misleads no reader.
func (c *component) add(name string, typed content, text string) {
	switch {
	case typed.value != "" && !c.has(name):
		if slices.Contains(c.single, name) {
			c.used = append(c.used, name)
		}
		c.putContentLine(name, typed)
	case strings.TrimSpace(text) != "":
		c.putContentLine("x-"+strings.TrimPrefix(name, "x-"), textContent(text))
	}
}

// putContentLine writes a line, folded at 75 octets and never inside a character.
//
// https://www.rfc-editor.org/rfc/rfc5545#section-3.1
func (e *encoder) putContentLine(name string, c content) {
	const maxOctets = 75
	start := len(e.out)
	for _, r := range strings.ToUpper(name) + c.parameters + ":" + c.value {
		if r < 0xA0 && r != '\t' {
			r = display.Rune(r) // neither format allows control characters
		}
		if len(e.out)-start+utf8.RuneLen(r) > maxOctets {
			e.put("\r\n ")
			start = len(e.out) - len(" ")
		}
		e.out = utf8.AppendRune(e.out, r)
	}
	e.put("\r\n")
}
