package format

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/itemgraph/itemgraph/rdf"
)

const (
	rdfXMLHeader = `<?xml version="1.0" encoding="UTF-8"?>` + "\n" +
		`<rdf:RDF xmlns:rdf="` + rdf.Namespace + `">` + "\n"
	rdfXMLFooter = "</rdf:RDF>\n"
)

// A TermError says that a page has a term that RDF/XML cannot hold. Every other RDF format can.
type TermError struct {
	Term   string
	Reason string
}

// Error names the term.
func (e *TermError) Error() string {
	return fmt.Sprintf("RDF/XML cannot hold %.200q: %s; use another RDF format", e.Term, e.Reason)
}

// https://www.w3.org/TR/rdf-syntax-grammar/
func (e *encoder) rdfXML() {
	var subject rdf.Term
	defaultNamespace := ""
	for t := range e.graph.Triples() {
		if !e.ok() {
			return
		}
		namespace, name := e.splitXMLName(t.Predicate)
		if t.Subject != subject {
			if len(e.out) > 0 {
				e.put("  </rdf:Description>\n")
			}
			subject = t.Subject
			defaultNamespace = namespace
			if t.Predicate == rdf.Type && t.Object.Kind == rdf.IRI {
				defaultNamespace, _ = splitIRI(t.Object.Value) // the likely namespace of what follows
			}
			e.put("  <rdf:Description")
			e.putXMLNode(" rdf:about", &subject)
			e.declareNamespace(&defaultNamespace)
			e.put(">\n")
		}
		e.putXMLProperty(namespace, name, defaultNamespace, &t.Object)
	}
	if len(e.out) > 0 {
		e.put("  </rdf:Description>\n")
	}
}

// declareNamespace makes a namespace the default, or clears it if there is no call for that.
func (e *encoder) declareNamespace(namespace *string) {
	if *namespace == rdf.Namespace || isReservedNamespace(*namespace) {
		*namespace = ""
	} else {
		e.putXMLAttribute(" xmlns", *namespace)
	}
}

func (e *encoder) putXMLProperty(namespace, name, defaultNamespace string, object *rdf.Term) {
	prefix := ""
	if namespace == rdf.Namespace {
		prefix = "rdf:"
	}
	e.put("    <")
	e.put(prefix)
	e.put(name)
	if namespace != defaultNamespace {
		e.declareNamespace(&namespace)
	}
	if object.Kind != rdf.Literal {
		e.putXMLNode(" rdf:resource", object)
		e.put("/>\n")
		return
	}
	if object.Datatype != "" {
		e.putXMLAttribute(" rdf:datatype", object.Datatype)
	} else if object.Lang != "" {
		e.putXMLAttribute(" xml:lang", object.Lang)
	}
	e.putByte('>')
	e.putXMLText(object.Value)
	e.put("</")
	e.put(prefix)
	e.put(name)
	e.put(">\n")
}

func (e *encoder) putXMLNode(attribute string, t *rdf.Term) {
	if t.Kind == rdf.IRI {
		e.putXMLAttribute(attribute, t.Value)
		return
	}
	e.put(` rdf:nodeID="`)
	e.putLabel(t.Node)
	e.putByte('"')
}

// putXMLAttribute takes an IRI or a language tag, which have no quotes or white space.
func (e *encoder) putXMLAttribute(name, value string) {
	e.put(name)
	e.put(`="`)
	e.putXMLText(value)
	e.putByte('"')
}

// nonCharacterLead is the first byte of U+FFFE and U+FFFF.
const nonCharacterLead = 0xEF

var specialInXML = func() (table [256]bool) {
	for c := range table {
		table[c] = c < ' ' && c != '\n' && c != '\t' || c == '&' || c == '<' || c == '>' ||
			c == 0x7F || c == c1Lead || c == nonCharacterLead
	}
	return table
}()

func (e *encoder) putXMLText(s string) {
	from := 0
	for at := 0; at < len(s); at++ {
		if !specialInXML[s[at]] {
			continue
		}
		r, width := utf8.DecodeRuneInString(s[at:])
		if r < ' ' && r != '\r' || r == 0xFFFE || r == 0xFFFF {
			e.fail(&TermError{s, fmt.Sprintf("XML has no character %U", r)})
			return
		}
		if r >= 0xA0 {
			continue
		}
		e.put(s[from:at])
		from = at + width
		switch r {
		case '&':
			e.put("&amp;")
		case '<':
			e.put("&lt;")
		case '>':
			e.put("&gt;")
		default:
			e.put("&#")
			e.putInt(int(r))
			e.putByte(';')
		}
	}
	e.put(s[from:])
}

// splitXMLName parts a predicate before the longest XML name at its end.
func (e *encoder) splitXMLName(iri string) (namespace, name string) {
	namespace, name = splitIRI(iri)
	if name == "" {
		at := len(strings.TrimRightFunc(iri, isXMLNameRune))
		if strings.HasSuffix(iri[:at], "%") {
			at += 2 // a namespace cannot end inside an escape
		}
		name = strings.TrimLeftFunc(iri[at:], func(r rune) bool { return !isXMLNameStart(r) })
		namespace = iri[:len(iri)-len(name)]
	}
	switch {
	case name == "":
		e.fail(&TermError{iri, "a property must end in an XML name"})
	case isReservedNamespace(namespace) || namespace == rdf.Namespace && strings.Contains(rdfSyntaxNames, " "+name+" "):
		e.fail(&TermError{iri, "the name is reserved"})
	}
	return namespace, name
}

const rdfSyntaxNames = " RDF ID about bagID parseType resource nodeID datatype Description" +
	" li aboutEach aboutEachPrefix "

func isReservedNamespace(namespace string) bool {
	return namespace == "http://www.w3.org/2000/xmlns/" || namespace == "http://www.w3.org/XML/1998/namespace"
}

// https://www.w3.org/TR/xml/#NT-NameStartChar, less the colon
var xmlNameStart = &unicode.RangeTable{
	R16: []unicode.Range16{
		{Lo: 'A', Hi: 'Z', Stride: 1}, {Lo: '_', Hi: '_', Stride: 1}, {Lo: 'a', Hi: 'z', Stride: 1},
		{Lo: 0xC0, Hi: 0xD6, Stride: 1}, {Lo: 0xD8, Hi: 0xF6, Stride: 1}, {Lo: 0xF8, Hi: 0x2FF, Stride: 1},
		{Lo: 0x370, Hi: 0x37D, Stride: 1}, {Lo: 0x37F, Hi: 0x1FFF, Stride: 1}, {Lo: 0x200C, Hi: 0x200D, Stride: 1},
		{Lo: 0x2070, Hi: 0x218F, Stride: 1}, {Lo: 0x2C00, Hi: 0x2FEF, Stride: 1}, {Lo: 0x3001, Hi: 0xD7FF, Stride: 1},
		{Lo: 0xF900, Hi: 0xFDCF, Stride: 1}, {Lo: 0xFDF0, Hi: 0xFFFD, Stride: 1},
	},
	R32: []unicode.Range32{{Lo: 0x10000, Hi: 0xEFFFF, Stride: 1}},
}

func isXMLNameStart(r rune) bool { return unicode.Is(xmlNameStart, r) }

func isXMLNameRune(r rune) bool {
	return isXMLNameStart(r) || r >= '0' && r <= '9' || r == '-' || r == '.' || r == 0xB7 || r >= 0x300 && r <= 0x36F
}
