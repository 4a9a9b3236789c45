package html

import (
	"math/bits"
	"slices"

	"github.com/itemgraph/itemgraph/internal/html/scan"
)

// Attrs says which known attributes an element has, and where [Tree] keeps their values.
type Attrs struct {
	present uint64 // a bit for each key
	first   int32  // in attrCache.values, which are in the order of their keys
	plain   bool   // no value needs decoding
}

// Has reports whether the element has the attribute.
func (a Attrs) Has(name AttrKey) bool { return a.present&(1<<(name%maxAttrKeys)) != 0 }

type attrCache struct {
	read     []Attrs
	ofTag    map[Range]Attrs // for clones, so that a long tag is read once
	values   []Range
	unsorted [maxAttrKeys]Range // by key, for the tag being read
	edges    scan.Edges
	scratch  []byte
}

func (c *attrCache) reset() {
	c.read = c.read[:0]
	c.ofTag = nil
	c.values = c.values[:0]
}

// reserve spares a page with many marked elements the garbage of growing in steps.
func (c *attrCache) reserve(marked int) {
	c.read = slices.Grow(c.read, marked+marked/4)
	c.values = slices.Grow(c.values, 2*marked)
}

// Attrs returns the known attributes of an element. Its tag is read on the first call.
func (t *Tree) Attrs(n NodeID) Attrs { return t.attrsOf(&t.Nodes[n]) }

func (t *Tree) attrsOf(node *Node) Attrs {
	c := &t.attrs
	if node.attrs == 0 {
		c.read = append(c.read, t.readElementAttrs(node))
		node.attrs = int32(len(c.read))
	}
	return c.read[node.attrs-1]
}

func (t *Tree) readElementAttrs(node *Node) Attrs {
	if node.Flags&Cloned == 0 {
		return t.readAttrs(node.Source, t.mergedTags(node))
	}
	attrs, ok := t.attrs.ofTag[node.Source]
	if !ok {
		if t.attrs.ofTag == nil {
			t.attrs.ofTag = map[Range]Attrs{}
		}
		attrs = t.readAttrs(node.Source, nil)
		t.attrs.ofTag[node.Source] = attrs
	}
	return attrs
}

// readAttrs reads a start tag and those that were merged into it. The first value of a name wins.
func (t *Tree) readAttrs(tag Range, merged []Range) Attrs {
	c := &t.attrs
	attrs := t.readRegularTag(tag)
	if attrs.present == 0 {
		attrs.present = t.readAnyTag(tag, attrs.present)
	}
	for _, later := range merged {
		attrs.present = t.readAnyTag(later, attrs.present)
		attrs.plain = false
	}
	if t.xml {
		attrs.plain = false
		if value, ok := t.xmlLang(tag); ok {
			attrs.present |= 1 << AttrLang
			c.unsorted[AttrLang] = value
		}
	}
	attrs.present &^= 1 << NoAttr
	attrs.first = int32(len(c.values))
	for rest := attrs.present; rest != 0; rest &= rest - 1 {
		c.values = append(c.values, c.unsorted[bits.TrailingZeros64(rest)%maxAttrKeys])
	}
	return attrs
}

// readAnyTag puts the values of keys that are not yet present in attrCache.unsorted, and returns those that now are.
func (t *Tree) readAnyTag(tag Range, present uint64) uint64 {
	for name, value := range writtenAttrs(t.Source, tag) {
		key := findAttrKey(t.Source, name) % maxAttrKeys
		if present&(1<<key) == 0 {
			present |= 1 << key
			t.attrs.unsorted[key] = value
		}
	}
	return present
}

// readRegularTag is the quick [Tree.readAnyTag] for a first tag. It has read the tag if [NoAttr] is present.
func (t *Tree) readRegularTag(tag Range) Attrs {
	const shortestWithAttr = int32(len("<a id>"))
	src := t.Source
	if tag.To-tag.From < shortestWithAttr {
		return Attrs{present: 1 << NoAttr}
	}
	edges, plain := t.attrs.edges.List(src, int(tag.From)+len("<"))
	if len(edges) < 2 || src[edges[1]] == '=' { // which does not end the name of a tag
		return Attrs{}
	}
	present := uint64(1 << NoAttr)
	for at := 2; at+1 < len(edges); at += 2 {
		name, value := Range{edges[at], edges[at+1]}, Range{}
		if src[name.To] == '=' {
			value = Range{name.To + int32(len(`="`)), edges[at+2]}
			at++
		}
		key := findAttrKey(src, name) % maxAttrKeys
		if present&(1<<key) != 0 {
			key = NoAttr
		}
		present |= 1 << key
		t.attrs.unsorted[key] = value
	}
	return Attrs{present: present, plain: plain}
}

// Value returns an attribute's decoded value, or nil if it is absent.
// The bytes are good until the next call.
func (t *Tree) Value(a Attrs, name AttrKey) []byte {
	if !a.Has(name) {
		return nil
	}
	earlier := bits.OnesCount64(a.present & (1<<(name%maxAttrKeys) - 1))
	value := t.attrs.values[int(a.first)+earlier]
	if a.plain || (isPlain(t.Source, value) && (!t.xml || value.From == value.To)) {
		return t.Source[value.From:value.To]
	}
	t.attrs.scratch = t.appendValue(t.attrs.scratch[:0], value)
	return t.attrs.scratch
}

// Attr returns an attribute's decoded value, or "" if it is absent.
func (t *Tree) Attr(n NodeID, name AttrKey) string { return string(t.Value(t.Attrs(n), name)) }
