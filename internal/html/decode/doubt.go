package decode

import (
	"fmt"
	"unicode/utf8"

	"github.com/itemgraph/itemgraph/internal/html/scan"
	"github.com/itemgraph/itemgraph/item"
)

// A Doubt is a reason to think that a page was not written in the encoding that it was read in.
type Doubt struct {
	Cause    item.Cause
	Encoding string // the one that was used
	Message  string
	Offset   int // in the text, of the first character that shows it
}

// Doubt reports whether the encoding is in doubt, once the page's meta elements have had their say.
// It extends the text to the doubt's offset, and never changes the encoding.
func (t *Text) Doubt() (d Doubt, doubted bool) {
	if t.decoder == nil || !extendsASCII(t.name) || t.validity.IsASCII() {
		return Doubt{}, false
	}
	d.Encoding = t.name
	var at int
	switch valid := t.validity.IsUTF8(); {
	case valid && t.name == utf8Name:
		return Doubt{}, false // only its last character is cut short
	case valid:
		at = scan.ASCIILength(t.page)
		d.Cause = item.CauseLooksLikeUTF8
		d.Message = fmt.Sprintf("the page was read as %s, its given encoding, though it is valid UTF-8", t.name)
	case t.basis == byDefault:
		at = firstInvalid(t.page)
		d.Cause = item.CauseUndeclaredEncoding
		d.Message = fmt.Sprintf("the page declares no encoding and was read as %s; byte 0x%02X is not UTF-8",
			t.name, t.page[at])
	case t.name == utf8Name:
		at = firstInvalid(t.page)
		d.Cause = item.CauseInvalidUTF8
		d.Message = fmt.Sprintf("the page was read as utf-8, so byte 0x%02X and any like it became U+FFFD", t.page[at])
	case t.name == latinName && firstInvalid(t.page) > scan.ASCIILength(t.page):
		// Unlike in other encodings, real text in this one hardly ever forms a UTF-8 character.
		at = firstInvalid(t.page)
		d.Cause = item.CauseLooksLikeUTF8
		d.Message = fmt.Sprintf("the page was read as %s, though it is UTF-8 up to byte 0x%02X", t.name, t.page[at])
	default:
		return Doubt{}, false
	}
	t.DecodeTo(at)
	before := Text{page: t.page[:at], decoder: newDecoder(t.name)}
	before.DecodeTo(at)
	d.Offset = len(before.Bytes)
	return d, true
}

// firstInvalid returns where a page that is not UTF-8 stops being so.
func firstInvalid(page []byte) (at int) {
	for {
		at += scan.ASCIILength(page[at:])
		r, width := utf8.DecodeRune(page[at:])
		if r == utf8.RuneError && width <= 1 {
			return at
		}
		at += width
	}
}
