package decode

import (
	"bytes"
	"strings"

	"golang.org/x/text/encoding/htmlindex"

	"github.com/itemgraph/itemgraph/internal/html/scan"
)

// The Encoding standard's names.
const (
	utf8Name    = "utf-8"
	utf16LEName = "utf-16le"
	utf16BEName = "utf-16be"
	latinName   = "windows-1252"
	iso2022Name = "iso-2022-jp"
)

// Known reports whether label names an encoding.
func Known(label string) bool { return nameOf(label) != "" }

// nameOf returns the standard's name for a label, or "".
func nameOf(label string) string {
	switch {
	case label == "":
		return ""
	case scan.EqualFold(label, utf8Name):
		return utf8Name
	}
	encoding, err := htmlindex.Get(label)
	if err != nil {
		return ""
	}
	name, _ := htmlindex.Name(encoding) // it has one for all that it gives
	return name
}

func isUTF16(name string) bool { return strings.HasPrefix(name, "utf-16") }

// extendsASCII reports whether ASCII bytes between an encoding's characters always stand for themselves.
func extendsASCII(name string) bool {
	return !isUTF16(name) && name != iso2022Name && name != "replacement"
}

// KeepsASCII reports whether the ASCII words of a page's text are sure to be in its bytes too, as in all but UTF-16.
func KeepsASCII(page []byte, label string) bool {
	name, _ := markedEncoding(page)
	if name == "" {
		name = nameOf(label)
	}
	if name == "" {
		name = unmarkedUTF16(page)
	}
	return !isUTF16(name)
}

// markedEncoding returns the encoding of a page's byte order mark and its length, or "" and 0.
func markedEncoding(page []byte) (name string, length int) {
	switch {
	case bytes.HasPrefix(page, []byte("\xEF\xBB\xBF")):
		return utf8Name, 3
	case bytes.HasPrefix(page, []byte("\xFF\xFE")):
		return utf16LEName, 2
	case bytes.HasPrefix(page, []byte("\xFE\xFF")):
		return utf16BEName, 2
	}
	return "", 0
}

// unmarkedUTF16 returns the encoding of a page that starts with "<?x" in UTF-16, or "".
//
// https://html.spec.whatwg.org/multipage/parsing.html#prescan-a-byte-stream-to-determine-its-encoding
func unmarkedUTF16(page []byte) string {
	switch {
	case bytes.HasPrefix(page, []byte("<\x00?\x00x\x00")):
		return utf16LEName
	case bytes.HasPrefix(page, []byte("\x00<\x00?\x00x")):
		return utf16BEName
	}
	return ""
}

// xmlDeclaration returns the label in the XML declaration that a page starts with, or "".
//
// https://html.spec.whatwg.org/multipage/parsing.html#concept-get-xml-encoding-when-sniffing
func xmlDeclaration(page []byte) string {
	if !bytes.HasPrefix(page, []byte("<?xml")) {
		return ""
	}
	isBlank := func(r rune) bool { return r <= ' ' }
	declaration, _, _ := bytes.Cut(page, []byte(">"))
	_, rest, _ := bytes.Cut(declaration, []byte("encoding"))
	rest, assigned := bytes.CutPrefix(bytes.TrimLeftFunc(rest, isBlank), []byte("="))
	rest = bytes.TrimLeftFunc(rest, isBlank)
	if !assigned || len(rest) == 0 || rest[0] != '"' && rest[0] != '\'' {
		return ""
	}
	label, _, closed := bytes.Cut(rest[1:], rest[:1])
	if !closed || bytes.ContainsFunc(label, isBlank) {
		return ""
	}
	return string(label)
}
