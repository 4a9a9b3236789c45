package rdfa

import (
	"cmp"

	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/internal/page"
	"github.com/itemgraph/itemgraph/internal/text/weburl"
	"github.com/itemgraph/itemgraph/item"
)

// The steps are those of https://www.w3.org/TR/rdfa-core/#s_sequence.

// A context is what an element hands down to those within it.
type context struct {
	end        html.NodeID // of the element
	prefixes   int         // the number of declarations in scope
	vocabulary string
	language   string
	parent     *subject    // the standard's parent object
	lists      listScope   // of parent
	incomplete *incomplete // or nil
}

// incomplete holds the statements of a rel or rev that waits for the elements within to give its objects.
type incomplete struct {
	subject    *subject
	statements []statement
	lists      []*list
	blank      *subject // the object where those elements name none
	blankGiven bool
}

// An element is the state of the steps for one element.
type element struct {
	context // as it is inherited, until step 13
	id      html.NodeID
	node    *html.Node
	attrs   html.Attrs
	span    item.Span // zero where statements are not wanted

	rel, rev []string
	isLink   bool // it has rel or rev

	subject *subject // the standard's new subject
	object  *subject // its current object resource
	typed   *subject // its typed resource
	target  *subject // what resource, href or src names
}

// visit takes an element through the steps. Unless its statements are wanted, it only sets the context.
func (r *Reader) visit(id html.NodeID, wanted bool) {
	r.visited = id
	e := element{context: r.contextAt(id), id: id, node: &r.tree.Nodes[id], attrs: r.tree.Attrs(id)}
	if !r.page.Work(int(e.node.Source.To - e.node.Source.From)) { // clones can repeat a long tag
		return
	}
	inherited := e.context
	r.readScope(&e)
	if r.takesPart(&e) {
		if wanted {
			e.span = r.page.SpanOf(id)
		}
		r.readStatements(&e, wanted)
	}
	if e.context != inherited {
		const contextCost = 80
		r.page.Work(contextCost)
		e.end = e.node.End
		r.contexts = append(r.contexts, e.context)
	}
}

// contextAt leaves the elements that end before a node, and returns the context that it inherits.
func (r *Reader) contextAt(id html.NodeID) context {
	last := len(r.contexts) - 1
	for id >= r.contexts[last].end {
		r.contexts[last] = context{}
		last--
	}
	r.contexts = r.contexts[:last+1]
	r.prefixes.keep(r.contexts[last].prefixes)
	return r.contexts[last]
}

// readScope is steps 2 to 4.
func (r *Reader) readScope(e *element) {
	if e.attrs.Has(AttrVocab) {
		r.readVocabulary(e)
	}
	r.declarePrefixes(e)
	e.prefixes = r.prefixes.count()
	if e.attrs.Has(attrXMLLang) {
		e.language = page.LanguageTag(r.page.Attr(e.attrs, attrXMLLang))
	} else if e.attrs.Has(html.AttrLang) {
		e.language = page.LanguageTag(r.page.Attr(e.attrs, html.AttrLang))
	}
}

func (r *Reader) readVocabulary(e *element) {
	e.vocabulary = ""
	if written := weburl.Trim(r.page.Attr(e.attrs, AttrVocab)); written != "" {
		e.vocabulary = r.absolute(r.mendNamespace(written))
	}
	if r.Strict && e.vocabulary != "" {
		used := item.Value{Kind: item.URL, Text: e.vocabulary, Span: r.page.SpanOf(e.id)}
		r.graph.add(r.graph.earlier(r.pageSubject()), statement{predicate: rdfaUsesVocabulary, value: used})
	}
}

func (e *element) isRoot() bool { return e.node.Parent == html.Root }

// isLiteral reports whether the element's attributes make its property's value a literal.
func (e *element) isLiteral() bool { return e.attrs.Has(html.AttrContent) || e.attrs.Has(attrDatatype) }

// takesPart is false of an element that is sure to be skipped.
func (r *Reader) takesPart(e *element) bool {
	a := e.attrs
	return a.Has(attrProperty) || a.Has(attrTypeof) || a.Has(attrAbout) || a.Has(attrResource) ||
		a.Has(html.AttrHref) || a.Has(html.AttrSrc) || a.Has(html.AttrRel) || a.Has(attrRev) || e.isRoot()
}

