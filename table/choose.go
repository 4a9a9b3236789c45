package table

import (
	"slices"
	"strings"
	"unicode"

	"github.com/itemgraph/itemgraph/schemaorg"
)

// chooseFullestTime takes the first time, unless another source says the same and more:
// the time of day where that has only the date, or the offset where it has none.
func chooseFullestTime(_ *filler, sources []source) bid {
	fullest := sources[0][0]
	for _, s := range sources[1:] {
		other := s[0].cell.(string)
		if strings.HasPrefix(other, fullest.cell.(string)) && !strings.Contains(other, "T00:00:00") {
			fullest.cell = other
		}
	}
	return fullest
}

// chooseCode passes over a source whose offers or variants have different codes, since none is that of the whole.
func chooseCode(_ *filler, sources []source) bid {
	for _, s := range sources {
		first := s[0]
		if !slices.ContainsFunc(s, func(b bid) bool { return b.owner() != first.owner() && b.cell != first.cell }) {
			return first
		}
	}
	return bid{}
}

// chooseNarrowestType passes over the types that another of the same item extends.
func chooseNarrowestType(_ *filler, sources []source) bid {
	narrowest := sources[0][0].cell.(string)
	for _, name := range textsOf(sources[0]) {
		term := schemaorg.Lookup(name)
		known := schemaorg.Lookup(narrowest)
		if term != nil && (known == nil || term.IsA(known)) {
			narrowest = name
		}
	}
	return bid{cell: narrowest}
}

func chooseList(_ *filler, sources []source) bid { return bid{cell: textsOf(sources[0])} }

// chooseLines makes a member of each line where a page gives the whole list as one value.
func chooseLines(_ *filler, sources []source) bid {
	texts := textsOf(sources[0])
	if len(texts) == 1 {
		texts = strings.FieldsFunc(texts[0], func(r rune) bool { return r == '\n' })
	}
	texts = slices.DeleteFunc(texts, saysNothing)
	if len(texts) == 0 {
		return bid{}
	}
	for i, text := range texts {
		texts[i] = withSingleBrackets(oneLine(text))
	}
	return bid{cell: texts}
}

// saysNothing reports whether a line is only punctuation, as the commas between a template's paragraphs are.
func saysNothing(line string) bool {
	return !strings.ContainsFunc(line, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) })
}

// withSingleBrackets mends "salt ((to taste))", which comes of a template putting
// brackets around a remark that its author had put in brackets already.
func withSingleBrackets(line string) string {
	before, remark, found := strings.Cut(line, "((")
	remark, doubled := strings.CutSuffix(remark, "))")
	if !found || !doubled || strings.ContainsAny(remark, "()") {
		return line
	}
	return before + "(" + remark + ")"
}
