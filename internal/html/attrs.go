package html

import (
	"math/bits"
	"slices"

	"github.com/itemgraph/itemgraph/internal/html/scan"
)

// An AttrKey is the name of an attribute that the parser or its callers read.
type AttrKey uint8

// The attributes that [Tree.Attrs] finds. There is room for 31.
const (
	NoAttr AttrKey = iota
	AttrItemscope
	AttrItemprop
	AttrItempropReverse
	AttrItemtype
	AttrItemid
	AttrItemref
	AttrContent
	AttrHref
	AttrSrc
	AttrData
	AttrValue
	AttrDatetime
	AttrCite
	AttrID
	AttrLang
	AttrType
	AttrName
	AttrProperty
	AttrRel
	AttrSrcset
	AttrDataSrc
	AttrCharset
	AttrHTTPEquiv
	AttrEncoding
	AttrColor
	AttrFace
	AttrSize
	knownAttrs
)

var attrNames = [knownAttrs]string{
	AttrItemscope:       "itemscope",
	AttrItemprop:        "itemprop",
	AttrItempropReverse: "itemprop-reverse",
	AttrItemtype:        "itemtype",
	AttrItemid:          "itemid",
	AttrItemref:         "itemref",
	AttrContent:         "content",
	AttrHref:            "href",
	AttrSrc:             "src",
	AttrData:            "data",
	AttrValue:           "value",
	AttrDatetime:        "datetime",
	AttrCite:            "cite",
	AttrID:              "id",
	AttrLang:            "lang",
	AttrType:            "type",
	AttrName:            "name",
	AttrProperty:        "property",
	AttrRel:             "rel",
	AttrSrcset:          "srcset",
	AttrDataSrc:         "data-src",
	AttrCharset:         "charset",
	AttrHTTPEquiv:       "http-equiv",
	AttrEncoding:        "encoding",
	AttrColor:           "color",
	AttrFace:            "face",
	AttrSize:            "size",
}

func (a AttrKey) String() string { return attrNames[a] }

// attrsBySlot holds the names by their length and their first eight bytes. No two share a slot.
var attrsBySlot = func() (table [128]struct {
	start  uint64
	length uint8
	key    AttrKey
}) {
	for key := NoAttr + 1; key < knownAttrs; key++ {
		name := attrNames[key]
		start := foldedStart([]byte(name), 0, len(name))
		slot := &table[attrSlot(start, len(name))]
		slot.start, slot.length, slot.key = start, uint8(len(name)), key
	}
	return table
}()

func attrSlot(start uint64, length int) uint64 {
	return (start + uint64(length)) * 0x47733E847D718D73 >> 57
}

// foldedStart returns up to eight bytes of a name with their case bit set. Among
// the bytes that a name can have, only a letter's other case then equals a letter or a hyphen.
func foldedStart(src []byte, from, length int) uint64 {
	const caseBits = 0x2020202020202020
	return (wordAt(src, from) | caseBits) & (1<<(8*uint(min(length, 8))) - 1)
}

func findAttrKey(src []byte, name Range) AttrKey {
	length := int(name.To - name.From)
	start := foldedStart(src, int(name.From), length)
	slot := &attrsBySlot[attrSlot(start, length)]
	if slot.start != start || int(slot.length) != length || length > 8 && !scan.EqualFold(src[name.From+8:name.To], attrNames[slot.key][8:]) {
		return NoAttr
	}
	return slot.key
}

// Attrs says which known attributes an element has, and where [Tree] keeps their values.
type Attrs struct {
	present uint32 // bit 0, for NoAttr, tells a read tag from an unread one
	first   int32  // in attrCache.values, which are in the order of their names
}

// Has reports whether the element has the attribute.
func (a Attrs) Has(name AttrKey) bool { return a.present&^1&(1<<name) != 0 }

type attrCache struct {
	ofNode   []Attrs
	ofTag    map[Range]Attrs // for clones, so that a long tag is read once
	values   []Range
	unsorted [32]Range // by key, for the tag being read
	scratch  []byte
}

func (c *attrCache) reset() {
	c.ofNode, c.ofTag, c.values = c.ofNode[:0], nil, c.values[:0]
}

// Attrs returns the known attributes of an element. Its tag is read on the first call.
func (t *Tree) Attrs(n NodeID) Attrs {
	c := &t.attrs
	if len(c.ofNode) == 0 {
		c.ofNode = slices.Grow(c.ofNode, len(t.Nodes))[:len(t.Nodes)]
		clear(c.ofNode)
	}
	if c.ofNode[n].present == 0 {
		c.ofNode[n] = t.readElementAttrs(&t.Nodes[n])
	}
	return c.ofNode[n]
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

func (t *Tree) readAttrs(tag Range, merged []Range) Attrs {
	attrs := Attrs{present: 1, first: int32(len(t.attrs.values))}
	values := &t.attrs.unsorted
	for {
		for name, value := range writtenAttrs(t.Source, tag) {
			if key := findAttrKey(t.Source, name) % 32; attrs.present&(1<<key) == 0 {
				attrs.present, values[key] = attrs.present|1<<key, value
			}
		}
		if len(merged) == 0 {
			break
		}
		tag, merged = merged[0], merged[1:]
	}
	for rest := attrs.present &^ 1; rest != 0; rest &= rest - 1 {
		t.attrs.values = append(t.attrs.values, values[bits.TrailingZeros32(rest)%32])
	}
	return attrs
}

// Value returns an attribute's decoded value, or nil if it is absent.
// The bytes are good until the next call.
func (t *Tree) Value(a Attrs, name AttrKey) []byte {
	if !a.Has(name) {
		return nil
	}
	value := t.attrs.values[int(a.first)+bits.OnesCount32(a.present&(1<<name-2))]
	if isPlain(t.Source, value) {
		return t.Source[value.From:value.To]
	}
	t.attrs.scratch = t.appendValue(t.attrs.scratch[:0], value)
	return t.attrs.scratch
}

// Attr returns an attribute's decoded value, or "" if it is absent.
func (t *Tree) Attr(n NodeID, name AttrKey) string { return string(t.Value(t.Attrs(n), name)) }
