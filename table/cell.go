package table

import (
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/subject"
	"github.com/itemgraph/itemgraph/item"
)

// A cell is the candidate that a column took. Its value is nil if there was none.
type cell struct {
	candidate
	agreeing    []candidate // it and the others with its value, for the columns that go with it
	whyNull     string
	isContested bool // another syntax says otherwise
	isInherited bool // from the row of its group
}

// A search fills one cell.
type search struct {
	*filler
	kind    *Kind
	column  *column
	subject *subject.Subject
	leaders []candidate // for the value that this cell belongs with, if there is one

	reading     candidate // the one that the column's reader is looking at
	whyNull     string
	isContested bool
}

func (f *filler) cells(k *Kind, s *subject.Subject) []cell {
	cells := make([]cell, len(k.columns))
	inherited := f.groupCells(k, s.Group)
	noLeader, one := new(cell), new(search)
	for i := range k.columns {
		c := &k.columns[i]
		leader := noLeader
		if c.with >= 0 {
			leader = &cells[c.with]
		}
		if !leader.isInherited {
			*one = search{filler: f, kind: k, column: c, subject: s, leaders: leader.agreeing}
			cells[i] = one.run()
		}
		// A variant's own price takes no currency from the price of its group.
		mayInherit := inherited != nil && (leader.value == nil || leader.isInherited)
		if cells[i].value == nil && mayInherit && inherited[i].value != nil {
			cells[i] = inherited[i]
			cells[i].isInherited = true
		}
	}
	return cells
}

func (f *filler) groupCells(k *Kind, group *subject.Subject) []cell {
	if group == nil {
		return nil
	}
	if f.groups == nil {
		f.groups = map[*subject.Subject][]cell{}
	}
	if f.groups[group] == nil {
		f.groups[group] = f.cells(k, group)
	}
	return f.groups[group]
}

// ways lead to a column's sources. The first that gives a value wins.
var ways = [...]func(*search) []source{
	(*search).inAddress,
	func(s *search) []source { return s.fromSamePlace(s.fromPaths()) },
	func(s *search) []source { return s.gather(s.column.otherwise, s.subject) },
	(*search).sum,
	func(s *search) []source { return s.fromSamePlace(s.gather(s.column.fallback, s.subject.Fallback)) },
}

func (s *search) run() cell {
	if s.column.reader.fromLeader != nil {
		if c, isSure := s.column.reader.fromLeader(s); isSure {
			return cell{candidate: c}
		}
	}
	for _, way := range ways {
		sources := way(s)
		if len(sources) == 0 {
			continue
		}
		if best := s.choose(sources); best.value != nil {
			return cell{candidate: best, agreeing: s.agreeing(best, sources), isContested: s.isContested}
		}
	}
	if s.column.reader.fromLeader != nil {
		if c, _ := s.column.reader.fromLeader(s); c.value != nil {
			return cell{candidate: c}
		}
	}
	return cell{whyNull: s.whyNull}
}

func (s *search) choose(sources []source) candidate {
	choose := s.column.reader.choose
	if choose == nil {
		choose = func(_ *search, sources []source) candidate { return sources[0][0] }
	}
	if s.column.join == "" || s.column.reader.joinsItself {
		return choose(s, sources)
	}
	var texts []string
	for _, c := range sources[0] {
		if text, ok := choose(s, []source{{c}}).value.(string); ok {
			texts = append(texts, text)
		}
	}
	return sources[0][0].with(joined(texts, s.column.join))
}

func joined(texts []string, separator string) any {
	if len(texts) == 0 {
		return nil
	}
	return strings.Join(distinct(texts), separator)
}

func (s *search) agreeing(best candidate, sources []source) []candidate {
	const most = 8
	if !s.column.leads {
		return nil
	}
	found := []candidate{best}
	for _, source := range sources {
		for _, c := range source {
			if len(found) < most && c.value == best.value {
				found = append(found, c)
			}
		}
	}
	return found
}

// fromPaths returns the sources of a column's from, with the fallback's among them if it has a place there.
func (s *search) fromPaths() []source {
	c := s.column
	if s.subject.Fallback == nil || c.fallbackAt < 0 {
		return s.gather(c.from, s.subject)
	}
	return slices.Concat(
		s.gather(c.from[:c.fallbackAt], s.subject),
		s.gather(c.fallback, s.subject.Fallback),
		s.gather(c.from[c.fallbackAt:], s.subject),
	)
}

// fromSamePlace keeps the candidates that are on the way to the leading value, the nearest first.
// So a price takes the currency of its own price specification or offer, and never that of another.
func (s *search) fromSamePlace(sources []source) []source {
	if len(s.leaders) == 0 || len(sources) == 0 || s.leaders[0].path.Selection() != nil { // which is in no item
		return sources
	}
	for _, leader := range s.leaders {
		if kept := s.nearestTo(leader, sources); len(kept) > 0 {
			return kept
		}
	}
	s.refuse(&sources[0][0], "is not from the same place as "+s.kind.columns[s.column.with].Name)
	return nil
}

func (s *search) nearestTo(leader candidate, sources []source) []source {
	for depth, place := range slices.Backward(leader.Trail) {
		if kept := keep(sources, func(c *candidate) bool { return c.owner() == place }); len(kept) > 0 {
			return kept
		}
		// What lies inside an offer, as its seller does, goes with it. What lies inside a product may be another offer.
		isOnlyPart := depth > 0 || s.page.Is(place, "Offer")
		if !isOnlyPart || s.walker.Property(place, "offers") != nil {
			continue
		}
		if kept := keep(sources, func(c *candidate) bool { return slices.Contains(c.Trail, place) }); len(kept) > 0 {
			return kept
		}
	}
	return nil
}

// sum adds up the first value of each of the column's parts, if it has them all.
func (s *search) sum() []source {
	var total candidate
	for _, part := range s.column.sum {
		sources := s.gather(part.Paths(), s.subject)
		if len(sources) == 0 {
			return nil
		}
		if total.value == nil {
			total = sources[0][0]
			total.path = total.path.Renamed(strings.Join(s.column.sumNames(), " + "))
		} else {
			total.value = total.value.(float64) + sources[0][0].value.(float64)
		}
	}
	if total.value == nil {
		return nil
	}
	return []source{{total}}
}

// inAddress keeps the values of the column's in_address that the page's address has, and not in a longer number.
func (s *search) inAddress() []source {
	const shortest = 4 // a shorter code is there by chance too often
	if len(s.column.inAddress) == 0 || !s.subject.IsMain {
		return nil
	}
	address := s.doc.Address
	if address == "" {
		address = s.doc.Outline.Get(item.PageCanonical).Text
	}
	return keep(s.gather(s.column.inAddress, s.subject), func(c *candidate) bool {
		before, after, found := strings.Cut(strings.ToLower(address), strings.ToLower(c.text()))
		isWhole := strings.TrimRight(before, digits) == before && strings.TrimLeft(after, digits) == after
		return found && isWhole && len(c.text()) >= shortest && strings.ContainsAny(c.text(), digits)
	})
}

const digits = "0123456789"
