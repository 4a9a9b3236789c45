package rdf

import (
	"cmp"
	"slices"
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
		m.lastType = m.types[written]
		if m.lastType == nil {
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
	var registry *Registry
	if m.Mapping == W3C {
		registry = cmp.Or(m.Registry, defaultRegistry)
	}
	return &itemType{written, weburl.ToIRI(written), m.vocabulary(keyOf(written, registry))}
}

// keyOf returns the vocabulary of an absolute type. The registry may be nil.
func keyOf(itemType string, registry *Registry) vocabularyKey {
	key := vocabularyKey{prefix: prefixOf(itemType)}
	if entry := registry.find(itemType); entry != nil {
		key = vocabularyKey{entry.prefix, entry}
	}
	if !strings.HasSuffix(key.prefix, "/") && !strings.HasSuffix(key.prefix, "#") {
		key.prefix += "#"
	}
	return key
}

// Vocabulary returns the IRI that an item's short names extend in the [W3C] mapping with
// the default registry. It is "" for an item that takes the vocabulary of its owner.
func Vocabulary(it *item.Item) string {
	if first := slices.IndexFunc(it.Types, weburl.IsAbsolute); first >= 0 && it.Vocabulary == "" {
		return keyOf(it.Types[first], defaultRegistry).prefix
	}
	return it.Vocabulary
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
		p = v.predicates[name]
		if p == nil {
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
	p.iri = m.iri(p.iri)
	if v.entry != nil {
		p.implied = v.entry.implied[name]
	}
	return p
}

func (m *mapper) untypedName(name string) string {
	if m.Mapping == Ordered {
		if m.base == nil {
			base, _ := weburl.NewBase(m.baseIRI)
			m.base = &base
		}
		if !m.meter.Work(m.base.Cost(name)) {
			return ""
		}
		if iri, ok := m.base.Resolve(name); ok {
			return iri
		}
	}
	return m.baseIRI + "#" + name
}
