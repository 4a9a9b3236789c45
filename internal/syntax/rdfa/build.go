package rdfa

import (
	"slices"
	"strconv"
	"strings"

	"github.com/itemgraph/itemgraph/internal/page"
	"github.com/itemgraph/itemgraph/internal/text/weburl"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/schemaorg"
)

// maxNesting bounds the recursion. An item that would lie deeper is a top-level one, which its owner refers to.
const maxNesting = 256

// buildItems makes an item of each described subject. The top-level ones are those that no statement has
// as its object, and then those that these do not lead to.
func (r *Reader) buildItems() {
	described := slices.DeleteFunc(r.graph.described, func(s *subject) bool { return !s.isDescribed() })
	for _, s := range described {
		r.markObjects(s.statements)
	}
	for _, s := range described {
		if !s.isObject {
			r.build(s, 0)
		}
	}
	for _, s := range described {
		if s.item == nil {
			s.isObject = false
			r.build(s, 0)
		}
		if !s.isObject {
			r.page.Doc.Items = append(r.page.Doc.Items, s.item)
		}
	}
}

func (r *Reader) markObjects(statements []statement) {
	for i := range statements {
		switch said := &statements[i]; {
		case said.object != nil:
			said.object.isObject = true
		case said.list != nil && r.page.Work(statementCost*len(said.list.members)): // copies share a list
			r.markObjects(said.list.members)
		}
	}
}

func (r *Reader) build(s *subject, depth int) {
	it := r.page.Items.New()
	s.item = it
	s.isOpen = true
	it.Syntax = item.RDFa
	it.Span = s.span
	it.Types = s.types
	if len(it.Types) > 1 {
		it.Types = page.Distinct(it.Types)
	}
	it.Vocabulary = vocabularyOf(it.Types, s.statements)
	it.Properties = r.properties(s, false, depth)
	it.Reverse = r.properties(s, true, depth)
	it.ID = s.id // only now, since an item within may have needed it to have a label
	it.IRI = s.iri
	s.isOpen = false
}

func (r *Reader) properties(s *subject, reverse bool, depth int) []item.Property {
	// The items within use the grouper too, so they are all built first.
	var names []string
	var values []item.Value
	for i := range s.statements {
		said := &s.statements[i]
		if said.reverse != reverse || r.page.Err() != nil {
			continue
		}
		values = r.appendValues(values, said, depth)
		name := shortName(said.predicate, s.item.Vocabulary)
		for len(names) < len(values) {
			r.page.Spend(1, len(name)+len(values[len(names)].Text))
			names = append(names, name)
		}
	}
	if len(values) == 0 {
		return nil
	}
	for i, name := range names {
		r.grouper.Add(name, &values[i])
	}
	return r.grouper.Take(&r.page.Memory)
}

func (r *Reader) appendValues(values []item.Value, said *statement, depth int) []item.Value {
	switch {
	case said.list == nil:
		return append(values, r.valueOf(said, depth))
	case len(said.list.members) == 0:
		return append(values, item.Value{Kind: item.URL, Text: rdfNil, Span: said.value.Span})
	}
	place := item.ListHead
	for i := range said.list.members {
		v := r.valueOf(&said.list.members[i], depth)
		v.List = place
		values = append(values, v)
		place = item.ListTail
	}
	return values
}

func (r *Reader) valueOf(said *statement, depth int) item.Value {
	v := said.value
	object := said.object
	if object == nil {
		return v
	}
	isItem := object.isDescribed() || object.key() == ""
	if isItem && !object.isOpen && depth < maxNesting {
		if object.item == nil {
			r.build(object, depth+1)
		}
		v.Kind = item.Nested
		v.Item = object.item
		v.Lang = ""
		return v
	}
	switch {
	case object.iri != "":
		v.Kind = item.URL
		if object.iri != object.id {
			detail(&v).IRI = object.iri
		}
	case isItem || object.hasLabel():
		r.label(object)
		v.Kind = item.Reference
	}
	v.Text = object.id // which stays text if it is a URL that does not parse
	return v
}

// label sees that a blank node can be referred to.
func (r *Reader) label(s *subject) {
	if s.hasLabel() {
		return
	}
	r.labels++
	s.id = labelStart + strconv.Itoa(r.labels)
	if s.item != nil {
		s.item.ID = s.id
	}
}

// vocabularyOf chooses the namespace that an item's short names extend: that of one of its types, or if it has none,
// of one of its predicates. Where a page mixes vocabularies, schema.org comes first, and then the first written.
func vocabularyOf(types []string, statements []statement) string {
	iris := types
	if len(types) == 0 {
		for i := range statements {
			iris = append(iris, statements[i].predicate)
		}
	}
	if len(iris) == 0 {
		return ""
	}
	iri := iris[max(slices.IndexFunc(iris, isSchemaOrg), 0)]
	namespace := iri[:strings.LastIndexAny(iri, "/#")+1]
	if strings.HasSuffix(namespace, "//") {
		return "" // the IRI has no path
	}
	return namespace
}

func isSchemaOrg(iri string) bool {
	_, isPresent := schemaorg.Cut(iri)
	_, isFormer := schemaorg.CutDataVocabulary(iri)
	return isPresent || isFormer
}

// shortName returns a predicate without the vocabulary, unless what is left would pass for a URL or a path.
func shortName(predicate, vocabulary string) string {
	name, ok := strings.CutPrefix(predicate, vocabulary)
	if !ok || name == "" || weburl.IsAbsolute(name) || strings.ContainsAny(name, "/#") {
		return predicate
	}
	return name
}
