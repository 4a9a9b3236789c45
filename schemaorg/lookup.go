package schemaorg

import (
	"encoding/binary"
	"iter"
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/text/spelling"
)

// Terms yields every term, in the order of their names.
func Terms() iter.Seq[*Term] { return slices.Values(terms[:]) }

// Lookup returns the term with exactly this name, or nil. Of a type and a member with one name, it returns the type.
func Lookup(name string) *Term {
	for term := range namesakes(name) {
		if term.Name == name {
			return term
		}
	}
	return nil
}

// Find returns the term of a kind that has this name in any letter case, or nil.
func Find(name string, kind Kind) *Term {
	var recased *Term
	for term := range namesakes(name) {
		if term.Kind != kind || len(term.Name) != len(name) {
			continue
		}
		if term.Name == name {
			return term
		}
		if strings.EqualFold(term.Name, name) {
			recased = term
		}
	}
	return recased
}

// namesakes yields a few terms, among which are all that have this name in any letter case.
// Slots is a hash table with linear probing. Each slot holds a place in terms, counted from 1, or else 0.
func namesakes(name string) iter.Seq[*Term] {
	return func(yield func(*Term) bool) {
		const size = uint32(len(slots))
		for at := foldedHash(name) % size; slots[at] != 0; at = (at + 1) % size {
			if !yield(terms[slots[at]-1]) {
				return
			}
		}
	}
}

// foldedHash takes a name's length and its first and last four bytes, whatever their case.
// Few terms share all of those. The generator of the slots has the same function.
func foldedHash(name string) uint32 {
	const caseBits, goldenRatio = 0x2020202020202020, 0x9E3779B97F4A7C15
	var ends uint64
	if last := len(name) - 4; last >= 0 {
		ends = uint64(firstFour(name)) | uint64(firstFour(name[last:]))<<32
	} else if name != "" {
		ends = uint64(name[0])
	}
	return uint32(((ends | caseBits) + uint64(len(name))) * goldenRatio >> 51)
}

func firstFour(s string) uint32 { return binary.LittleEndian.Uint32([]byte(s[:4])) }

// Parse returns the term of a kind that a URL in any spelling, or a bare name, stands for, or nil.
// A type of data-vocabulary.org stands for the one that replaced it.
func Parse(written string, kind Kind) *Term {
	if name, ok := Cut(written); ok {
		return Find(name, kind)
	}
	if name, ok := CutDataVocabulary(written); ok && kind == Type {
		return dataVocabularyType(name)
	}
	return Find(written, kind)
}

// Suggest returns the term of a kind that a name is likely a slip for, or nil.
// If allowed is not nil, it chooses among the terms that differ in more than letter case.
func Suggest(name string, kind Kind, allowed func(*Term) bool) *Term {
	if recased := Find(name, kind); recased != nil {
		return recased.Current()
	}
	candidates := func(yield func(string) bool) {
		for term := range Terms() {
			fits := term.Kind == kind && spelling.MayBeNear(name, term.Name) && (allowed == nil || allowed(term))
			if fits && !yield(term.Name) {
				return
			}
		}
	}
	return Find(spelling.Nearest(name, candidates), kind).Current()
}
