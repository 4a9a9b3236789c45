package rdf

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/text/weburl"
)

// A Registry lists vocabularies by their prefix, with the properties that imply others.
//
// https://www.w3.org/TR/microdata-rdf/#vocabulary-registry
type Registry struct {
	entries []registryEntry // longest prefix first
}

type registryEntry struct {
	prefix  string
	implied map[string][]string // by name: the further predicates that it gives
}

var defaultRegistry = &Registry{[]registryEntry{
	{"http://microformats.org/profile/hcard", nil},
	{"https://schema.org/", map[string][]string{"additionalType": {Type}}},
	{"http://schema.org/", map[string][]string{"additionalType": {Type}}},
}}

// ParseRegistry reads a registry in the Note's JSON form.
func ParseRegistry(data []byte) (*Registry, error) {
	var vocabularies map[string]json.RawMessage
	if err := json.Unmarshal(bytes.TrimPrefix(data, []byte("\uFEFF")), &vocabularies); err != nil {
		return nil, fmt.Errorf("a registry must be a JSON object in UTF-8: %w", err)
	}
	registry := new(Registry)
	for prefix, raw := range vocabularies {
		if strings.HasPrefix(prefix, "@") {
			continue // such as @comment
		}
		entry, err := parseRegistryEntry(prefix, raw)
		if err != nil {
			return nil, fmt.Errorf("registry entry %q: %w", prefix, err)
		}
		registry.entries = append(registry.entries, entry)
	}
	slices.SortFunc(registry.entries, func(a, b registryEntry) int { return len(b.prefix) - len(a.prefix) })
	return registry, nil
}

func parseRegistryEntry(prefix string, raw json.RawMessage) (registryEntry, error) {
	entry := registryEntry{prefix, map[string][]string{}}
	var rules struct {
		Properties map[string]struct{ SubPropertyOf, EquivalentProperty iris }
	}
	if !weburl.IsAbsolute(prefix) {
		return entry, errors.New("not an absolute URL")
	}
	if err := json.Unmarshal(raw, &rules); err != nil {
		return entry, err
	}
	for name, property := range rules.Properties {
		entry.implied[name] = slices.Concat(property.SubPropertyOf, property.EquivalentProperty)
	}
	return entry, nil
}

// iris is one IRI or a list of them.
type iris []string

func (list *iris) UnmarshalJSON(data []byte) error {
	if !bytes.HasPrefix(data, []byte("[")) {
		data = slices.Concat([]byte("["), data, []byte("]"))
	}
	if err := json.Unmarshal(data, (*[]string)(list)); err != nil {
		return err
	}
	for _, iri := range *list {
		if !weburl.IsIRI(iri) {
			return fmt.Errorf("%q is not an absolute IRI", iri)
		}
	}
	return nil
}

func (r *Registry) find(itemType string) *registryEntry {
	if r == nil {
		return nil
	}
	for i := range r.entries {
		if strings.HasPrefix(itemType, r.entries[i].prefix) {
			return &r.entries[i]
		}
	}
	return nil
}
