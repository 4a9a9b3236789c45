package paths

import (
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/schemaorg"
)

// A filter is the brackets after a step's name. The step keeps the values that pass them all.
//
//	location[Place]                   items of a type of schema.org
//	availability[=InStock]            a word, or the member of an enumeration with that name
//	priceSpecification[!priceType]    values without a property of schema.org
//	offers[!Demand]                   values that are not of a type
type filter struct {
	ofType  *schemaorg.Term
	notOf   *schemaorg.Term
	word    string
	without []string
}

// cutFilter parts a step from its brackets. It leaves a step whole if they hold anything else, as in "offers[0]".
func cutFilter(written string) (name string, _ *filter) {
	name, brackets, _ := strings.Cut(written, "[")
	brackets, isClosed := strings.CutSuffix(brackets, "]")
	if !isClosed || name == "" {
		return written, nil
	}
	f := new(filter)
	for test := range strings.SplitSeq(brackets, "][") {
		if !f.add(test) {
			return written, nil
		}
	}
	return name, f
}

// add reports whether the text in one pair of brackets is a test that the filter can still take.
func (f *filter) add(test string) bool {
	if word, isWord := strings.CutPrefix(test, "="); isWord && f.word == "" {
		f.word = word
		return word != ""
	}
	if name, isNegated := strings.CutPrefix(test, "!"); isNegated && f.notOf == nil {
		if term := schemaorg.Lookup(name); term != nil && term.Kind == schemaorg.Type {
			f.notOf = term
			return true
		}
	}
	if property, isAbsence := strings.CutPrefix(test, "!"); isAbsence {
		f.without = append(f.without, property)
		return schemaorg.Find(property, schemaorg.Property) != nil
	}
	isFirstType := f.ofType == nil
	f.ofType = schemaorg.Find(test, schemaorg.Type)
	return isFirstType && f.ofType != nil
}

// passes is true of any value if the filter is nil.
func (w *Walker) passes(v *item.Value, f *filter) bool {
	if f == nil {
		return true
	}
	it := v.Item.Whole()
	has := func(property string) bool { return it != nil && w.schemaProperty(it, property) != nil }
	hasType := f.ofType == nil || w.IsA(it, f.ofType)
	isExcluded := f.notOf != nil && w.IsA(it, f.notOf)
	isWord := f.word == "" || IsSchemaName(strings.TrimSpace(v.Text), f.word)
	return hasType && !isExcluded && isWord && !slices.ContainsFunc(f.without, has)
}
