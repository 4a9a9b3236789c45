package pipeline

import (
	"github.com/itemgraph/itemgraph/internal/page"
	"github.com/itemgraph/itemgraph/item"
)

// dropCutValues removes the values that the end of a truncated page cut, since "12" may be the start of "1299".
// The page gave the readers no content for those elements, so their values are empty. JSON-LD needs none of this:
// its reader never takes a string or a number that runs to the end of the block.
func dropCutValues(p *page.Page) {
	if p.Tree.Cut == nil {
		return
	}
	for _, it := range p.Items.Made() {
		var kept []item.Property // new lists, since items may share the old ones
		for _, property := range it.Properties {
			property.Values = uncutValues(p, property.Values)
			if len(property.Values) > 0 {
				kept = append(kept, property)
			}
		}
		it.Properties = kept
	}
}

func uncutValues(p *page.Page, values []item.Value) (kept []item.Value) {
	lostHead := false
	for _, v := range values {
		isEmpty := v.Text == "" && v.Item == nil
		if isEmpty && p.IsCut(v.Span) {
			lostHead = lostHead || v.List == item.ListHead
			continue
		}
		if lostHead && v.List == item.ListTail {
			v.List = item.ListHead
		}
		lostHead = false
		kept = append(kept, v)
	}
	return kept
}
