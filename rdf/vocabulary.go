package rdf

import (
	"cmp"
	"strings"

	"github.com/itemgraph/itemgraph/internal/text/weburl"
	"github.com/itemgraph/itemgraph/item"
)

// A vocabulary turns the names of an item's properties into predicates.
type vocabulary struct {
	vocabularyKey
	predicates map[string]*predicate
}

type vocabularyKey struct {
	prefix string         // "" where no type is in scope
	entry  *registryEntry // nil unless the registry gave the prefix
}

type predicate struct {
	name       string
	vocabulary *vocabulary
	iri        string
	implied    []string
	next       *predicate // the one that was asked for after it last time, which items of a kind repeat
}

// An itemType is what one of an item's types comes to.
type itemType struct {
	written    string
	iri        string // "" if it is relative
	vocabulary *vocabulary
}

func (m *mapper) vocabulary(key vocabularyKey) *vocabulary {
	v := m.vocabularies[key]
	if v == nil {
		v = &vocabulary{key, map[string]*predicate{}}
		m.vocabularies[key] = v
	}
	return v
}

func (m *mapper) itemType(written string) *itemType {
	if m.lastType.written != written {
		if m.lastType = m.types[written]; m.lastType == nil {
			m.lastType = m.newType(written)
			m.types[written] = m.lastType
		}
	}
	return m.lastType
}

func (m *mapper) newType(written string) *itemType {
	if !weburl.IsAbsolute(written) {
		return &itemType{written: written}
	}
	key := vocabularyKey{prefix: prefixOf(written)}
	if entry := cmp.Or(m.Registry, defaultRegistry).find(written); entry != nil && m.Mapping == W3C {
		key = vocabularyKey{entry.prefix, entry}
	}
	if !strings.HasSuffix(key.prefix, "/") && !strings.HasSuffix(key.prefix, "#") {
		key.prefix += "#"
	}
	return &itemType{written, weburl.ToIRI(written), m.vocabulary(key)}
}

// prefixOf returns a type up to its last slash or hash.
func prefixOf(itemType string) string {
	last := strings.LastIndexAny(itemType, "/#")
	switch {
	case last < 0:
		return itemType
	case last == strings.Index(itemType, ":")+2 && strings.HasSuffix(itemType[:last+1], "://"):
		return itemType + "/"
	}
	return itemType[:last+1]
}

// ownVocabulary returns the vocabulary that an item sets, or nil if it inherits one.
func (m *mapper) ownVocabulary(it *item.Item) *vocabulary {
	if it.Vocabulary != "" {
		return m.vocabulary(vocabularyKey{prefix: it.Vocabulary})
	}
	for _, written := range it.Types {
		if v := m.itemType(written).vocabulary; v != nil {
			return v
		}
	}
	return nil
}

func (m *mapper) predicate(v *vocabulary, name string) *predicate {
	p := m.lastPredicate.next
	if p == nil || p.vocabulary != v || p.name != name {
		if p = v.predicates[name]; p == nil {
			p = m.newPredicate(v, name)
			v.predicates[name] = p
		}
		m.lastPredicate.next = p
	}
	m.lastPredicate = p
	return p
}

// https://www.w3.org/TR/microdata-rdf/#generate-predicate-uri
func (m *mapper) newPredicate(v *vocabulary, name string) *predicate {
	p := &predicate{name: name, vocabulary: v}
	switch {
	case weburl.IsAbsolute(name):
		p.iri = name
	case v.prefix != "":
		p.iri = v.prefix + name
	default:
		p.iri = m.untypedName(name)
	}
	p.iri = weburl.ToIRI(p.iri)
	if v.entry != nil {
		p.implied = v.entry.implied[name]
	}
	return p
}

func (m *mapper) untypedName(name string) string {
	if m.Mapping == Ordered {
		if m.base == nil {
			base, _ := weburl.NewBase(m.doc.Base)
			m.base = &base
		}
		if m.bytes -= m.base.Cost(name); m.overLimit() {
			return ""
		}
		if iri, ok := m.base.Resolve(name); ok {
			return iri
		}
	}
	return m.doc.Base + "#" + name
}
