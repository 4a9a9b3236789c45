package format

import (
	"errors"
	"fmt"
	"iter"

	"github.com/itemgraph/itemgraph/item"
)

// A checker finds what a hand-built document lacks of the model's promises, so that no encoder has to.
type checker struct {
	pending []*item.Item
	named   itemSet // by links, which often form cycles
	checked itemSet // since trust ran out
	trust   int     // how many more values may pass before items are remembered
}

// Nested items mostly form a tree, where remembering them is wasted. In any other shape, this bounds the repeats.
const firstTrust = 1 << 17

var errNilItem = errors.New("the document has a nil item")

func (c *checker) check(doc *item.Document) error {
	if doc == nil {
		return errors.New("the document is nil")
	}
	defer c.reset()
	c.trust = firstTrust
	c.pending = append(c.pending, doc.Items...)
	for _, loop := range doc.Loops {
		c.trust = 0
		for _, edge := range loop.Edges {
			c.pending = append(c.pending, edge.From, edge.To)
		}
	}
	for i := 0; i < len(c.pending); i++ {
		if err := c.checkItem(c.pending[i]); err != nil {
			return err
		}
	}
	return nil
}

func (c *checker) checkItem(it *item.Item) error {
	if it == nil {
		return errNilItem
	}
	if c.trust <= 0 && !c.checked.add(it) {
		return nil
	}
	c.follow(it.Merged)
	for property := range allProperties(it) {
		if len(property.Values) == 0 {
			return fmt.Errorf("the document's property %.60q has no values", property.Name)
		}
		c.trust -= len(property.Values)
		for i := range property.Values {
			switch v := &property.Values[i]; {
			case v.Kind != item.Nested:
				c.follow(v.Item)
			case v.Item == nil:
				return fmt.Errorf("%w in the property %.60q", errNilItem, property.Name)
			default:
				c.pending = append(c.pending, v.Item)
			}
		}
	}
	return nil
}

// follow adds the item that a link names, if there is one.
func (c *checker) follow(it *item.Item) {
	if it != nil && c.named.add(it) {
		c.pending = append(c.pending, it)
	}
}

func (c *checker) reset() {
	clear(c.named)
	clear(c.checked)
	clear(c.pending)
	c.pending = c.pending[:0]
}

type itemSet map[*item.Item]struct{}

// add reports whether the item is new to the set.
func (s *itemSet) add(it *item.Item) bool {
	if *s == nil {
		*s = itemSet{}
	}
	size := len(*s)
	(*s)[it] = struct{}{}
	return len(*s) > size
}

// allProperties yields an item's properties and then its reverse ones, each with whether it is reverse.
func allProperties(it *item.Item) iter.Seq2[*item.Property, bool] {
	return func(yield func(*item.Property, bool) bool) {
		for i := range it.Properties {
			if !yield(&it.Properties[i], false) {
				return
			}
		}
		for i := range it.Reverse {
			if !yield(&it.Reverse[i], true) {
				return
			}
		}
	}
}
