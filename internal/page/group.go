package page

import "github.com/itemgraph/itemgraph/item"

// A Grouper gathers values under their names, in order of first appearance. The zero value is ready, and reusable.
type Grouper struct {
	groups []group
	values []grouped
	places map[string]int // only once there are too many groups to search
}

type group struct {
	name  string
	span  item.Span
	count int
}

type grouped struct {
	group int
	value *item.Value
}

const maxSearched = 32

// Add notes a value, which must stay as it is until Take.
func (g *Grouper) Add(name string, v *item.Value) { g.AddAt(name, item.Span{}, v) }

// AddAt is Add for a name that is written apart from its value. A name's first place is kept.
func (g *Grouper) AddAt(name string, span item.Span, v *item.Value) {
	place := g.find(name)
	if place < 0 {
		place = len(g.groups)
		g.groups = append(g.groups, group{name: name, span: span})
		g.index()
	}
	g.groups[place].count++
	g.values = append(g.values, grouped{place, v})
}

func (g *Grouper) index() {
	if len(g.groups) <= maxSearched {
		return
	}
	if g.places == nil {
		g.places = map[string]int{}
	}
	for i := len(g.places); i < len(g.groups); i++ {
		g.places[g.groups[i].name] = i
	}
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
		properties[i] = item.Property{Name: group.name, Span: group.span, Values: memory.Values.Make(group.count)[:0]}
	}
	for _, v := range g.values {
		properties[v.group].Values = append(properties[v.group].Values, *v.value)
	}
	clear(g.groups)
	clear(g.values)
	*g = Grouper{groups: g.groups[:0], values: g.values[:0]}
	return properties
}
