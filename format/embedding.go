package format

import (
	"iter"

	"github.com/itemgraph/itemgraph/rdf"
)

// Turtle and JSON-LD write a blank node that is mentioned once at that place, with no label.

// maxEmbedding keeps indentation readable and recursion shallow. Deeper nodes get labels.
const maxEmbedding = 16

// roots yields the resources to write at the top level: first those that cannot
// be embedded, then those that were not after all, being too deep or in a cycle.
func (e *encoder) roots() iter.Seq[*rdf.Resource] {
	resources := e.graph.Resources
	e.written = append(e.written[:0], make([]bool, len(resources))...)
	return func(yield func(*rdf.Resource) bool) {
		for _, leftovers := range []bool{false, true} {
			for i := range resources {
				r := &resources[i]
				embeddable := r.Subject.Kind == rdf.Blank && r.Mentions == 1
				mayWait := embeddable && !leftovers
				if e.written[i] || r.Collection || len(r.Statements) == 0 || mayWait {
					continue
				}
				e.written[i] = true
				if !e.ok() || !yield(r) {
					return
				}
			}
		}
	}
}

// embed returns the resource to write in place of an object, or nil. A Collection is always embedded.
func (e *encoder) embed(object *rdf.Term, depth int) *rdf.Resource {
	if object.Kind != rdf.Blank {
		return nil
	}
	r := &e.graph.Resources[object.Node]
	if !r.Collection && (e.written[object.Node] || r.Mentions != 1 || depth >= maxEmbedding) {
		return nil
	}
	e.written[object.Node] = true
	return r
}

// isAnonymous reports whether nothing refers to a resource, so that it needs no label.
func isAnonymous(r *rdf.Resource) bool { return r.Subject.Kind == rdf.Blank && r.Mentions == 0 }

// splitIRI parts an IRI after its last slash or hash, if the rest is a plain word. Otherwise name is "".
func splitIRI(iri string) (namespace, name string) {
	at := len(iri) - wordLength(iri)
	if at < 2 || at == len(iri) || !isLetter(iri[at]) {
		return iri, ""
	}
	followsSeparator := iri[at-1] == '/' || iri[at-1] == '#'
	isHost := iri[at-2] == '/'
	if !followsSeparator || isHost {
		return iri, ""
	}
	return iri[:at], iri[at:]
}

func isLetter(c byte) bool { return c|0x20-'a' < 26 }

var inWord = func() (table [256]bool) {
	for c := range table {
		table[c] = isLetter(byte(c)) || byte(c)-'0' < 10 || c == '_' || c == '-'
	}
	return table
}()

// isPlainName reports whether s is a word that starts with a letter, and so is neither an IRI nor a keyword.
func isPlainName(s string) bool { return s != "" && isLetter(s[0]) && wordLength(s) == len(s) }

// wordLength measures the letters, digits, underscores and hyphens at the end of s.
func wordLength(s string) int {
	at := len(s)
	for at > 0 && inWord[s[at-1]] {
		at--
	}
	return len(s) - at
}
