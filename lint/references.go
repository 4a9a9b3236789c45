package lint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/syntax/microdata"
	"github.com/itemgraph/itemgraph/item"
)

// The rules about itemref.

var redundancies = map[microdata.RefFaultKind]string{
	microdata.RefRepeated: "itemref lists %s twice",
	microdata.RefSelf:     "itemref names %s, the item's own id",
	microdata.RefCovered:  "itemref names %s, which the item reaches anyway",
	microdata.RefAround:   "itemref names %s, which holds the item itself",
}

func (c *checker) checkReferences() {
	// An id that closes a loop is that loop's fault. Only so many edges are listed, so a long loop counts as a whole.
	inLoop := map[int32]bool{}
	longLoop := false
	for _, loop := range c.doc.Loops {
		for _, edge := range loop.Edges {
			inLoop[edge.From.Span.Offset] = true
		}
		longLoop = longLoop || loop.More
		c.reportLoop(loop)
	}
	for fault := range c.microdata.RefFaults() {
		span := c.span(fault.Node)
		switch {
		case !c.page.Work(0):
			return
		case fault.Kind == microdata.RefMissing:
			c.add(itemrefMissing, span, fault.ID, func() words {
				return words{
					fmt.Sprintf("itemref names %s, but no element has that id", quote(fault.ID)),
					"the item lacks the properties that were meant",
					"correct the id, or remove it from itemref",
				}
			})
		case fault.Kind == microdata.RefAround && (inLoop[span.Offset] || longLoop): // the loop has the message
		default:
			c.add(itemrefRedundant, span, fault.ID, func() words {
				w := words{
					fmt.Sprintf(redundancies[fault.Kind], quote(fault.ID)),
					"the standard calls this an error, and some readers repeat or drop values",
					"remove it from itemref",
				}
				if fault.Kind == microdata.RefAround {
					w.fix = "name the properties themselves, or move the item out"
				}
				return w
			})
		}
	}
}

func (c *checker) reportLoop(loop item.Loop) {
	var names []string
	for _, edge := range loop.Edges {
		names = append(names, edge.Name)
	}
	slices.Sort(names)
	c.add(itemrefLoop, loop.Edges[0].From.Span, strings.Join(slices.Compact(names), " "), func() words {
		const maxListed = 8
		var pruned []string
		for _, edge := range loop.Edges[:min(len(loop.Edges), maxListed)] {
			pruned = append(pruned, fmt.Sprintf("%s of the item at %v", quote(edge.Name), edge.From.Span))
		}
		if len(loop.Edges) > maxListed {
			pruned = append(pruned, "more")
		}
		return words{
			fmt.Sprintf("%d items contain each other: %s", loop.Items, loopPath(loop)),
			"pruning drops " + strings.Join(pruned, " and ") + "; other readers may fail on the page",
			"remove one itemref, and link back with itemid and a <link> instead",
		}
	})
}

// loopPath follows edges from the first item until one is met again.
func loopPath(loop item.Loop) string {
	const maxSteps = 8
	visited := []*item.Item{loop.Edges[0].From}
	path := visited[0].Span.String()
	for range maxSteps {
		i := slices.IndexFunc(loop.Edges, func(e item.Edge) bool { return e.From == visited[len(visited)-1] })
		if i < 0 {
			break
		}
		edge := loop.Edges[i]
		path += fmt.Sprintf(" -%s-> %v", quote(edge.Name), edge.To.Span)
		if slices.Contains(visited, edge.To) {
			return path
		}
		visited = append(visited, edge.To)
	}
	return path + " …"
}
