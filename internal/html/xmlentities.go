package html

import (
	"bytes"
	"slices"
	"strings"
)

// An XML doctype can declare entities, which stand for text or markup. Their
// text stays where it is in the source, and nodes refer to it there.
// External entities are never fetched, and other declarations are passed over.

// readDoctype reads a doctype and the entities in its internal subset.
func (x *xmlReader) readDoctype() bool {
	if x.skipQuotedTo("[>") != '[' {
		return x.pos < len(x.src)
	}
	for x.pos < len(x.src) {
		switch rest := x.src[x.pos:]; {
		case rest[0] == ']':
			return x.skipQuotedTo(">") == '>'
		case bytes.HasPrefix(rest, []byte("<!--")):
			x.skipPast(x.pos+len("<!--"), "-->")
		case bytes.HasPrefix(rest, []byte("<?")):
			x.skipPast(x.pos, "?>")
		case rest[0] == '<':
			from := x.pos
			x.skipQuotedTo(">")
			x.declare(from, x.pos)
		default:
			x.pos++
		}
	}
	return false
}

// skipQuotedTo moves past the next of these bytes that is outside quotes, and returns it, or 0 at the end.
func (x *xmlReader) skipQuotedTo(stops string) byte {
	for x.pos < len(x.src) {
		c := x.src[x.pos]
		x.pos++
		switch {
		case c == '"', c == '\'':
			x.skipPast(x.pos, string(rune(c)))
		case strings.IndexByte(stops, c) >= 0:
			return c
		}
	}
	return 0
}

var predefinedEntities = []string{"lt", "gt", "amp", "apos", "quot"}

// declare notes a declaration of the form <!ENTITY name "text">. The first of a name wins.
func (x *xmlReader) declare(from, to int) {
	src := x.src[:to]
	if !bytes.HasPrefix(src[from:], []byte("<!ENTITY")) {
		return
	}
	start := skipSpace(src, from+len("<!ENTITY"))
	end := tagNameEnd(src, start)
	quote := skipSpace(src, end)
	if quote == len(src) || src[quote] != '"' && src[quote] != '\'' {
		return
	}
	name := string(src[start:end])
	if _, known := x.tree.entities[name]; known || slices.Contains(predefinedEntities, name) {
		return
	}
	if x.tree.entities == nil {
		x.tree.entities = map[string]Range{}
	}
	x.tree.entities[name] = Range{int32(quote + 1), int32(indexFrom(src, quote+1, src[quote]))}
}

// referenceName returns what stands between the "&" that src starts with and its ";", or nil if that is no reference.
func referenceName(src []byte) []byte {
	for i, c := range src[1:] {
		switch {
		case c == ';' && i > 0:
			return src[1 : 1+i]
		case !startsXMLName(c) && !isDigit(c) && c != '#' && c != '-' && c != '.':
			return nil
		}
	}
	return nil
}

// entityAllowance bounds what all the entities of a page stand for. Entities
// that refer to others can multiply, and browsers too take that for an error.
func entityAllowance(pageSize int) int { return 1<<20 + pageSize }

// afford counts one use of an entity within so many others, and reports whether it is allowed.
func (x *xmlReader) afford(entity Range, nesting int) bool {
	const deepest, leastCost = 40, 16
	x.allowance -= leastCost + int(entity.To-entity.From)
	return x.allowance >= 0 && nesting < deepest
}

// affordReferences counts the entities in a tag now, so that its values can be expanded later with no check.
func (x *xmlReader) affordReferences(text Range, nesting int) bool {
	src := x.tree.Source[:text.To]
	for at := indexFrom(src, int(text.From), '&'); at < len(src); at = indexFrom(src, at+1, '&') {
		entity, ok := x.tree.entities[string(referenceName(src[at:]))]
		if ok && !(x.afford(entity, nesting) && x.affordReferences(entity, nesting+1)) {
			return false
		}
	}
	return true
}

// appendXMLValue decodes an attribute's value, in which XML makes a space of each tab and line break.
func (t *Tree) appendXMLValue(dst []byte, value Range) []byte {
	for src := t.Source[value.From:value.To]; len(src) > 0; {
		width := 1
		switch c := src[0]; {
		case IsSpace(c):
			_, width = peekChar(src, 0)
			dst = append(dst, ' ')
		case c == '&' && t.isEntity(referenceName(src)):
			name := referenceName(src)
			dst = t.appendXMLValue(dst, t.entities[string(name)])
			width = len("&;") + len(name)
		default:
			dst, width = appendChar(dst, src, withReferences|asXML, true)
		}
		src = src[width:]
	}
	return dst
}

func (t *Tree) isEntity(name []byte) bool {
	_, ok := t.entities[string(name)]
	return ok
}
