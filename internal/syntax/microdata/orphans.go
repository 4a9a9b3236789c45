package microdata

import (
	"github.com/itemgraph/itemgraph/internal/page"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/schemaorg"
)

// Orphans returns an item of the properties that no item owns in the page that was just read, or nil if it has none.
// Their names are taken for schema.org's. One with different values is left out, since each could be anything's.
func (r *Reader) Orphans() *item.Item {
	outside := r.elements[0].own
	if outside.from == outside.to {
		return nil
	}
	var grouper page.Grouper
	for _, i := range r.owned[outside.from:outside.to] {
		e := r.elements[i]
		if e.isItem || e.value != 0 { // which an itemref has given an owner
			continue
		}
		v := r.page.Values.New()
		r.readValue(&e, v)
		for _, name := range r.tokens.of(e.names) {
			grouper.Add(name.text, v)
			if !r.page.Spend(1, len(v.Text)) {
				return nil
			}
		}
	}
	orphans := r.page.Items.New()
	orphans.Syntax = item.Microdata
	orphans.Vocabulary = schemaorg.Namespace
	for _, property := range grouper.Take(&r.page.Memory) {
		if hasOneText(property.Values) {
			orphans.Properties = append(orphans.Properties, property)
		}
	}
	return orphans
}

func hasOneText(values []item.Value) bool {
	for i := range values {
		if values[i].Text != values[0].Text {
			return false
		}
	}
	return true
}
