package html

import (
	"github.com/itemgraph/itemgraph/internal/html/scan"
)

// shortTags finds a known tag of under eight bytes from those bytes as a word.
// Other names are found through longTags.
var (
	shortTags [1 << shortTagBits]struct {
		word uint64
		tag  Tag
	}
	longTags = make(map[string]Tag, knownTags)
)

// plainEndTags hold "name>" as a word, for the short tags whose end does no more than close the element.
var plainEndTags [knownTags]struct {
	word, mask uint64
	length     int
}

const (
	shortTagBits = 9
	// shortTagMultiplier gives each name a slot of its own. TestShortTagMultiplier derives it from the names.
	shortTagMultiplier = 0xCECDF60DC070E403
)

func shortTagSlot(word, multiplier uint64) uint64 { return word * multiplier >> (64 - shortTagBits) }

func init() {
	for tag := range knownTags {
		name := tags[tag].name
		longTags[name] = tag
		end := &plainEndTags[tag]
		end.word = 1 // which nothing equals under an empty mask
		if tag == noTag || len(name) >= 8 {
			continue
		}
		word := scan.WordAt([]byte(name), 0)
		slot := &shortTags[shortTagSlot(word, shortTagMultiplier)]
		slot.word, slot.tag = word, tag
		if !hasEndRules(tag) {
			end.word = word | '>'<<(8*len(name))
			end.length = len(name) + 1
			end.mask = 1<<(8*end.length) - 1
		}
	}
}

// tagNames numbers the names that have no constant.
type tagNames struct {
	tags    map[string]Tag
	names   []string
	scratch []byte
	recent  [256]Tag // in front of the maps, and several times as quick
}

// keptNames bounds the names carried from page to page, which spares allocating them again.
const keptNames = 512

func (t *tagNames) reset() {
	if len(t.names) > keptNames {
		*t = tagNames{}
	}
}

func (t *tagNames) name(tag Tag) string {
	if tag < knownTags {
		return tags[tag].name
	}
	return t.names[tag-knownTags]
}

// find returns the tag for a name as written. A new name gets a number if add is set, else noTag.
func (t *tagNames) find(written []byte, add bool) Tag {
	n := len(written)
	if n == 0 {
		return noTag
	}
	recent := &t.recent[byte(n*37)+written[0]*11+written[n/2]*5+written[n-1]]
	if !scan.EqualFold(written, t.name(*recent)) {
		*recent = t.lookUp(written, add)
	}
	return *recent
}

func (t *tagNames) lookUp(written []byte, add bool) Tag {
	t.scratch = appendName(t.scratch[:0], written)
	if tag, ok := longTags[string(t.scratch)]; ok {
		return tag
	}
	tag, ok := t.tags[string(t.scratch)]
	if ok || !add {
		return tag
	}
	if t.tags == nil {
		t.tags = map[string]Tag{}
	}
	name := string(t.scratch)
	tag = knownTags + Tag(len(t.names))
	t.tags[name] = tag
	t.names = append(t.names, name)
	return tag
}

// appendName appends a tag or attribute name as the tokenizer spells it.
func appendName(dst, written []byte) []byte {
	for _, c := range written {
		if c == 0 {
			dst = append(dst, replacement...)
		} else {
			dst = append(dst, scan.Lower(c))
		}
	}
	return dst
}
