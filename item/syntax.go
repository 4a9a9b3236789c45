package item

import (
	"fmt"
	"iter"
	"slices"
	"strings"
)

// A Syntax is a way of writing items in a page, or a set of them joined with |.
type Syntax uint8

// The syntaxes.
const (
	Microdata Syntax = 1 << iota
	JSONLD           // application/ld+json blocks
	Meta             // Open Graph, Twitter card and Dublin Core tags
	RDFa
	Microformats // microformats2, and the classic ones such as hCard

	AllSyntaxes = Microdata | JSONLD | Meta | RDFa | Microformats
)

var syntaxNames = []string{"microdata", "jsonld", "meta", "rdfa", "microformats"}

// All yields each syntax of a set.
func (s Syntax) All() iter.Seq[Syntax] {
	return func(yield func(Syntax) bool) {
		for i := range syntaxNames {
			if s&(1<<i) != 0 && !yield(1<<i) {
				return
			}
		}
	}
}

// String returns the names of the syntaxes, joined with commas.
func (s Syntax) String() string {
	var names []string
	for i, name := range syntaxNames {
		if s == 1<<i {
			return name
		}
		if s&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return strings.Join(names, ",")
}

// MarshalText is String.
func (s Syntax) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads what String writes, or "all".
func (s *Syntax) UnmarshalText(text []byte) error {
	*s = 0
	if len(text) == 0 {
		return nil
	}
	for name := range strings.SplitSeq(string(text), ",") {
		name = strings.TrimSpace(name)
		if i := slices.Index(syntaxNames, name); i >= 0 {
			*s |= 1 << i
		} else if name == "all" {
			*s = AllSyntaxes
		} else {
			return fmt.Errorf("unknown syntax %q: use %s or all", name, strings.Join(syntaxNames, ", "))
		}
	}
	return nil
}

// The types of the items that meta tags give. Each is also the vocabulary of its names.
const (
	OpenGraph   = "http://ogp.me/ns#"
	TwitterCard = "https://dev.twitter.com/cards#"
	DublinCore  = "http://purl.org/dc/terms/"
)

// MicroformatProfile is what the type of a microformat starts with, before a name such as "h-recipe".
const MicroformatProfile = "http://microformats.org/profile/"
