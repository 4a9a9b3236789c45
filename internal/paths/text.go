package paths

import (
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/text/lexical"
	"github.com/itemgraph/itemgraph/item"
)

// maxDepth covers steps in sections in a list, or a place's address's country, and ends a cycle of references.
const maxDepth = 3

// Texts returns what stands for values where only text will do. Package query has the rules.
func (w *Walker) Texts(values []item.Value) (texts []item.Value) {
	if !slices.ContainsFunc(values, func(v item.Value) bool { return v.Item != nil }) {
		return values
	}
	seen := map[*item.Item]bool{}
	for i := range values {
		texts = w.appendTexts(texts, &values[i], 0, seen)
	}
	return texts
}

func (w *Walker) appendTexts(texts []item.Value, v *item.Value, depth int, seen map[*item.Item]bool) []item.Value {
	it := v.Item.Whole()
	if it == nil || v.Kind == item.URL {
		return append(texts, *v)
	}
	if seen[it] || w.Err() != nil {
		return texts
	}
	seen[it] = true
	if members := w.membersOf(it, depth); members != nil && depth < maxDepth {
		w.Charge(len(members) * entryCost)
		for i := range members {
			texts = w.appendTexts(texts, &members[i], depth+1, seen)
		}
		return texts
	}
	if text := w.representative(it, 0); text.Text != "" {
		texts = append(texts, text)
	}
	return texts
}

// membersOf returns those of a list, or the steps of a recipe that is itself a member of a section of steps.
func (w *Walker) membersOf(it *item.Item, depth int) []item.Value {
	if members := w.Property(it, "itemListElement"); members != nil || depth == 0 {
		return members
	}
	return w.Property(it, "recipeInstructions")
}

// essentials are the properties that say most of an item, the most telling first.
var essentials = []string{"text", "name", "headline", "value", "price", "lowPrice", "ratingValue"}

// representative returns the one value that best stands for an item.
func (w *Walker) representative(it *item.Item, depth int) item.Value {
	if w.Charge(len(it.Types)*entryCost) && isMedia(it) {
		if url := w.firstText(it, depth, "contentUrl", "url"); url.Text != "" {
			return url
		}
	}
	if v := w.firstText(it, depth, essentials...); v.Text != "" {
		return v
	}
	for _, composed := range []func(*item.Item) item.Value{w.nameInParts, w.valueRange, w.postalAddress} {
		if v := composed(it); v.Text != "" {
			w.Charge(len(v.Text))
			return v
		}
	}
	if v := w.firstText(it, depth, "address", "item", "url"); v.Text != "" {
		return v
	}
	return w.ownText(it)
}

// firstText returns the text of the first of these properties that has any.
func (w *Walker) firstText(it *item.Item, depth int, names ...string) item.Value {
	for _, name := range names {
		v := w.Get(it, name)
		if inner := v.Item.Whole(); inner != nil && v.Kind != item.URL && depth < maxDepth {
			v = w.representative(inner, depth+1)
		}
		if v.Text != "" {
			return v
		}
	}
	return item.Value{}
}

func (w *Walker) ownText(it *item.Item) item.Value {
	var parts []string
	for _, p := range it.Properties {
		if !w.Charge(entryCost) {
			break
		}
		if len(p.Values) > 0 && p.Values[0].Item == nil && w.Charge(len(p.Values[0].Text)) {
			parts = append(parts, p.Values[0].Text)
		}
	}
	if text := joined(it, ", ", parts...); text.Text != "" {
		return text
	}
	return item.Value{Kind: item.URL, Text: it.ID, Span: it.Span}
}

func isMedia(it *item.Item) bool {
	return slices.ContainsFunc(it.Types, func(url string) bool { return strings.HasSuffix(url, "Object") })
}

func (w *Walker) nameInParts(it *item.Item) item.Value {
	return joined(it, " ", w.Get(it, "givenName").Text, w.Get(it, "additionalName").Text, w.Get(it, "familyName").Text)
}

func (w *Walker) valueRange(it *item.Item) item.Value {
	return joined(it, "-", w.Get(it, "minValue").Text, w.Get(it, "maxValue").Text)
}

// postalAddress joins the parts of an address from the smallest to the largest.
func (w *Walker) postalAddress(it *item.Item) item.Value {
	var parts []string
	for _, name := range []string{"streetAddress", "addressLocality", "addressRegion", "postalCode", "addressCountry"} {
		part := w.Get(it, name)
		if part.Item != nil {
			part = w.Get(part.Item.Whole(), "name")
		}
		if !slices.Contains(parts, part.Text) {
			parts = append(parts, part.Text)
		}
	}
	return joined(it, ", ", parts...)
}

// joined returns the parts that say something as one value, at the place of their item.
func joined(it *item.Item, separator string, parts ...string) item.Value {
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" || lexical.IsPlaceholder(part) })
	if len(parts) == 0 {
		return item.Value{}
	}
	return item.Value{Text: strings.Join(parts, separator), Span: it.Span}
}
