package query

import (
	"cmp"
	"slices"

	"github.com/itemgraph/itemgraph/internal/text/wording"
	"github.com/itemgraph/itemgraph/item"
)

// A Thing is the items that describe the same thing, in any syntaxes, the most trusted first.
type Thing []*item.Item

// Main returns the thing of one of these types that the walker's page is about. It returns nil if
// there is none, or if nothing tells it from others, as on a listing. Earlier types are preferred.
//
// It goes by mainEntity, an item's URL against the page's, its name against the page's titles, and its place
// among other items. The document should be tidy, and have its [item.Document.Outline].
//
// Some pages give each size or date of a thing as an item of its own, and single out none.
// The thing is then the first of them, and the others are its twins.
func (w *Walker) Main(types ...Type) (thing Thing, twins []*item.Item) {
	return w.MainWhere(func(*item.Item) bool { return true }, types...)
}

// MainWhere is [Walker.Main] among the items that pass a test.
func (w *Walker) MainWhere(passes func(*item.Item) bool, types ...Type) (thing Thing, twins []*item.Item) {
	if w.doc == nil {
		return nil, nil
	}
	candidates := slices.DeleteFunc(w.candidates(types), func(c *candidate) bool { return !passes(c.item) })
	if len(candidates) == 0 {
		return nil, nil
	}
	for _, c := range candidates {
		w.landmarks().weigh(c)
	}
	slices.SortStableFunc(candidates, func(a, b *candidate) int { return cmp.Compare(b.score(), a.score()) })
	best := candidates[0]
	joined, rivals := joinTo(best, candidates[1:])
	if !standsOut(joined, rivals) {
		return nil, nil
	}
	for _, rival := range rivals {
		if rival.name == best.name && rival.item.Syntax == best.item.Syntax && rival.score() == best.score() {
			twins = append(twins, rival.item)
		}
	}
	return thingOf(joined), twins
}

// MayBeMain reports whether an item's name or URL is that of the walker's page, or it has neither.
func (w *Walker) MayBeMain(it *item.Item) bool {
	if w.doc == nil {
		return false
	}
	c := &candidate{item: it, place: free, name: wording.Key(nameOf(it))}
	w.landmarks().weigh(c)
	return c.isVouchedFor() || c.name == "" && !c.elsewhere
}

// joinTo parts the other candidates into those that describe the same thing as the best, and the rest.
func joinTo(best *candidate, others []*candidate) (joined, rivals []*candidate) {
	prominent := map[item.Syntax]int{}
	nameless := map[item.Syntax]int{}
	for _, c := range append([]*candidate{best}, others...) {
		switch {
		case c.place == inPassing || c.elsewhere:
		case c.name == "":
			nameless[c.item.Syntax]++
		default:
			prominent[c.item.Syntax]++
		}
	}
	joined = []*candidate{best}
	for _, c := range others {
		alone := c.name == "" && nameless[c.item.Syntax] == 1 || c.name != "" && prominent[c.item.Syntax] == 1
		if len(joined) < maxCompared && describesSame(best, c, alone) {
			joined = append(joined, c)
		} else {
			rivals = append(rivals, c)
		}
	}
	return joined, rivals
}

// describesSame reports whether a candidate describes what the best one does.
// Alone says that its syntax has no other like it.
func describesSame(best, c *candidate, alone bool) bool {
	// Within one syntax, two codes or prices mean two variants. Across syntaxes they are the slips of two plug-ins.
	sameSyntax := c.item.Syntax == best.item.Syntax
	if sameSyntax && areVariants(best.item, c.item) {
		return false
	}
	switch {
	case c.name == best.name && c.name != "", sameCode(best.item, c.item):
		return true
	case c.place == inPassing || c.elsewhere:
		return false
	case c.name == "" || best.name == "":
		return alone
	case c.here && best.here && !sameSyntax:
		return true
	}
	// A name that only resembles the other could be an accessory's, so the page must bear it out too.
	return alone && c.named >= mostly && wording.Of(c.name).Likeness(wording.Of(best.name)) >= 0.5
}

var codes = []string{"sku", "gtin", "gtin8", "gtin12", "gtin13", "gtin14", "isbn"}

