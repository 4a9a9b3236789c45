package page

import (
	"slices"

	"github.com/itemgraph/itemgraph/item"
)

// A Grouper gathers values under their names, in order of first appearance. The zero value is ready, and reusable.
type Grouper struct {
	groups []group
	values []grouped
	places map[string]int // only once there are too many groups to search
}

type group struct {
	name  string
	count int
}

type grouped struct {
	group int
	value *item.Value
}

const maxSearched = 32

// Add notes a value, which must stay as it is until Take.
func (g *Grouper) Add(name string, v *item.Value) {
	place := g.find(name)
	if place < 0 {
		place, g.groups = len(g.groups), append(g.groups, group{name: name})
		if len(g.groups) > maxSearched && g.places == nil {
			g.places = map[string]int{}
		}
		for i := len(g.places); g.places != nil && i < len(g.groups); i++ {
			g.places[g.groups[i].name] = i
		}
	}
	g.groups[place].count++
	g.values = append(g.values, grouped{place, v})
}

func (g *Grouper) find(name string) int {
	if g.places != nil {
		if place, ok := g.places[name]; ok {
			return place
		}
		return -1
	}
	place := len(g.groups) - 1
	for place >= 0 && g.groups[place].name != name {
		place--
	}
	return place
}

// Take returns the properties, and empties the grouper.
func (g *Grouper) Take(memory *Memory) []item.Property {
	properties := memory.Properties.Make(len(g.groups))
	for i, group := range g.groups {
		properties[i] = item.Property{Name: group.name, Values: memory.Values.Make(group.count)[:0]}
	}
	for _, v := range g.values {
		properties[v.group].Values = append(properties[v.group].Values, *v.value)
	}
	clear(g.groups)
	clear(g.values)
	g.groups, g.values, g.places = g.groups[:0], g.values[:0], nil
	return properties
}

// Distinct removes the repeats from a list of types, in place.
func Distinct(types []string) []string {
	seen := map[string]bool{}
	return slices.DeleteFunc(types, func(s string) (repeat bool) {
		repeat, seen[s] = seen[s], true
		return repeat
	})
}
