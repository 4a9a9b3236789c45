package paths

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/itemgraph/itemgraph/internal/html/scan"
	"github.com/itemgraph/itemgraph/internal/text/tagnames"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/schemaorg"
)

// Clues are the types and meta tags of which a page needs one to give a table a row. Most pages have none, and the
// readers can see that before they build anything. The methods take untidy text, and may err towards yes.
type Clues struct {
	terms []*schemaorg.Term
	names []string // the last parts of the URLs of other types
	tags  []tagClue
}

type tagClue struct {
	scheme, root string
	values       []string // any will do if there are none
}

// AddType adds a type and its subtypes. It reports false for a family of meta tags, which has no clue.
func (c *Clues) AddType(url string) bool {
	if term := schemaorg.Parse(url, schemaorg.Type); term != nil {
		c.terms = append(c.terms, term)
		return true
	}
	c.names = append(c.names, lastName(url))
	return !slices.Contains([]string{item.OpenGraph, item.TwitterCard, item.DublinCore}, url)
}

// AddTag adds the meta tag that a path starts from, with one of these values. It reports false if there is no such tag.
func (c *Clues) AddTag(p Path, values []string) bool {
	if p.steps[0].kind != toScheme || p.steps[0].name == item.DublinCore { // whose tags can be links too
		return false
	}
	if isLabel := len(p.steps) == 2 && p.steps[1].name == "type"; !isLabel { // tidying respells others, such as prices
		values = nil
	}
	c.names = append(c.names, lastName(p.steps[0].name)) // since any syntax can give an item of the family's type
	c.tags = append(c.tags, tagClue{p.steps[0].name, p.steps[1].name, values})
	return true
}

// MayBeType reports whether a text may stand for one of the types, or list one, with any prefix or vocabulary.
func (c *Clues) MayBeType(written string) bool {
	isSeparator := func(r rune) bool { return unicode.IsSpace(r) || r == ',' }
	for part := range strings.FieldsFuncSeq(strings.ReplaceAll(written, "%20", " "), isSeparator) {
		if _, isOld := schemaorg.CutDataVocabulary(part); isOld { // tidying makes other items from those
			return true
		}
		name := lastName(part)
		term := schemaorg.Parse(part, schemaorg.Type)
		if term == nil {
			term = schemaorg.Parse(name, schemaorg.Type)
		}
		if c.hasTerm(term) || slices.Contains(c.names, name) {
			return true
		}
	}
	return false
}

func (c *Clues) hasTerm(term *schemaorg.Term) bool {
	isAbove := func(wanted *schemaorg.Term) bool { return Descends(term, wanted) }
	return term != nil && slices.ContainsFunc(c.terms, isAbove)
}

func lastName(url string) string {
	url = strings.TrimRight(url, "/#")
	return url[strings.LastIndexAny(url, "/#:")+1:]
}

// MayBeTag reports whether a meta tag may be one of them.
func (c *Clues) MayBeTag(name tagnames.Name, value []byte) bool {
	return slices.ContainsFunc(c.tags, func(tag tagClue) bool {
		return tag.scheme == name.Scheme && tag.root == name.Root && tag.mayHave(value)
	})
}

// mayHave is true of any value that tidying could change.
func (tag tagClue) mayHave(value []byte) bool {
	isPlain := func(c byte) bool { return scan.Lower(c)-'a' < 26 || c == '.' || c == ':' }
	isWanted := func(wanted string) bool { return strings.EqualFold(wanted, string(value)) }
	mayChange := slices.ContainsFunc(value, func(c byte) bool { return !isPlain(c) })
	return len(tag.values) == 0 || mayChange || slices.ContainsFunc(tag.values, isWanted)
}

// String names only the tags, since [Needs.Table] has the types already.
func (c *Clues) String() string {
	if c == nil {
		return "none"
	}
	return fmt.Sprint(c.tags)
}
