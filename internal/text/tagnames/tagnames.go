// Package tagnames says which property the name of a meta tag, such as "og:image:width", stands for.
//
// A scheme is a family of tags, which gives one item. In a structured name, the root ("image")
// is a property of that item, and the part ("width") is a property of the root's value.
package tagnames

import (
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/html/scan"
	"github.com/itemgraph/itemgraph/item"
)

// A Name is what a tag stands for.
type Name struct {
	Scheme string // the type of the scheme's item, which is also its vocabulary
	Root   string // a name in that vocabulary, or a whole IRI
	Part   string // a name in [Name.PartVocabulary], a whole IRI, or ""
}

var prefixes = []struct{ prefix, scheme string }{
	{"og:", item.OpenGraph},
	{"twitter:", item.TwitterCard},
	{"dc.", item.DublinCore},
	{"dc:", item.DublinCore},
	{"dcterms.", item.DublinCore},
	{"dcterms:", item.DublinCore},
}

// objectTypes are the prefixes of the properties of Open Graph's object types.
//
// https://ogp.me/#types
var objectTypes = []string{
	"article:", "book:", "business:", "fb:", "music:", "place:", "product:", "profile:", "video:",
}

// Parse reads a tag's name in any letter case. It reports false if no scheme has it.
func Parse[T string | []byte](written T) (Name, bool) {
	for _, p := range prefixes {
		if len(written) > len(p.prefix) && scan.HasPrefixFold(written, p.prefix) {
			return inScheme(p.scheme, string(written[len(p.prefix):])), true
		}
	}
	for _, prefix := range objectTypes {
		if len(written) > len(prefix) && scan.HasPrefixFold(written, prefix) {
			name := strings.ToLower(string(written[len(prefix):]))
			return Name{Scheme: item.OpenGraph, Root: "http://ogp.me/ns/" + prefix[:len(prefix)-1] + "#" + name}, true
		}
	}
	return Name{}, false
}

func inScheme(scheme, rest string) Name {
	if scheme == item.DublinCore {
		return Name{Scheme: scheme, Root: qualified(scheme, dublinCoreTerm(rest))}
	}
	rest = strings.ToLower(rest)
	root, part, _ := strings.Cut(rest, ":")
	name := Name{Scheme: scheme, Root: root}
	switch {
	case !name.isStructured():
		name.Root = qualified(scheme, rest)
	case part == "src":
		name.Part = "url"
	default:
		name.Part = qualified(name.PartVocabulary(), part)
	}
	return name
}

// qualified writes in full a name that has a colon, which would otherwise pass for a URL.
func qualified(vocabulary, name string) string {
	if strings.Contains(name, ":") {
		return vocabulary + name
	}
	return name
}

// PartVocabulary returns the vocabulary of the parts of a structured name.
func (n Name) PartVocabulary() string { return n.Scheme + n.Root + ":" }

func (n Name) isStructured() bool {
	switch n.Scheme {
	case item.OpenGraph:
		return n.Root == "image" || n.Root == "video" || n.Root == "audio"
	case item.TwitterCard:
		return n.Root == "image" || n.Root == "player"
	}
	return false
}

// IsURL reports whether the tag's value is a URL.
func (n Name) IsURL() bool {
	if n.isStructured() {
		return n.Part == "" || n.Part == "url" || n.Part == "secure_url" || n.Part == "stream"
	}
	return n.Root == "url" && n.Scheme != item.DublinCore
}

// refinements are the Dublin Core terms that older pages write after the element that they refine.
var refinements = []string{
	"abstract", "accessRights", "alternative", "available", "bibliographicCitation", "conformsTo", "created",
	"dateAccepted", "dateCopyrighted", "dateSubmitted", "educationLevel", "extent", "hasFormat", "hasPart",
	"hasVersion", "isFormatOf", "isPartOf", "isReferencedBy", "isReplacedBy", "isRequiredBy", "issued",
	"isVersionOf", "license", "mediator", "medium", "modified", "references", "replaces", "requires", "spatial",
	"tableOfContents", "temporal", "valid",
}

// dublinCoreTerm gives the term for the older forms too. Title is title and Date.Issued is issued,
// while Identifier.DOI, whose refinement is no term, is identifier.
func dublinCoreTerm(name string) string {
	element, refinement, _ := strings.Cut(name, ".")
	isRefinement := func(term string) bool { return strings.EqualFold(term, refinement) }
	if i := slices.IndexFunc(refinements, isRefinement); i >= 0 {
		return refinements[i]
	}
	switch {
	case element == "":
		return name
	case element == strings.ToUpper(element):
		return strings.ToLower(element)
	}
	return string([]byte{scan.Lower(element[0])}) + element[1:]
}
