// Package markup reads schema.org's types and properties from items that have not been tidied.
package markup

import (
	"strconv"
	"strings"

	"github.com/itemgraph/itemgraph/internal/paths"
	"github.com/itemgraph/itemgraph/internal/text/lexical"
	"github.com/itemgraph/itemgraph/internal/text/weburl"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/schemaorg"
)

// Types returns the types of schema.org that the page gives an item, under its identifier anywhere.
func Types(it *item.Item) (types []*schemaorg.Term) {
	const maxTypes = 16 // callers try each against many others
	written := it.Whole().Types
	for _, url := range written[:min(len(written), maxTypes)] {
		name, isSchema := schemaorg.Cut(url)
		if term := schemaorg.Find(name, schemaorg.Type); isSchema && term != nil && weburl.IsAbsolute(url) {
			types = append(types, term)
		}
	}
	return types
}

// Values returns the values of a property that the page gives an item, under its identifier anywhere.
func Values(it *item.Item, name string) []item.Value {
	properties := it.Whole().Properties
	for i := range properties {
		if paths.IsSchemaName(properties[i].Name, name) {
			return properties[i].Values
		}
	}
	return nil
}

// Number returns the value of text that is a number as XML Schema writes one.
func Number(text string) (number float64, ok bool) {
	const longest = 1 << 10 // which bounds the work on a value that many others are compared with
	if len(text) > longest {
		return 0, false
	}
	text = strings.TrimSpace(text)
	if lexical.Number(text) == "" {
		return 0, false
	}
	number, err := strconv.ParseFloat(text, 64)
	return number, err == nil
}

// FirstNumber returns the first value of a property, if that is a number.
func FirstNumber(it *item.Item, name string) (number float64, ok bool) {
	values := Values(it, name)
	if len(values) == 0 {
		return 0, false
	}
	return Number(values[0].Text)
}

// HasZone reports whether a date has a time of day and an offset from UTC.
func HasZone(date string) bool {
	_, clock, _ := strings.Cut(date, ":")
	return strings.ContainsAny(clock, "Zz+-") || strings.Contains(clock, "UTC") || strings.Contains(clock, "GMT")
}

// MayBeURL reports whether text could be meant as a URL. A single word is a relative one.
func MayBeURL(text string) bool {
	isOneWord := text != "" && !strings.ContainsAny(text, " \t\n")
	return isOneWord || weburl.Plausible(text)
}

// TermName returns the name in text that may be a term's URL.
func TermName(text string) (name string, isSchema bool) {
	if name, ok := schemaorg.Cut(text); ok {
		return name, true
	}
	return strings.TrimPrefix(text, "schema:"), false
}
