// Package decode turns a page's bytes into UTF-8, and places in that text back into places in the page.
package decode

import (
	"bytes"
	"iter"
	"strings"
	"unicode/utf8"

	vectorutf8 "github.com/segmentio/asm/utf8"
	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding"
)

const byteOrderMark = "\uFEFF"

// A Text is a page as valid UTF-8.
type Text struct {
	Bytes []byte // without a byte order mark

	page     []byte
	encoding encoding.Encoding // nil if Bytes is a part of page
	name     string            // of the encoding
	marked   int               // the bytes of byte order mark that were before Bytes
	certain  bool              // a meta element has no say
	unicode  bool              // page is UTF-8
}

// Known reports whether label names an encoding.
func Known(label string) bool {
	e, _ := charset.Lookup(label)
	return e != nil
}

// Page decodes a page. The label, if known, overrides what the page declares,
// except by a byte order mark. Otherwise valid UTF-8 is UTF-8, since pages are
// often converted without their declaration.
func Page(page []byte, label string) Text {
	t := Text{page: page, name: "utf-8", certain: bytes.HasPrefix(page, []byte(byteOrderMark))}
	if label != "" && !t.certain {
		if e, name := charset.Lookup(label); e != nil {
			t.name, t.certain = name, true
		}
	}
	whole := len(page) - partialTail(page)
	t.unicode = t.name == "utf-8" && vectorutf8.Valid(page[:whole])
	switch {
	case t.unicode && whole == len(page):
		t.setBytes(page)
		return t
	case !t.unicode:
		contentType := ""
		if t.certain {
			contentType = "text/html; charset=" + t.name
		}
		_, t.name, t.certain = charset.DetermineEncoding(page, contentType)
	}
	t.transcode()
	return t
}

// partialTail returns the length of a last character that is cut short.
func partialTail(page []byte) int {
	for n := 1; n < utf8.UTFMax && n <= len(page); n++ {
		if tail := page[len(page)-n:]; utf8.RuneStart(tail[0]) && !utf8.FullRune(tail) {
			return n
		}
	}
	return 0
}

func (t *Text) transcode() {
	t.encoding, _ = charset.Lookup(t.name)
	decoded, _ := t.encoding.NewDecoder().Bytes(t.page) // decoders replace what they cannot read
	t.setBytes(decoded)
}

func (t *Text) setBytes(decoded []byte) {
	t.Bytes = bytes.TrimPrefix(decoded, []byte(byteOrderMark))
	t.marked = len(decoded) - len(t.Bytes)
}

// Redeclare decodes the page again if the first known label among its meta
// elements calls for that, and reports whether it did.
//
// https://html.spec.whatwg.org/multipage/parsing.html#changing-the-encoding-while-parsing
func (t *Text) Redeclare(labels iter.Seq[string]) bool {
	if t.certain {
		return false
	}
	for label := range labels {
		if t.certain = strings.EqualFold(label, "utf-8") && t.name == "utf-8"; t.certain {
			break
		}
		_, name := charset.Lookup(label)
		switch name {
		case "":
			continue
		case "utf-16be", "utf-16le":
			name = "utf-8"
		case "x-user-defined":
			name = "windows-1252"
		}
		// ISO-2022-JP is the one encoding whose non-ASCII text is valid UTF-8.
		if t.certain = true; name == t.name || t.unicode && name != "iso-2022-jp" {
			break
		}
		t.name = name
		t.transcode()
		return true
	}
	return false
}

// MayBeRedeclared reports whether a meta element that [Text.Redeclare] has not seen could change the text.
func (t *Text) MayBeRedeclared() bool {
	const escape = 0x1B // which ISO-2022-JP needs for all but ASCII
	return !t.certain && (!t.unicode || bytes.IndexByte(t.page, escape) >= 0)
}

// KeepsASCII reports whether the ASCII words of a page's text are sure to be in its bytes too, as in all but UTF-16.
func KeepsASCII(page []byte, label string) bool {
	if bytes.HasPrefix(page, []byte("\xFF\xFE")) || bytes.HasPrefix(page, []byte("\xFE\xFF")) {
		return false
	}
	if label == "" {
		return true
	}
	_, name := charset.Lookup(label)
	return !strings.HasPrefix(name, "utf-16")
}
