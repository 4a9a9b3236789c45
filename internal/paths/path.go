package paths

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/schemaorg"
)

// A Path leads from an item, or from the page, to some values.
type Path struct {
	text  string
	steps steps
}

type steps []step

type step struct {
	kind      stepKind
	name      string
	current   string     // the name of its successor in schema.org, if it has one
	filter    *filter    // which of its values the step keeps, or nil for all
	selection *Selection // what the outline must hold under the name
}

type stepKind uint8

const (
	looseName stepKind = iota // in any letter case, or as the end of a URL
	exactName
	identifier
	types
	itself  // "@this", to which a filter applies
	inverse // "^name", to the items that have this one as a value of the property

	// These start from the page.
	toScheme // to its item of the type in name, such as Open Graph's
	toOutline
	toAddress
	toBreadcrumbs
)

func (s *step) startsFromPage() bool { return s.kind >= toScheme }

func (s step) isOnlyForVisit() bool {
	testsValues := s.filter != nil && (s.filter.word != "" || s.filter.without != nil || s.filter.notOf != nil)
	return s.kind == itself || s.kind == inverse || testsValues
}

// String returns the path as it was written.
func (p Path) String() string { return p.text }

// Renamed returns the path under another text, for a value that was made from what it finds.
func (p Path) Renamed(text string) Path { return Path{text, p.steps} }

// Field returns a field of this path alone.
func (p Path) Field() Field { return Field{text: p.text, name: p.text, paths: []Path{p}} }

// OnPage reports whether the path starts from the page, whatever item it is given.
func (p Path) OnPage() bool { return p.steps[0].startsFromPage() }

// StartsLike reports whether two paths have the same first step.
func (p Path) StartsLike(other Path) bool {
	return p.steps[0].kind == other.steps[0].kind && p.steps[0].name == other.steps[0].name
}

// Properties returns the names of the path's steps, and reports whether they all lead into an item.
// They do in "offers[Offer].price", and do not in "^review.name". The step "@this" has no name.
func (p Path) Properties() (names []string, leadInwards bool) {
	leadInwards = true
	for _, s := range p.steps {
		leadInwards = leadInwards && s.kind != inverse
		if s.kind != itself {
			names = append(names, s.name)
		}
	}
	return names, leadInwards
}

// parseSteps's error completes a sentence that starts with the field.
func parseSteps(text string) (steps, error) {
	parsed, rest, err := cutPageSteps(text)
	if err != nil {
		return nil, err
	}
	for more := len(parsed) == 0 || rest != ""; more; {
		var written string
		written, rest, more = cutOutsideBrackets(rest, '.')
		s, err := parseStep(written)
		if err != nil {
			return nil, err
		}
		if more && (s.kind == identifier || s.kind == types) {
			return nil, fmt.Errorf("goes on after %s, which must be the last step", written)
		}
		parsed = append(parsed, s)
	}
	return parsed, nil
}

func parseStep(written string) (step, error) {
	switch {
	case written == "" || written == "<>":
		return step{}, errors.New("has an empty step")
	case written == "@id":
		return step{kind: identifier, name: written}, nil
	case written == "@type":
		return step{kind: types, name: written}, nil
	case written[0] == '<' && strings.IndexByte(written, '>') == len(written)-1:
		return step{kind: exactName, name: written[1 : len(written)-1]}, nil
	}
	name, filter := cutFilter(written)
	if name == "@this" {
		return step{kind: itself, filter: filter}, nil
	}
	s := step{kind: looseName, name: name, filter: filter}
	if property, isInverse := strings.CutPrefix(name, "^"); isInverse && property != "" {
		s.kind = inverse
		s.name = property
	}
	if term := schemaorg.Find(name, schemaorg.Property); term != nil && term.Successor != nil {
		s.current = term.Current().Name
	}
	return s, checkName(s.name)
}

// checkName refuses what other query languages give a meaning, as in offers[0] or offers/price.
func checkName(name string) error {
	for _, r := range name {
		if !unicode.In(r, unicode.Letter, unicode.Mark, unicode.Digit) && !strings.ContainsRune("_-:", r) {
			return fmt.Errorf("has %q in a step; join names with dots, and put any other name in <angle brackets>", r)
		}
	}
	return nil
}

// matches reports whether a loose step stands for a property.
func (s *step) matches(property string) bool {
	if len(property) < len(s.name) && len(property) != len(s.current) {
		return false
	}
	short := shortName(property)
	isSuccessor := short != "" && short == s.current
	return isSuccessor || strings.EqualFold(short, s.name)
}

func shortName(property string) string { return property[strings.LastIndexAny(property, "/#")+1:] }

// IsA is the function [IsA], and counts the work on an item with very many types.
func (w *Walker) IsA(it *item.Item, wanted *schemaorg.Term) bool {
	return it != nil && w.Charge(len(it.Types)*entryCost) && IsA(it, wanted)
}

// IsA reports whether an item has a type of schema.org or a subtype, however it spells that. The item may be nil.
func IsA(it *item.Item, wanted *schemaorg.Term) bool {
	return it != nil && slices.ContainsFunc(it.Types, func(written string) bool {
		return Descends(schemaorg.Parse(written, schemaorg.Type), wanted)
	})
}

// Descends reports whether a type, which may be nil, is another or a subtype, as written or by their successors.
func Descends(found, wanted *schemaorg.Term) bool {
	hasSuccessor := found.Current() != found || wanted.Current() != wanted
	return found.IsA(wanted) || (hasSuccessor && found.Current().IsA(wanted.Current()))
}
