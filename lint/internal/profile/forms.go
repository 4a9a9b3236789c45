package profile

import (
	"math"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/itemgraph/itemgraph/internal/text/lexical"
	"github.com/itemgraph/itemgraph/internal/text/weburl"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/lint/internal/markup"
)

// The tests of values that a need can name.

// A form is a test of one value.
type form struct {
	fits func(*item.Value) bool
	fix  string
}

var forms = map[string]form{
	"url":         {hasURL, `give a URL, or an item with a "url"`},
	"link":        {isLink, "give the address of the page, and not its name"},
	"positive":    {isPositive, "give a number above zero"},
	"whole":       {isWhole, "give a whole number of 0 or more"},
	"unspaced":    {isUnspaced, "write it without spaces"},
	"timed":       {hasTimeOfDay, "add the time of day and its zone"},
	"half-minute": {lastsHalfMinute, "give a length of 30 seconds or more"},
}

// hasURL is the test of a file, such as an image.
func hasURL(v *item.Value) bool {
	if v.Kind != item.Nested {
		return v.Kind == item.URL || markup.MayBeURL(strings.TrimSpace(v.Text))
	}
	has := func(property string) bool {
		urls := markup.Values(v.Item, property)
		return len(urls) > 0 && urls[0].Text != ""
	}
	return v.Item.Whole().IRI != "" || has("url") || has("contentUrl")
}

// isLink is the test of a page's address. Words parse as a relative URL, but pass for one only in an href.
func isLink(v *item.Value) bool {
	text := strings.TrimSpace(v.Text)
	switch {
	case v.Kind == item.Nested:
		isURL := func(url item.Value) bool { return url.Kind != item.Nested && isLink(&url) }
		whole := v.Item.Whole()
		isIdentified := whole.IRI != "" && isURL(item.Value{Text: whole.ID})
		return isIdentified || slices.ContainsFunc(markup.Values(whole, "url"), isURL)
	case weburl.IsAbsolute(text), strings.HasPrefix(text, "_:"):
		return weburl.IsHTTP(text)
	case v.Kind == item.URL:
		return text != ""
	case v.Visible:
		return strings.HasPrefix(text, "/")
	}
	return weburl.Plausible(text)
}

func hasTimeOfDay(v *item.Value) bool { return strings.Contains(v.Text, ":") }

func isPositive(v *item.Value) bool {
	number, ok := markup.Number(v.Text)
	return ok && number > 0
}

func isWhole(v *item.Value) bool {
	number, ok := markup.Number(v.Text)
	return ok && number >= 0 && number == math.Trunc(number)
}

func isUnspaced(v *item.Value) bool {
	return !strings.ContainsFunc(strings.TrimSpace(v.Text), unicode.IsSpace)
}

// lastsHalfMinute passes a length of 0, which sites write when they do not know it.
func lastsHalfMinute(v *item.Value) bool {
	length, err := lexical.ReadDuration(v.Text).Length()
	return err != nil || length == 0 || length >= 30*time.Second
}

// A relation is a test of values together. It returns the first that breaks it, or nil.
type relation func(values []*item.Value) *item.Value

var relations = map[string]relation{
	"distinct": firstRepeat,
	"equal":    func(values []*item.Value) *item.Value { return firstOther(values, identityOf) },
	"one-type": func(values []*item.Value) *item.Value { return firstOther(values, typeOf) },
}

func firstRepeat(values []*item.Value) *item.Value {
	seen := map[any]bool{}
	for _, v := range values {
		identity := identityOf(v)
		if seen[identity] {
			return v
		}
		seen[identity] = true
	}
	return nil
}

func firstOther(values []*item.Value, key func(*item.Value) any) *item.Value {
	if len(values) == 0 {
		return nil
	}
	first := key(values[0])
	for _, v := range values[1:] {
		if key(v) != first {
			return v
		}
	}
	return nil
}

// identityOf is equal for one item, and for the spellings of one text or one member of an enumeration.
func identityOf(v *item.Value) any {
	if v.Kind == item.Nested {
		return v.Item.Whole()
	}
	name, _ := markup.TermName(strings.TrimSpace(v.Text))
	return name
}

func typeOf(v *item.Value) any {
	if v.Item == nil {
		return nil
	}
	types := markup.Types(v.Item)
	if len(types) == 0 {
		return nil
	}
	return types[0]
}
