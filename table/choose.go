package table

import (
	"strings"

	"github.com/itemgraph/itemgraph/schemaorg"
)

// chooseFullestTime takes the first time, unless another source says the same and more:
// the time of day where that has only the date, or the offset where it has none.
func chooseFullestTime(_ *filler, sources []source) any {
	fullest := sources[0][0].cell.(string)
	for _, s := range sources[1:] {
		if other := s[0].cell.(string); strings.HasPrefix(other, fullest) && !strings.Contains(other, "T00:00:00") {
			fullest = other
		}
	}
	return fullest
}

// chooseNarrowestType passes over the types that another of the same item extends.
func chooseNarrowestType(_ *filler, sources []source) any {
	narrowest := sources[0][0].cell.(string)
	for _, name := range textsOf(sources[0]) {
		term := schemaorg.Lookup(name)
		known := schemaorg.Lookup(narrowest)
		if term != nil && (known == nil || term.IsA(known)) {
			narrowest = name
		}
	}
	return narrowest
}

func chooseList(_ *filler, sources []source) any { return textsOf(sources[0]) }

// chooseLines makes a member of each line where a page gives the whole list as one value.
func chooseLines(_ *filler, sources []source) any {
	texts := textsOf(sources[0])
	if len(texts) == 1 {
		return strings.FieldsFunc(texts[0], func(r rune) bool { return r == '\n' })
	}
	for i, text := range texts {
		texts[i] = oneLine(text)
	}
	return texts
}
