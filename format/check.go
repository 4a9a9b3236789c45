package format

import (
	"errors"
	"fmt"
	"iter"

	"github.com/itemgraph/itemgraph/item"
)

// A checker finds what a hand-built document lacks of the model's promises, so that no encoder has to.
type checker struct {
	seen    map[*item.Item]struct{}
	pending []*item.Item
}

var errNilItem = errors.New("the document has a nil item")

func (c *checker) check(doc *item.Document) error {
	if doc == nil {
		return errors.New("the document is nil")
	}
	defer c.reset()
	c.pending = append(c.pending, doc.Items...)
	for _, loop := range doc.Loops {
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
	c.follow(it.Merged)
	for property := range allProperties(it) {
		if len(property.Values) == 0 {
			return fmt.Errorf("the document's property %.60q has no values", property.Name)
		}
		for i := range property.Values {
			if v := &property.Values[i]; v.Item != nil {
				c.follow(v.Item)
			} else if v.Kind == item.Nested {
				return fmt.Errorf("%w in the property %.60q", errNilItem, property.Name)
			}
		}
	}
	return nil
}

func (c *checker) follow(it *item.Item) {
	// Most pages are done before it is worth remembering items. Those met until then are checked once more at most.
	const few = 64
	if it == nil {
		return
	}
	if len(c.pending) > few {
		if _, seen := c.seen[it]; seen {
			return
		}
		if c.seen == nil {
			c.seen = map[*item.Item]struct{}{}
		}
		c.seen[it] = struct{}{}
	}
	c.pending = append(c.pending, it)
}

func (c *checker) reset() {
	clear(c.seen)
	clear(c.pending)
	c.pending = c.pending[:0]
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
