package html

import (
	"bytes"
	"iter"

	"github.com/itemgraph/itemgraph/internal/html/scan"
)

// nextAttr reads the attribute of a tag that comes next from an offset. If there
// is none, its name is empty and next is at the closing ">" or the end of src.
//
// https://html.spec.whatwg.org/multipage/parsing.html#before-attribute-name-state
func nextAttr(src []byte, at int) (name, value Range, next int) {
	for at < len(src) && chars[src[at]]&beforeAttr != 0 {
		at++
	}
	if at == len(src) || src[at] == '>' {
		return Range{}, Range{}, at
	}
	from := at
	// Letters sort after every byte that ends a name.
	at += 1 + scan.First(scan.Below(scan.WordAt(src, at+1), '?'))
	for at < len(src) && chars[src[at]]&attrNameStop == 0 {
		at++
	}
	name = Range{int32(from), int32(at)}
	at = skipSpace(src, at)
	if at == len(src) || src[at] != '=' {
		return name, Range{}, at
	}
	from = skipSpace(src, at+1)
	at = from
	if at < len(src) && (src[at] == '"' || src[at] == '\'') {
		at = indexNear(src, from+1, src[from])
		return name, Range{int32(from + 1), int32(at)}, min(at+1, len(src))
	}
	for at < len(src) && chars[src[at]]&valueStop == 0 {
		at++
	}
	return name, Range{int32(from), int32(at)}, at
}

// writtenAttrs yields the name and value of each attribute of a whole start tag, repeats included.
func writtenAttrs(src []byte, tag Range) iter.Seq2[Range, Range] {
	return func(yield func(name, value Range) bool) {
		for at := tagNameEnd(src, int(tag.From)); tag.From < tag.To; {
			name, value, next := nextAttr(src, at)
			if name.From == name.To || !yield(name, value) {
				return
			}
			at = next
		}
	}
}

// MayHaveValue reports whether a start tag at an offset could have an attribute whose value passes a test.
// It serves a search of a page that is not parsed yet, so it says yes where it would take long to tell.
func MayHaveValue(src []byte, at int, name AttrKey, passes func(value []byte) bool) bool {
	const longestTag = 1024
	tag := src[at:min(at+longestTag, len(src))]
	for from := tagNameEnd(tag, 0); from < len(tag); {
		written, value, next := nextAttr(tag, from)
		switch {
		case next == len(tag):
			return true
		case written.From == written.To:
			return false
		case findAttrKey(tag, written) == name:
			text := tag[value.From:value.To]
			return bytes.IndexByte(text, '&') >= 0 || passes(text)
		}
		from = next
	}
	return true
}

// An Attribute is a decoded attribute.
type Attribute struct{ Name, Value string }

// Attributes returns all the attributes of an element in source order. It is
// slow beside [Tree.Attrs], which knows only the names that have a constant.
func (t *Tree) Attributes(n NodeID) []Attribute {
	return t.attributes(append([]Range{t.Nodes[n].Source}, t.mergedTags(&t.Nodes[n])...)...)
}

func (t *Tree) attributes(startTags ...Range) (all []Attribute) {
	seen := map[string]bool{}
	for _, tag := range startTags {
		for written, value := range writtenAttrs(t.Source, tag) {
			if name := string(appendName(nil, t.Source[written.From:written.To])); !seen[name] {
				seen[name] = true
				all = append(all, Attribute{name, string(t.appendValue(nil, value))})
			}
		}
	}
	return all
}

func (t *Tree) appendValue(dst []byte, value Range) []byte {
	if t.xml {
		return t.appendXMLValue(dst, value)
	}
	return appendDecoded(dst, t.Source[value.From:value.To], withReferences, true)
}

// mergedTags returns the later start tags that gave their attributes to an element.
func (t *Tree) mergedTags(n *Node) []Range {
	switch {
	case n.Is(HTML):
		return t.merged[0]
	case n.Is(Body):
		return t.merged[1]
	}
	return nil
}
