package tidy

import (
	"slices"

	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/schemaorg"
)

// reshapeRatings covers the two places where data-vocabulary.org differs from schema.org in more than names.
// It gave an aggregate rating as a review, and that rating's value as an item of its own.
func (t *Pass) reshapeRatings(it *item.Item) {
	const aggregate = schemaorg.Namespace + "AggregateRating"
	for i := range it.Properties {
		p := &it.Properties[i]
		inner := p.Values[0].Item
		if len(p.Values) > 1 || inner == nil || !t.finished[inner] {
			continue
		}
		if p.Name == "review" && inner.HasType(aggregate) && it.Values("aggregateRating") == nil {
			p.Name = "aggregateRating"
		}
		if p.Name == "ratingValue" && inner.Values("ratingValue") != nil {
			it.Properties = mergeNamesakes(slices.Concat(it.Properties[:i], t.copyOf(inner), it.Properties[i+1:]))
			return
		}
	}
}

// copyOf copies an item's properties, since other items may share it.
func (t *Pass) copyOf(it *item.Item) []item.Property {
	var properties []item.Property
	for _, p := range it.Properties {
		if !t.page.Spend(len(p.Values), 0) {
			break
		}
		p.Values = t.page.Values.Clone(p.Values)
		properties = append(properties, p)
	}
	return properties
}
