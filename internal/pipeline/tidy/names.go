package tidy

import (
	"cmp"
	"strings"

	"github.com/itemgraph/itemgraph/internal/page"
	"github.com/itemgraph/itemgraph/internal/text/weburl"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/schemaorg"
)

// A scope says what the short names of an item's properties mean.
type scope struct {
	vocabulary vocabulary
	itemType   *schemaorg.Term // the first that is known, or nil
	currency   string          // of its prices, or ""
	isMoney    bool            // it is a MonetaryAmount, or the quantity in one
}

type vocabulary uint8

const (
	otherVocabulary vocabulary = iota
	schemaVocabulary
	dataVocabulary // data-vocabulary.org
)

// tidyTypes respells an item's vocabulary and types, and returns its scope.
func tidyTypes(it *item.Item, inherited scope) scope {
	own := scope{vocabulary: inherited.vocabulary}
	decided := it.Vocabulary != ""
	if decided {
		own.vocabulary = vocabularyOf(it.Vocabulary)
		if own.vocabulary != otherVocabulary {
			it.Vocabulary = schemaorg.Namespace
		}
	}
	it.Types = withListsParted(it.Types)
	changed := false
	for i, written := range it.Types {
		url, term, from := typeOf(written)
		if !decided && (from != otherVocabulary || weburl.IsAbsolute(written)) {
			own.vocabulary = from
			decided = true
		}
		own.itemType = cmp.Or(own.itemType, term)
		it.Types[i] = url
		changed = changed || url != written
	}
	if changed && len(it.Types) > 1 {
		it.Types = page.Distinct(it.Types)
	}
	return own
}

// withListsParted mends "@type": "LocalBusiness, HardwareStore".
func withListsParted(types []string) []string {
	if len(types) != 1 || !strings.Contains(types[0], ",") {
		return types
	}
	var parted []string
	for name := range strings.SplitSeq(strings.ReplaceAll(types[0], "%20", " "), ",") {
		term := schemaorg.Parse(strings.TrimSpace(name), schemaorg.Type)
		if term == nil {
			return types
		}
		parted = append(parted, term.URL)
	}
	return page.Distinct(parted)
}

func vocabularyOf(url string) vocabulary {
	if _, ok := schemaorg.Cut(url); ok {
		return schemaVocabulary
	}
	if _, ok := schemaorg.CutDataVocabulary(url); ok {
		return dataVocabulary
	}
	return otherVocabulary
}

// typeOf returns the preferred URL of a type, its term if it has one, and the vocabulary that it was written in.
func typeOf(written string) (url string, term *schemaorg.Term, from vocabulary) {
	if name, ok := schemaorg.Cut(written); ok {
		url, term = urlOf(name, schemaorg.Type)
		return url, term, schemaVocabulary
	}
	term = schemaorg.Parse(written, schemaorg.Type)
	switch {
	case term != nil && term.Name == written:
		return term.URL, term, schemaVocabulary
	case term != nil && vocabularyOf(written) == dataVocabulary:
		return term.URL, term, dataVocabulary
	}
	return written, nil, otherVocabulary
}

// urlOf returns the preferred URL of a name on schema.org, and its term if it has one.
func urlOf(name string, likely schemaorg.Kind) (string, *schemaorg.Term) {
	term := schemaorg.Find(name, likely)
	if term == nil {
		term = schemaorg.Lookup(name)
	}
	if term == nil {
		return schemaorg.Namespace + name, nil
	}
	return term.URL, term
}

// property returns a property's present name, and its term if it is schema.org's.
func (s scope) property(written string) (string, *schemaorg.Term) {
	if s.vocabulary == schemaVocabulary {
		if term := schemaorg.Find(written, schemaorg.Property).Current(); term != nil {
			return term.Name, term
		}
	}
	var term *schemaorg.Term
	if name, ok := schemaorg.Cut(written); ok {
		term = schemaorg.Find(name, schemaorg.Property)
		written = schemaorg.Namespace + name
	} else if name, ok := schemaorg.CutDataVocabulary(written); ok {
		term = schemaorg.DataVocabularyProperty(s.itemType, name)
	} else if s.vocabulary == dataVocabulary {
		term = schemaorg.DataVocabularyProperty(s.itemType, written)
	}
	term = term.Current()
	switch {
	case term == nil:
		return written, nil
	case s.vocabulary == otherVocabulary:
		return term.URL, term
	}
	return term.Name, term
}
