package query

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/itemgraph/itemgraph/internal/html/scan"
	"github.com/itemgraph/itemgraph/internal/text/tagnames"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/schemaorg"
)

// A path is the steps from an item to some values.
type path []step

type step struct {
	kind    stepKind
	name    string
	current string // the name of its successor in schema.org, if it has one
}

type stepKind uint8

const (
	looseName stepKind = iota // in any letter case, or as the end of a URL
	exactName
	identifier
	types
	toScheme  // to the page's item of the type in name, such as Open Graph's
	toOutline // to the page's outline
)

// leavesItem reports whether a step goes to the page's own tags, wherever it starts.
func (s *step) leavesItem() bool { return s.kind == toScheme || s.kind == toOutline }

var outlineNames = []string{item.PageTitle, item.PageHeading, item.PageCanonical, item.PageLanguage}

// parsePath's error completes a sentence that starts with the field.
func parsePath(text string) (path, error) {
	p, rest, err := cutTag(text)
	if err != nil {
		return nil, err
	}
	for more := len(p) == 0 || rest != ""; more; {
		var written string
		written, rest, more = cutOutsideBrackets(rest, '.')
		s, err := parseStep(written)
		if err != nil {
			return nil, err
		}
		if more && (s.kind == identifier || s.kind == types) {
			return nil, fmt.Errorf("goes on after %s, which must be the last step", written)
		}
		p = append(p, s)
	}
	return p, nil
}

// cutTag reads the name of one of the page's tags from the start of a path, if it has one.
func cutTag(text string) (_ path, rest string, _ error) {
	switch {
	case scan.HasPrefixFold(text, item.PageMetaPrefix) && len(text) > len(item.PageMetaPrefix):
		return path{{kind: toOutline}, {kind: exactName, name: strings.ToLower(text)}}, "", nil
	case slices.Contains(outlineNames, text):
		return path{{kind: toOutline}, {kind: exactName, name: text}}, "", nil
	case strings.HasPrefix(text, "page:"):
		return nil, "", fmt.Errorf("names no part of a page: use %s", strings.Join(outlineNames, ", "))
	}
	name, isTag := tagnames.Parse(text)
	if !isTag {
		return nil, text, nil
	}
	if name.Scheme != item.DublinCore { // whose names have dots of their own
		text, rest, _ = strings.Cut(text, ".")
		name, _ = tagnames.Parse(text)
	}
	if err := checkName(strings.ReplaceAll(text, ".", ":")); err != nil {
		return nil, "", err
	}
	p := path{{kind: toScheme, name: name.Scheme}, {kind: exactName, name: name.Root}}
	if name.Part != "" {
		p = append(p, step{kind: exactName, name: name.Part})
	}
	return p, rest, nil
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
	if err := checkName(written); err != nil {
		return step{}, err
	}
	s := step{kind: looseName, name: written}
	if term := schemaorg.Find(written, schemaorg.Property); term != nil && term.Successor != nil {
		s.current = term.Current().Name
	}
	return s, nil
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
	short := property[strings.LastIndexAny(property, "/#")+1:]
	return strings.EqualFold(short, s.name) || short == s.current && short != ""
}
