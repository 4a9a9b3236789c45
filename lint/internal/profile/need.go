package profile

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/lint/internal/markup"
)

// A need is for a value at any of some paths. It is written as those paths, or as a table with these keys.
type need struct {
	path       paths
	when       paths  // it holds only if there is such a value
	unless     paths  // it does not hold if there is one
	exceptLast bool   // it does not hold for the last element of a list
	count      int    // of values, if one is not enough
	form       form   // that a value must have
	shortest   int    // of text, in characters
	longest    int    // likewise
	called     string // what the item has none of, where the path does not say it

	names []string // of the paths
}

func (n *need) UnmarshalTOML(data any) error {
	table, isTable := data.(map[string]any)
	if !isTable {
		table = map[string]any{"path": data}
	}
	for key, value := range table {
		if err := n.set(key, value); err != nil {
			return err
		}
	}
	n.names = n.path.names()
	if len(n.path) == 0 || len(n.names) == 0 && n.called == "" {
		return fmt.Errorf("the need %v has no property to name", data)
	}
	return nil
}

func (n *need) set(key string, value any) error {
	text, _ := value.(string)
	number, _ := value.(int64)
	switch key {
	case "path":
		return n.path.UnmarshalText([]byte(text))
	case "when":
		return n.when.UnmarshalText([]byte(text))
	case "unless":
		return n.unless.UnmarshalText([]byte(text))
	case "except-last":
		n.exceptLast = value == true
	case "count":
		n.count = int(number)
	case "shortest":
		n.shortest = int(number)
	case "longest":
		n.longest = int(number)
	case "called":
		n.called = text
	case "form":
		i := slices.IndexFunc(forms, func(f form) bool { return f.name == text })
		if i < 0 {
			return fmt.Errorf("unknown form %q", text)
		}
		n.form = forms[i]
	default:
		return fmt.Errorf("unknown key %q", key)
	}
	return nil
}

// A form is a test of a value.
type form struct {
	name   string
	fits   func(*item.Value) bool
	advice string
}

var forms = []form{
	{"url", hasURL, "give a URL, or an item that has one"},
	{"positive", isPositive, "give a number above zero"},
	{"zoned", func(v *item.Value) bool { return markup.HasZone(v.Text) }, "add the time and its offset from UTC"},
}

func hasURL(v *item.Value) bool {
	if v.Kind != item.Nested {
		return markup.MayBeURL(strings.TrimSpace(v.Text))
	}
	has := func(property string) bool {
		urls := markup.Values(v.Item, property)
		return len(urls) > 0 && urls[0].Text != ""
	}
	return v.Item.Whole().IRI != "" || has("url") || has("contentUrl")
}

func isPositive(v *item.Value) bool {
	number, ok := markup.Number(v.Text)
	return ok && number > 0
}

func (n *need) fits(v *item.Value) bool {
	if n.form.fits != nil && !n.form.fits(v) {
		return false
	}
	if n.longest == 0 || v.Item != nil {
		return true
	}
	length := utf8.RuneCountInString(strings.TrimSpace(v.Text))
	return n.shortest <= length && length <= n.longest
}
