package schemaorg

import (
	_ "embed"
	"iter"
	"strings"
	"sync"
)

//go:generate go run -C ../tools ./genschema ../schemaorg/terms.tsv
//go:embed terms.tsv
var termsFile string

type vocabulary struct {
	terms   []Term
	byName  map[string]*Term
	byLower [Member + 1]map[string]*Term
}

var table = sync.OnceValue(func() *vocabulary {
	count := strings.Count(termsFile, "\n")
	v := &vocabulary{terms: make([]Term, 0, count), byName: make(map[string]*Term, count)}
	kinds := map[string]Kind{"type": Type, "property": Property, "member": Member}
	for _, kind := range kinds {
		v.byLower[kind] = map[string]*Term{}
	}
	var relations []string
	for line := range strings.Lines(termsFile) {
		if line[0] == '#' {
			continue
		}
		name, rest, _ := strings.Cut(strings.TrimSpace(line), "\t")
		kind, rest, _ := strings.Cut(rest, "\t")
		v.terms, relations = append(v.terms, Term{Name: name, URL: Namespace + name, Kind: kinds[kind]}), append(relations, rest)
		term := &v.terms[len(v.terms)-1]
		v.byName[name], v.byLower[term.Kind][strings.ToLower(name)] = term, term
	}
	for i, rest := range relations {
		term, successors := &v.terms[i], []*Term(nil)
		for _, list := range []*[]*Term{&term.Parents, &term.Domains, &term.Ranges, &successors} {
			var names string
			names, rest, _ = strings.Cut(rest, "\t")
			for name := range strings.FieldsSeq(names) {
				*list = append(*list, v.byName[name])
			}
		}
		if len(successors) > 0 {
			term.Successor = successors[0]
		}
	}
	v.setExpectations()
	return v
})

func (v *vocabulary) setExpectations() {
	sorts := []struct {
		root *Term
		sort Expectation
	}{
		{v.byName["URL"], URL}, // before its parent, Text
		{v.byName["Text"], Text}, {v.byName["Number"], Number}, {v.byName["Boolean"], Boolean},
		{v.byName["Date"], Date}, {v.byName["DateTime"], DateTime}, {v.byName["Time"], Time},
		{v.byName["Duration"], Duration}, {v.byName["Quantity"], Text}, // such as "240 calories"
		{v.byName["Enumeration"], Enumeration}, {v.byName["Thing"], Item},
	}
	for i := range v.terms {
		for _, valueType := range v.terms[i].Ranges {
			for _, s := range sorts {
				if valueType.IsA(s.root) {
					v.terms[i].Expects |= s.sort
					break
				}
			}
		}
	}
}

// Terms yields every term, in the order of their names.
func Terms() iter.Seq[*Term] {
	return func(yield func(*Term) bool) {
		terms := table().terms
		for i := 0; i < len(terms) && yield(&terms[i]); i++ {
		}
	}
}
