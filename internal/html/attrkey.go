package html

import (
	"slices"

	"github.com/itemgraph/itemgraph/internal/html/scan"
)

// An AttrKey is the name of an attribute that the parser or its callers read.
type AttrKey uint8

// The attributes that the parser or several of its callers need. [NewAttrKey] adds others.
const (
	NoAttr AttrKey = iota
	AttrCharset
	AttrCite
	AttrColor
	AttrContent
	AttrData
	AttrDatetime
	AttrEncoding
	AttrFace
	AttrFor
	AttrHref
	AttrHTTPEquiv
	AttrID
	AttrLang
	AttrName
	AttrRel
	AttrSize
	AttrSrc
	AttrType
	AttrValue
)

// maxAttrKeys is the number of bits in [Attrs].
const maxAttrKeys = 64

var attrNames = []string{
	AttrCharset:   "charset",
	AttrCite:      "cite",
	AttrColor:     "color",
	AttrContent:   "content",
	AttrData:      "data",
	AttrDatetime:  "datetime",
	AttrEncoding:  "encoding",
	AttrFace:      "face",
	AttrFor:       "for",
	AttrHref:      "href",
	AttrHTTPEquiv: "http-equiv",
	AttrID:        "id",
	AttrLang:      "lang",
	AttrName:      "name",
	AttrRel:       "rel",
	AttrSize:      "size",
	AttrSrc:       "src",
	AttrType:      "type",
	AttrValue:     "value",
}

// attrSlots is a hash table of the names, by their length and their first eight bytes.
// It is at most a quarter full, so a name that it lacks mostly meets an empty slot at once.
var attrSlots [256]struct {
	start  uint64
	length uint8
	key    AttrKey
}

func init() {
	for key := NoAttr + 1; int(key) < len(attrNames); key++ {
		addAttrSlot(key)
	}
}

// NewAttrKey makes [Tree.Attrs] find the attribute with this lower-case name, and returns its key.
// Call it only to initialise a package's variables, since trees read the keys without a lock.
func NewAttrKey(name string) AttrKey {
	if known := slices.Index(attrNames, name); known >= 0 {
		return AttrKey(known)
	}
	if len(attrNames) == maxAttrKeys {
		panic("html: no room for the attribute " + name)
	}
	key := AttrKey(len(attrNames))
	attrNames = append(attrNames, name)
	addAttrSlot(key)
	return key
}

func (a AttrKey) String() string { return attrNames[a] }

func addAttrSlot(key AttrKey) {
	name := attrNames[key]
	start := foldedStart([]byte(name), 0, len(name))
	at := firstAttrSlot(start, len(name))
	for attrSlots[at].key != NoAttr {
		at++
	}
	slot := &attrSlots[at]
	slot.start = start
	slot.length = uint8(len(name))
	slot.key = key
}

// firstAttrSlot is Fibonacci hashing.
func firstAttrSlot(start uint64, length int) uint8 {
	const goldenRatio = 0x9E3779B97F4A7C15
	return uint8((start + uint64(length)) * goldenRatio >> 56)
}

// foldedStart returns up to eight bytes of a name with their case bit set. Among the bytes that a name can have,
// only a letter's other case then equals a letter or a hyphen.
func foldedStart(src []byte, from, length int) uint64 {
	const caseBits = 0x2020202020202020
	return (scan.WordAt(src, from) | caseBits) & (1<<(8*uint(min(length, 8))) - 1)
}

func findAttrKey(src []byte, name Range) AttrKey {
	length := int(name.To - name.From)
	start := foldedStart(src, int(name.From), length)
	for at := firstAttrSlot(start, length); attrSlots[at].key != NoAttr; at++ {
		slot := &attrSlots[at]
		if slot.start != start || int(slot.length) != length {
			continue
		}
		if length <= 8 || scan.EqualFold(src[name.From+8:name.To], attrNames[slot.key][8:]) {
			return slot.key
		}
	}
	return NoAttr
}
