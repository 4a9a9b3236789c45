// Package decode turns a page's bytes into UTF-8, and places in that text back into places in the page.
//
// The page is the bytes as they were given, and its text is those bytes as UTF-8. A label is
// any of an encoding's names. It comes from outside the page, while a declaration is in it.
package decode

import (
	"bytes"
	"iter"
	"slices"
	"unicode/utf8"

	vectorutf8 "github.com/segmentio/asm/utf8"
	"golang.org/x/net/html/charset"

	"github.com/itemgraph/itemgraph/internal/html/scan"
)

// A Text is a page as valid UTF-8.
type Text struct {
	// Bytes has no byte order mark. It is only the start of the text until the text is [Text.Whole].
	Bytes []byte

	page     []byte // after any byte order mark
	marked   int    // the length of that mark
	validity vectorutf8.Validation
	name     string // of the encoding
	basis    basis

	decoder decoder // nil if Bytes is page
	read    int     // how much of page is in Bytes
}

// A basis is what an encoding was chosen by. From byDeclaration on, a meta element has no say.
type basis uint8

const (
	byDefault basis = iota
	byXMLInHTML
	byDeclaration
	byLabel
	byMark
)

// Page decodes the whole of a page, but for what its meta elements say. See [Open].
func Page(page []byte, label string) Text {
	t := Open(page, label, false, new(scan.Census))
	t.DecodeTo(len(page))
	return t
}

// Open chooses a page's encoding. If that takes any decoding, it is left to [Text.DecodeTo].
//
// A byte order mark comes first, then the label if it is known. Otherwise valid UTF-8 is UTF-8, since
// pages are often converted without their declaration. In XML, the XML declaration outranks a meta element.
func Open(page []byte, label string, xml bool, census *scan.Census) Text {
	name, marked := markedEncoding(page)
	t := Text{page: page[marked:], marked: marked, basis: byMark}
	t.validity = validate(t.page[:len(t.page)-partialTail(t.page)], census.Of(t.page))
	if name == "" {
		name, t.basis = nameOf(label), byLabel
	}
	if name == "" {
		name, t.basis = t.presume(xml)
	}
	t.use(name)
	return t
}

// presume chooses an encoding by the page alone.
func (t *Text) presume(xml bool) (name string, by basis) {
	if name := unmarkedUTF16(t.page); name != "" {
		return name, byDeclaration
	}
	switch name := t.declared(xmlDeclaration(t.page)); {
	case name != "" && xml:
		return name, byDeclaration
	case name != "":
		return name, byXMLInHTML
	case t.validity.IsUTF8():
		return utf8Name, byDefault
	}
	_, name, _ = charset.DetermineEncoding(t.page, "")
	return name, byDefault
}

// declared returns the encoding that a declaration with this label stands for, or "".
func (t *Text) declared(label string) string {
	switch name := nameOf(label); {
	case name == "", name == iso2022Name: // the one encoding whose non-ASCII text is valid UTF-8
		return name
	case t.validity.IsUTF8(), isUTF16(name): // the declaration could not have been read in UTF-16
		return utf8Name
	case name == "x-user-defined":
		return latinName
	default:
		return name
	}
}

// use starts the text again in an encoding.
func (t *Text) use(name string) {
	t.name = name
	same := name == utf8Name && t.validity.IsUTF8() || t.validity.IsASCII() && extendsASCII(name)
	if same && partialTail(t.page) == 0 {
		t.decoder = nil
		t.Bytes, t.read = t.page, len(t.page)
		return
	}
	t.decoder = newDecoder(name)
	t.Bytes, t.read = []byte{}, 0
}

// partialTail returns the length of a last UTF-8 character that is cut short.
func partialTail(page []byte) int {
	for n := 1; n < utf8.UTFMax && n <= len(page); n++ {
		if tail := page[len(page)-n:]; utf8.RuneStart(tail[0]) && !utf8.FullRune(tail) {
			return n
		}
	}
	return 0
}

// DecodeTo extends the text, by whole characters, until it covers an offset in the page or is whole.
func (t *Text) DecodeTo(offset int) {
	for end := min(offset, len(t.page)); t.read < end; {
		// Most of a page is ASCII, so this is usually room enough.
		room := (end-t.read)*9/8 + 2*utf8.UTFMax
		t.Bytes = slices.Grow(t.Bytes, room)
		wrote, read := t.decoder.decode(t.Bytes[len(t.Bytes):][:room], t.page[t.read:])
		t.Bytes = t.Bytes[:len(t.Bytes)+wrote]
		t.read += read
	}
}

// Whole reports whether all of the page is decoded.
func (t *Text) Whole() bool { return t.read == len(t.page) }

// Redeclare decodes the whole page again if the first known label among its
// meta elements calls for that, and reports whether it did.
//
// https://html.spec.whatwg.org/multipage/parsing.html#changing-the-encoding-while-parsing
func (t *Text) Redeclare(labels iter.Seq[string]) bool {
	if t.basis >= byDeclaration {
		return false
	}
	for label := range labels {
		name := t.declared(label)
		if name == "" {
			continue
		}
		t.basis = byDeclaration
		if name == t.name {
			return false
		}
		t.use(name)
		t.DecodeTo(len(t.page))
		return true
	}
	return false
}

// MayBeRedeclared reports whether a meta element that [Text.Redeclare] has not seen could change the text.
func (t *Text) MayBeRedeclared() bool {
	const escape = 0x1B // which ISO-2022-JP needs for all but ASCII
	return t.basis < byDeclaration && (!t.validity.IsUTF8() || bytes.IndexByte(t.page, escape) >= 0)
}
