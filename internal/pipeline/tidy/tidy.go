// Package tidy makes items from many sites and syntaxes alike, by the schema.org vocabulary.
//
// To clean text is to remove its markup and spare white space. To respell a value is to give it its standard
// spelling, such as "1299.00" for "1.299,00 €". A value is respelled only where it has exactly one reading.
package tidy

import (
	"slices"

	"github.com/itemgraph/itemgraph/internal/page"
	"github.com/itemgraph/itemgraph/internal/page/arena"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/schemaorg"
)

// A Pass is reused from one page to the next, by one goroutine at a time.
type Pass struct {
	page     *page.Page
	finished map[*item.Item]bool // false while the items inside it are being tidied
	stack    []visit
	text     []byte
	details  arena.Slices[item.Detail]
}

type visit struct {
	item   *item.Item
	scope  scope // its owner's, or its own if it closes
	closes bool  // the items inside it are done
}

// Run tidies the document's items and its outline in place.
func (t *Pass) Run(p *page.Page) {
	t.page = p
	if t.finished == nil {
		t.finished = map[*item.Item]bool{}
	}
	if p.Doc.Outline != nil {
		t.stack = append(t.stack, visit{item: p.Doc.Outline})
	}
	for _, it := range slices.Backward(p.Doc.Items) {
		t.stack = append(t.stack, visit{item: it})
	}
	for len(t.stack) > 0 && p.Work(0) {
		next := t.pop()
		if next.closes {
			t.close(next.item, next.scope)
		} else if _, seen := t.finished[next.item]; !seen {
			t.open(next.item, next.scope)
		}
	}
	p.Doc.Items = slices.DeleteFunc(p.Doc.Items, hasNothing)
	t.release()
}

func (t *Pass) pop() visit {
	last := len(t.stack) - 1
	top := t.stack[last]
	t.stack[last] = visit{}
	t.stack = t.stack[:last]
	return top
}

// release drops the pass's hold on the page and its result.
func (t *Pass) release() {
	const manyItems = 512 // clearing a larger map would slow every later page
	if len(t.finished) > manyItems {
		t.finished = nil
	}
	clear(t.finished)
	clear(t.stack)
	*t = Pass{finished: t.finished, stack: t.stack[:0], text: t.text}
}

func (t *Pass) open(it *item.Item, inherited scope) {
	t.finished[it] = false
	own := tidyTypes(it, inherited)
	own.currency = currencyOf(it, inherited.currency)
	own.isMoney = inherited.isMoney || it.HasType(schemaorg.Namespace+"MonetaryAmount")
	t.stack = append(t.stack, visit{item: it, scope: own, closes: true})
	it.Properties = t.tidyProperties(it, it.Properties, own)
	it.Reverse = t.tidyProperties(it, it.Reverse, own)
}

func (t *Pass) close(it *item.Item, own scope) {
	it.Properties = t.withoutEmpty(it.Properties)
	it.Reverse = t.withoutEmpty(it.Reverse)
	if own.vocabulary == dataVocabulary {
		t.reshapeRatings(it)
	}
	t.finished[it] = true
}

func (t *Pass) tidyProperties(it *item.Item, properties []item.Property, own scope) []item.Property {
	renamed := false
	for i := range properties {
		p := &properties[i]
		name, term := own.property(p.Name)
		if name != p.Name {
			p.Name = name
			renamed = true
		}
		if term == nil {
			term = counterpart(it.Vocabulary, name)
		}
		for j := range p.Values {
			v := &p.Values[j]
			if v.Kind == item.Nested {
				t.stack = append(t.stack, visit{item: v.Item, scope: own})
			} else if t.page.Work(len(v.Text)) {
				t.tidyValue(v, slot{property: term, owner: it, scope: own})
			}
		}
	}
	if renamed {
		return mergeNamesakes(properties)
	}
	return properties
}
