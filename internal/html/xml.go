package html

import (
	"bytes"
	"cmp"
	"strings"

	"github.com/itemgraph/itemgraph/internal/html/scan"
)

// An XHTML page is first read as XML, where elements nest exactly as they are written. Where a browser
// would show an error in place of the page, it is read again by HTML's rules, with [parser.xhtmlStartTag].
// Errors that leave no doubt about the tree, such as an unquoted attribute, are let through.
//
// https://www.w3.org/TR/xml/

type xmlReader struct {
	*parser
	namespaces map[string]Kind // by prefix, with "" for the default; 0 if unbound
	shadowed   []binding
	hasRoot    bool
	allowance  int // the bytes that entities may still stand for
}

// A binding is what a prefix meant outside the element at a depth.
type binding struct {
	depth  int32
	prefix string
	kind   Kind
}

// readXML builds the tree, and reports whether the page was well-formed and within the limits.
func (p *parser) readXML() bool {
	// A page that forgot its namespace still means HTML.
	x := xmlReader{parser: p, namespaces: map[string]Kind{"": Element}, allowance: entityAllowance(len(p.src))}
	p.tree.xml = true
	return x.readContent(Range{0, int32(len(p.src))}, 0)
}

// readContent reads the page, or the text of an entity within so many others. It must close all that it opens.
func (x *xmlReader) readContent(content Range, nesting int) bool {
	outerSrc, outerPos := x.src, x.pos
	defer func() { x.src, x.pos = outerSrc, outerPos }()
	x.src, x.pos = x.tree.Source[:content.To], int(content.From)

	floor := x.open.depth()
	for x.pos < len(x.src) {
		var ok bool
		switch rest := x.src[x.pos:]; {
		case rest[0] != '<':
			ok = x.readText(nesting)
		case bytes.HasPrefix(rest, []byte("</")):
			ok = x.open.depth() > floor && x.readEndTag()
		case bytes.HasPrefix(rest, []byte("<!--")):
			ok = x.readSection(Comment, "<!--", "-->")
		case bytes.HasPrefix(rest, []byte("<![CDATA[")):
			ok = x.open.depth() > 0 && x.readSection(Text, "<![CDATA[", "]]>")
		case scan.HasPrefixFold(rest, "<!doctype"):
			ok = !x.hasRoot && x.readDoctype()
		case bytes.HasPrefix(rest, []byte("<?")):
			ok = x.skipPast(x.pos, "?>") < len(x.src)
		default:
			ok = len(rest) > 1 && startsXMLName(rest[1]) && x.readStartTag()
		}
		if !ok || len(x.tree.Nodes) > x.maxNodes {
			return false
		}
	}
	return x.open.depth() == floor
}

func startsXMLName(c byte) bool { return isLetter(c) || c == '_' || c == ':' || c >= 0x80 }

func (x *xmlReader) readSection(kind Kind, opening, closing string) bool {
	from := x.pos + len(opening)
	to := x.skipPast(from, closing)
	x.insert(kind, noTag, Range{int32(from), int32(to)}, 0)
	return to < len(x.src)
}

// readText reads up to the next tag, with the content of any entities on the way.
func (x *xmlReader) readText(nesting int) bool {
	from := x.pos
	src := x.src[:indexFrom(x.src, from, '<')]
	x.pos = len(src)
	if x.open.depth() == 0 {
		return skipSpace(src, from) == len(src)
	}
	for at := indexFrom(src, from, '&'); at < len(src); at = indexFrom(src, at+1, '&') {
		name := referenceName(src[at:])
		if name == nil {
			return false // most likely a script that was written for HTML
		}
		if entity, ok := x.tree.entities[string(name)]; ok {
			x.insertXMLText(from, at)
			if !x.afford(entity, nesting) || !x.readContent(entity, nesting+1) {
				return false
			}
			from = at + len("&;") + len(name)
		}
	}
	x.insertXMLText(from, len(src))
	return true
}

func (x *xmlReader) insertXMLText(from, to int) {
	if from < to {
		x.insert(Text, noTag, Range{int32(from), int32(to)}, withReferences|asXML)
	}
}

