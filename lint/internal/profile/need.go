package profile

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/itemgraph/itemgraph/item"
)

// A need is for a value at any of some paths. It is written as those paths, or as a table with these keys.
type need struct {
	path       field
	when       field    // it holds only if there is such a value
	unless     field    // it does not hold if there is one
	exceptLast bool     // the last element of a list may leave its link out
	count      int      // of values, if one is not enough
	form       form     // that a value must have
	shortest   int      // of text, in characters
	longest    int      // likewise
	all        relation // if set, no value is needed, but those that are there must have this relation
	called     string   // completes "the item has no …", where the path would not say it
	fix        string   // what to do, if that is not to add the property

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
	isNameless := len(n.names) == 0 && n.called == ""
	if !n.path.isSet() || isNameless {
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
	case "fix":
		n.fix = text
	case "form":
		n.form = forms[text]
		if n.form.fits == nil {
			return fmt.Errorf("unknown form %q", text)
		}
	case "all":
		n.all = relations[text]
		if n.all == nil {
			return fmt.Errorf("unknown relation %q", text)
		}
	default:
		return fmt.Errorf("unknown key %q", key)
	}
	return nil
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
