// Package numbering lays a graph of items out flat, for output that links them by number.
package numbering

import "github.com/itemgraph/itemgraph/item"

// Items numbers items from 0, in the order in which they are met. The zero value is ready to use.
//
// A loop over List that numbers the items inside each one visits every item once, cycles or not.
type Items struct {
	List    []*item.Item // by number
	numbers map[*item.Item]int
}

// Number returns an item's number, and adds the item to the list if it is new.
func (n *Items) Number(it *item.Item) int {
	if number, known := n.numbers[it]; known {
		return number
	}
	if n.numbers == nil {
		n.numbers = map[*item.Item]int{}
	}
	number := len(n.List)
	n.numbers[it] = number
	n.List = append(n.List, it)
	return number
}