func sameCode(a, b *item.Item) bool {
	return slices.ContainsFunc(codes, func(name string) bool {
		return a.Get(name).Text != "" && a.Get(name).Text == b.Get(name).Text
	})
}

// areVariants reports whether two items of the same name are still two things.
func areVariants(a, b *item.Item) bool {
	differIn := func(name string) bool { return differ(a.Values(name), b.Values(name)) }
	if slices.ContainsFunc(codes, differIn) || slices.ContainsFunc([]string{"color", "size", "startDate"}, differIn) {
		return true
	}
	return slices.ContainsFunc([]string{"offers", "address", "location", "jobLocation"}, func(name string) bool {
		one := a.Get(name).Item.Whole()
		other := b.Get(name).Item.Whole()
		return one != nil && other != nil && Contradict(one, other)
	})
}

// standsOut reports whether the joined candidates are surely the main thing.
func standsOut(joined, rivals []*candidate) bool {
	best := joined[0]
	if slices.ContainsFunc(joined, (*candidate).isVouchedFor) {
		// A listing's title resembles many of its names equally. Variants have one name, and the first will do.
		tied := func(rival *candidate) bool { return rival.name != best.name && rival.score() >= best.score() }
		return best.likeness == 1 || best.here || !slices.ContainsFunc(rivals, tied)
	}
	isProminent := func(c *candidate) bool { return c.place != inPassing && !c.elsewhere }
	contends := func(rival *candidate) bool {
		return isProminent(rival) && rival.rank <= best.rank && (rival.name != best.name || best.name == "")
	}
	return isProminent(best) && !slices.ContainsFunc(rivals, contends)
}

// thingOf puts first what was written for programs, since visible text has more in it than its value.
func thingOf(joined []*candidate) Thing {
	slices.SortStableFunc(joined, func(a, b *candidate) int {
		return cmp.Or(cmp.Compare(a.rank, b.rank), cmp.Compare(visibility(a.item), visibility(b.item)))
	})
	thing := make(Thing, len(joined))
	for i, c := range joined {
		thing[i] = c.item
	}
	return thing
}

// visibility is 1 for an item with any value from visible text, and otherwise 0.
func visibility(it *item.Item) int {
	isVisible := func(p item.Property) bool { return len(p.Values) > 0 && p.Values[0].Visible }
	if slices.ContainsFunc(it.Properties, isVisible) {
		return 1
	}
	return 0
}

// Things returns every thing of these types in the walker's page, at any depth and in page order.
// Items are one thing if they share an identifier, or have the same name and are not variants of each other.
func (w *Walker) Things(types ...Type) []Thing {
	if w.doc == nil {
		return nil
	}
	var groups [][]*candidate
	byKey := map[string][]int{}
	for _, c := range w.candidates(types) {
		keys := c.keys()
		at := groupFor(c, groups, byKey[keys[0]], byKey[keys[1]])
		if at < 0 {
			at = len(groups)
			groups = append(groups, nil)
		}
		groups[at] = append(groups[at], c)
		for _, key := range keys {
			if key != "" && len(byKey[key]) < maxCompared && !slices.Contains(byKey[key], at) {
				byKey[key] = append(byKey[key], at)
			}
		}
	}
	things := make([]Thing, len(groups))
	for i, group := range groups {
		things[i] = thingOf(group)
	}
	return things
}

// keys returns the candidate's name with its code, and its name alone. Both are "" if it has no name.
func (c *candidate) keys() [2]string {
	if c.name == "" {
		return [2]string{}
	}
	return [2]string{c.name + "\x00" + c.item.Get("sku").Text, c.name}
}

// groupFor returns the first of some groups that a candidate belongs to, or -1.
func groupFor(c *candidate, groups [][]*candidate, sameCode, sameName []int) int {
	for _, at := range slices.Concat(sameCode, sameName) {
		isOther := func(member *candidate) bool {
			return areVariants(member.item, c.item) || differ(member.item.Values("url"), c.item.Values("url"))
		}
		if !slices.ContainsFunc(leading(groups[at]), isOther) {
			return at
		}
	}
	return -1
}