// readStatements is steps 5 to 13.
func (r *Reader) readStatements(e *element, wanted bool) {
	var hasRel, hasRev bool
	e.rel, hasRel = r.predicates(e, html.AttrRel)
	e.rev, hasRev = r.predicates(e, attrRev)
	e.isLink = hasRel || hasRev
	r.findResources(e)
	if e.subject == nil {
		return
	}
	if !e.subject.isSame(e.parent) {
		e.lists = r.graph.newListScope() // step 8
	}
	var waiting *incomplete
	if wanted {
		r.complete(e)
		r.addTypes(e)
		waiting = r.addLinks(e)
		r.addProperties(e)
	}
	if e.isLink && e.object == nil {
		e.object = r.newSubject(e)
	}
	if waiting != nil {
		waiting.blank = e.object
	}
	e.incomplete = waiting
	e.parent = cmp.Or(e.object, e.subject)
	if e.object != nil {
		e.lists = r.graph.newListScope()
	}
}

// findResources is steps 5 and 6. It leaves an element that is to be skipped with no subject.
func (r *Reader) findResources(e *element) {
	hasType := e.attrs.Has(attrTypeof)
	e.target = r.target(e)
	about := r.named(e, attrAbout)
	isProperty := e.attrs.Has(attrProperty)
	targetIsObject := e.isLink || isProperty && !e.isLiteral()
	if about == nil && !targetIsObject {
		about = e.target
	}
	if about == nil && e.isRoot() {
		about = r.pageSubject()
	}
	// What only adds to a subject joins its item. A type, or a place as an object, starts another.
	if about != nil && !hasType && e.incomplete == nil {
		about = r.graph.earlier(about)
	}
	e.subject = cmp.Or(about, e.parent)
	if e.isLink {
		e.object = e.target
	}
	// A link that makes no statement, such as rel=bookmark around a title, only changes the subject.
	if e.object != nil && !hasType && len(e.rel)+len(e.rev) == 0 {
		e.object = r.graph.earlier(e.object)
	}
	switch {
	case !hasType:
		if about == nil && !e.isLink && !isProperty {
			e.subject = nil
		}
	case about != nil:
		e.typed = about
	case targetIsObject:
		e.typed = cmp.Or(e.target, r.newSubject(e))
		e.object = e.typed
	case e.node.Is(html.Head) || e.node.Is(html.Body):
		e.typed = e.parent
	default:
		e.typed = r.newSubject(e)
		e.subject = e.typed
	}
}

// addTypes is step 7.
func (r *Reader) addTypes(e *element) {
	for token := range page.Tokens(r.page.Attr(e.attrs, attrTypeof)) {
		if blank := r.labelled(e, token); blank != nil {
			r.graph.add(e.typed, statement{predicate: rdfType, value: item.Value{Span: e.span}, object: blank})
		} else if iri := r.expand(token, e.vocabulary); iri != "" {
			r.graph.addType(e.typed, iri, e.span)
		}
	}
}

// addLinks is steps 9 and 10. It returns the statements that still lack an object, if any.
func (r *Reader) addLinks(e *element) *incomplete {
	if len(e.rel)+len(e.rev) == 0 {
		return nil
	}
	links := &incomplete{subject: e.subject}
	for _, predicate := range e.rel {
		if e.attrs.Has(attrInlist) {
			links.lists = append(links.lists, r.graph.list(e.lists, e.subject, predicate, e.span))
		} else {
			links.statements = append(links.statements, statement{predicate: predicate})
		}
	}
	for _, predicate := range e.rev {
		links.statements = append(links.statements, statement{predicate: predicate, reverse: true})
	}
	if e.object == nil {
		return links
	}
	r.link(links, r.linkValue(e), e.object)
	return nil
}

// complete is step 12. It comes before the element's own statements, to keep them in page order.
func (r *Reader) complete(e *element) {
	if links := e.incomplete; links != nil {
		r.link(links, r.linkValue(e), e.subject)
	}
}

func (r *Reader) link(links *incomplete, value item.Value, object *subject) {
	for _, l := range links.lists {
		r.graph.extend(l, statement{value: value, object: object})
	}
	if object == links.blank {
		if links.blankGiven {
			return
		}
		links.blankGiven = true
	}
	for _, s := range links.statements {
		s.value = value
		s.object = object
		r.graph.add(links.subject, s)
	}
}

// addProperties is step 11.
func (r *Reader) addProperties(e *element) {
	predicates, _ := r.predicates(e, attrProperty)
	if len(predicates) == 0 {
		return
	}
	s, ok := r.propertyValue(e)
	if !ok {
		return
	}
	for _, predicate := range predicates {
		s.predicate = predicate
		if e.attrs.Has(attrInlist) {
			r.graph.extend(r.graph.list(e.lists, e.subject, predicate, e.span), s)
		} else {
			r.graph.add(e.subject, s)
		}
	}
}
