package html

import "math/bits"

// Attrs says which known attributes an element has, and where [Tree] keeps their values.
type Attrs struct {
	// The two halves of a bit for each key. One uint64 would pad the struct from 12 bytes to 16.
	low, high uint32
	first     int32 // in attrCache.values, which are in the order of their keys
}

func (a Attrs) present() uint64 { return uint64(a.high)<<32 | uint64(a.low) }

// Has reports whether the element has the attribute.
func (a Attrs) Has(name AttrKey) bool { return a.present()&(1<<(name%maxAttrKeys)) != 0 }

type attrCache struct {
	read     []Attrs
	ofTag    map[Range]Attrs // for clones, so that a long tag is read once
	values   []Range
	unsorted [maxAttrKeys]Range // by key, for the tag being read
	scratch  []byte
}

func (c *attrCache) reset() {
	c.read = c.read[:0]
	c.ofTag = nil
	c.values = c.values[:0]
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
	const unknown = 1 << NoAttr // set from the start, so that unknown names count as repeats
	present := uint64(unknown)
	values := &t.attrs.unsorted
	for {
		for name, value := range writtenAttrs(t.Source, tag) {
			key := findAttrKey(t.Source, name) % maxAttrKeys
			if present&(1<<key) == 0 {
				present |= 1 << key
				values[key] = value
			}
		}
		if len(merged) == 0 {
			break
		}
		tag = merged[0]
		merged = merged[1:]
	}
	if t.xml {
		if value, ok := t.xmlLang(tag); ok {
			present |= 1 << AttrLang
			values[AttrLang] = value
		}
	}
	present &^= unknown
	attrs := Attrs{low: uint32(present), high: uint32(present >> 32), first: int32(len(t.attrs.values))}
	for rest := present; rest != 0; rest &= rest - 1 {
		t.attrs.values = append(t.attrs.values, values[bits.TrailingZeros64(rest)%maxAttrKeys])
	}
	return attrs
}

// Value returns an attribute's decoded value, or nil if it is absent.
// The bytes are good until the next call.
func (t *Tree) Value(a Attrs, name AttrKey) []byte {
	if !a.Has(name) {
		return nil
	}
	earlier := bits.OnesCount64(a.present() & (1<<(name%maxAttrKeys) - 1))
	value := t.attrs.values[int(a.first)+earlier]
	if isPlain(t.Source, value) && (!t.xml || value.From == value.To) {
		return t.Source[value.From:value.To]
	}
	t.attrs.scratch = t.appendValue(t.attrs.scratch[:0], value)
	return t.attrs.scratch
}

// Attr returns an attribute's decoded value, or "" if it is absent.
func (t *Tree) Attr(n NodeID, name AttrKey) string { return string(t.Value(t.Attrs(n), name)) }
