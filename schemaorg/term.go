// Package schemaorg is the schema.org vocabulary: its types, properties and
// enumeration members, and how they relate. The terms are static data, so using them costs nothing at start-up.
//
// A few names, such as Physiotherapy, are both a type and a member. Each of those has two terms.
package schemaorg

import "slices"

// Namespace is what every term's preferred URL starts with.
const Namespace = "https://schema.org/"

// A Kind tells terms apart.
type Kind uint8

// The kinds of term.
const (
	Type Kind = iota + 1
	Property
	Member // of an enumeration
)

// A Term is one name of the vocabulary. Terms are shared, and must not be changed.
type Term struct {
	Name      string
	URL       string // Namespace and Name
	Kind      Kind
	Parents   []*Term // supertypes, superproperties, or a member's enumerations
	Domains   []*Term // the types that have this property
	Ranges    []*Term // the types of its values
	Successor *Term   // what supersedes it, or nil
	Expects   Expectation
}

// An Expectation is a set of the sorts of value that a property's ranges allow.
type Expectation uint16

// The sorts of value.
const (
	Text Expectation = 1 << iota
	URL
	Number
	Boolean
	Date
	DateTime
	Time
	Duration
	Enumeration
	Item // any other type
)

// IsA reports whether the term is another or descends from it. A nil term is nothing.
func (t *Term) IsA(other *Term) bool {
	if t == nil {
		return false
	}
	if t == other {
		return true
	}
	for _, parent := range t.Parents {
		if parent.IsA(other) {
			return true
		}
	}
	return false
}

// IsAny reports whether the term is or descends from one of several.
func (t *Term) IsAny(others []*Term) bool { return slices.ContainsFunc(others, t.IsA) }

// Current returns the term's successor, or the term if it has none.
func (t *Term) Current() *Term {
	for t != nil && t.Successor != nil {
		t = t.Successor
	}
	return t
}
