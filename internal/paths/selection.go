package paths

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/html/selector"
)

const selectionPrefix = "css("

// A Selection is a path such as css(#buy)@data-sku. The pipeline puts its values in the outline, under its Name.
type Selection struct {
	Name      string
	Selector  *selector.Selector
	Attribute string   // in lower case; "" takes the element's text
	JSON      []string // the keys that lead into that text, if it is to be read as JSON
	AsPrice   bool     // the text is read as a reader takes a price
}

func parseSelection(text string) (*Selection, error) {
	s := &Selection{Name: text}
	written, rest, isClosed := selector.Cut(text[len(selectionPrefix):])
	if !isClosed {
		return s, errors.New("has a css( that is not closed")
	}
	var err error
	s.Selector, err = selector.Parse(written)
	if err != nil {
		return s, fmt.Errorf("has a selector that cannot be used: %w", err)
	}
	rest, keys, isJSON := strings.Cut(rest, ".json(")
	attribute, hasAttribute := strings.CutPrefix(rest, "@")
	s.Attribute = strings.ToLower(attribute)
	if hasAttribute == (attribute == "") || strings.ContainsAny(attribute, " ()") {
		return s, fmt.Errorf("has %.40q after its selector, where only @attribute and .json(a.b) may be", rest)
	}
	if !isJSON {
		return s, nil
	}
	keys, isClosed = strings.CutSuffix(keys, ")")
	s.JSON = strings.Split(keys, ".")
	if !isClosed || slices.Contains(s.JSON, "") || strings.ContainsAny(keys, "[]") {
		return s, errors.New("needs keys between dots in json(), as in json(items.0.price), with # for all of an array")
	}
	return s, nil
}

func selecting(s *Selection) steps {
	return steps{{kind: toOutline}, {kind: exactName, name: s.Name, selection: s}}
}

// Selection returns what the path selects, or nil if it does not start with css().
func (p Path) Selection() *Selection { return p.steps[len(p.steps)-1].selection }

// AsPrice returns the path for a column of money. A selection then leaves out what is struck out, and marks cents.
func (p Path) AsPrice() Path {
	if p.Selection() == nil {
		return p
	}
	priced := *p.Selection()
	priced.Name += " as a price"
	priced.AsPrice = true
	return Path{p.text, selecting(&priced)}
}
