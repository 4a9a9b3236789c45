package page

import (
	"github.com/itemgraph/itemgraph/internal/page/arena"
	"github.com/itemgraph/itemgraph/item"
)

// Memory is where the parts of one document come from.
type Memory struct {
	Strings    arena.Strings
	Items      Items
	Properties arena.Slices[item.Property]
	Values     arena.Slices[item.Value]
	Types      arena.Slices[string]
}

func (m *Memory) reset() {
	clear(m.Items.made)
	*m = Memory{Items: Items{made: m.Items.made[:0]}}
}

// Items makes items and remembers them, so that a pass can visit each once without walking the document.
type Items struct {
	arena arena.Slices[item.Item]
	made  []*item.Item
}

// Reserve prepares for exactly n items.
func (a *Items) Reserve(n int) { a.arena.Reserve(n) }

// New returns a zero item.
func (a *Items) New() *item.Item {
	it := a.arena.New()
	a.made = append(a.made, it)
	return it
}

// Made returns every item so far, whether or not the document leads to it.
func (a *Items) Made() []*item.Item { return a.made }