func (x *xmlReader) readStartTag() bool {
	isSecondRoot := x.open.depth() == 0 && x.hasRoot
	if isSecondRoot || !x.readTag(startTagToken, x.pos+len("<")) {
		return false
	}
	x.hasRoot = true
	source := x.token.source
	if x.tree.entities != nil && !x.affordReferences(source, 0) {
		return false
	}
	x.bindNamespaces(source)

	kind, tag := x.namespaces[""], x.token.tag
	if prefix, local, ok := bytes.Cut(x.writtenName(source), []byte(":")); ok {
		kind = cmp.Or(x.namespaces[string(prefix)], OtherElement)
		if kind != OtherElement {
			tag = x.tree.names.find(local, true)
			x.open.makeRoom(tag)
		}
	}
	id := x.insertTag(kind, tag, source, x.token.flags)
	x.tree.noteElement(id)
	if kind == Element {
		x.push(id, tag, htmlSlot(tag), 0)
	} else {
		x.push(id, noTag, foreignSlot(tag), foreign)
	}
	if x.selfClosing() {
		x.closeElement()
	}
	return true
}

// writtenName returns the name in a start tag, with its prefix.
func (x *xmlReader) writtenName(tag Range) []byte {
	return x.tree.Source[tag.From+1 : tagNameEnd(x.tree.Source, int(tag.From))]
}

func (x *xmlReader) readEndTag() bool {
	name := x.writtenName(x.tree.Nodes[x.open.top.node].Source)
	from := x.pos + len("</")
	if !bytes.HasPrefix(x.src[from:], name) {
		return false
	}
	end := skipSpace(x.src, from+len(name))
	if end == len(x.src) || x.src[end] != '>' {
		return false
	}
	x.pos = end + 1
	x.closeElement()
	return true
}

func (x *xmlReader) closeElement() {
	for n := len(x.shadowed); n > 0 && x.shadowed[n-1].depth == x.open.depth(); n-- {
		outer := x.shadowed[n-1]
		x.namespaces[outer.prefix] = outer.kind
		x.shadowed = x.shadowed[:n-1]
	}
	x.pop()
}

// bindNamespaces applies the xmlns attributes of an element that is about to be opened.
func (x *xmlReader) bindNamespaces(tag Range) {
	if !bytes.Contains(x.src[tag.From:tag.To], []byte("xmlns")) {
		return
	}
	for name, value := range writtenAttrs(x.src, tag) {
		declares, prefix, _ := strings.Cut(string(x.src[name.From:name.To]), ":")
		if declares == "xmlns" {
			x.shadowed = append(x.shadowed, binding{x.open.depth() + 1, prefix, x.namespaces[prefix]})
			x.namespaces[prefix] = kindInNamespace(string(x.tree.appendValue(nil, value)))
		}
	}
}

func kindInNamespace(namespace string) Kind {
	switch namespace {
	case "http://www.w3.org/1999/xhtml", "":
		return Element
	case "http://www.w3.org/2000/svg":
		return SVGElement
	case "http://www.w3.org/1998/Math/MathML":
		return MathElement
	}
	return OtherElement
}

// xmlLang returns the value of a start tag's xml:lang, which in XML outranks lang.
func (t *Tree) xmlLang(tag Range) (_ Range, ok bool) {
	for name, value := range writtenAttrs(t.Source, tag) {
		if string(t.Source[name.From:name.To]) == "xml:lang" {
			return value, true
		}
	}
	return Range{}, false
}

// xhtmlStartTag handles a start tag of an XHTML page that is not well-formed. A tag that closes
// itself still does so, or else <script/> would take the rest of the page for its text.
func (p *parser) xhtmlStartTag() {
	start := p.token
	p.emptyTag = p.selfClosing()
	p.dispatch()
	if p.emptyTag && p.tree.Nodes[p.open.top.node].Source == start.source {
		p.token.set(endTagToken, start.tag, p.pos, p.pos, 0)
		p.dispatch()
	}
}
