package subject

import (
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/text/wording"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/schemaorg"
)

// A Comparer says whether items may be one thing. A shared identifier, code or name joins two items
// only if nothing contradicts it. Each item is read once, so a comparison takes a bounded time.
//
// The zero Comparer is ready to use.
type Comparer struct {
	described map[*item.Item]*description
}

func (c *Comparer) describe(it *item.Item) *description {
	d := c.described[it]
	if d != nil {
		return d
	}
	if c.described == nil {
		c.described = map[*item.Item]*description{}
	}
	d = describe(it)
	c.described[it] = d
	return d
}

// Contradict reports whether two items cannot describe the same thing: they are of unrelated types,
// or differ in something that a thing has only one of, such as a name, a URL, a code or a start date.
func (c *Comparer) Contradict(a, b *item.Item) bool {
	return a != b && (!typesAgree(a, b) || c.differ(c.describe(a), c.describe(b)))
}

func (c *Comparer) differ(a, b *description) bool {
	return a.differsInFact(b) || c.haveOtherNames(a, b) || a.url.leadsElsewhere(&b.url)
}

// differsInFact leaves out names, for which there is a milder rule.
func (d *description) differsInFact(other *description) bool {
	for i := range d.facts {
		own := &d.facts[i]
		if theirs := other.fact(own.property); own.kind != nameFact && theirs != nil && !own.agrees(theirs) {
			return true
		}
	}
	return false
}

// haveOtherNames reports whether two items are called differently. One name may add words to the other, as
// "Finch Pipes Ltd" does, where a code, a URL or a street says that they are one. "Teapot lid" needs as much.
func (c *Comparer) haveOtherNames(a, b *description) bool {
	bothHave := func(f fact) bool { return f.kind == nameFact && b.fact(f.property) != nil }
	if !slices.ContainsFunc(a.facts, bothHave) || haveCommon(a.names, b.names) {
		return false
	}
	sharesURL := a.url.names(&b.url) && b.url.names(&a.url)
	sharesStreet := c.street(a) != "" && c.street(a) == c.street(b)
	isVouchedFor := sharesURL || sharesStreet || a.sharesCode(b)
	return !isVouchedFor || !a.nameExtends(b)
}

func (d *description) sharesCode(other *description) bool {
	return slices.ContainsFunc(d.facts, func(own fact) bool {
		theirs := other.fact(own.property)
		return own.kind == codeFact && theirs != nil && own.agrees(theirs)
	})
}

// nameExtends reports whether the name of either has all the words of the other's. Both must have one.
func (d *description) nameExtends(other *description) bool {
	one := wording.Of(d.names[0])
	another := wording.Of(other.names[0])
	return one.ShareIn(another) == 1 || another.ShareIn(one) == 1
}

// street returns that of an item's address, or "".
func (c *Comparer) street(d *description) string {
	if address := d.part("address"); address != nil {
		return c.describe(address).street
	}
	return d.street
}

func (d *description) part(property string) *item.Item {
	if d.parts == nil {
		return nil
	}
	return d.parts[slices.Index(partProperties, property)]
}

// areVariants reports whether two items of one syntax have different offers or places, as two sizes or two branches
// have. Across syntaxes that is only two plug-ins that disagree.
func (c *Comparer) areVariants(a, b *description) bool {
	differIn := func(property string) bool { return c.differInPart(a, b, property) }
	return a.item.Syntax == b.item.Syntax && slices.ContainsFunc(partProperties, differIn)
}

func (c *Comparer) differInPart(a, b *description, property string) bool {
	one := a.part(property)
	other := b.part(property)
	return one != nil && other != nil && c.Contradict(one, other)
}

func typesAgree(a, b *item.Item) bool {
	withoutScheme := func(url string) string { return strings.TrimPrefix(strings.TrimPrefix(url, "http:"), "https:") }
	for _, one := range leading(a.Types) {
		for _, other := range leading(b.Types) {
			x := schemaorg.Parse(one, schemaorg.Type)
			y := schemaorg.Parse(other, schemaorg.Type)
			areRelated := x != nil && y != nil && (x.IsA(y) || y.IsA(x))
			if areRelated || withoutScheme(one) == withoutScheme(other) {
				return true
			}
		}
	}
	return len(a.Types) == 0 || len(b.Types) == 0
}

// HasOneOwner reports whether the value of a property belongs to one thing only. Two products may share a brand,
// but an "#offer" that is written under each of them is two offers.
func HasOneOwner(property string) bool {
	switch property {
	case "offers", "priceSpecification", "aggregateRating", "review", "reviewRating", "baseSalary", "nutrition":
		return true
	}
	return false
}
