package sniff

import (
	"bytes"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const byteOrderMark = "\uFEFF"

func hasPrefix(data []byte, prefix string) bool {
	return len(data) >= len(prefix) && string(data[:len(prefix)]) == prefix
}

func hasPrefixFold(data []byte, prefix string) bool {
	return len(data) >= len(prefix) && bytes.EqualFold(data[:len(prefix)], []byte(prefix))
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

// trimSpace also drops byte order marks, of which a page that is joined from templates can have several.
func trimSpace(text []byte) []byte { return bytes.TrimLeft(text, " \t\r\n\f"+byteOrderMark) }

// fromUTF16 returns data as UTF-8 if it has a UTF-16 byte order mark, and otherwise as it is.
func fromUTF16(data []byte) []byte {
	if !hasPrefix(data, "\xFF\xFE") && !hasPrefix(data, "\xFE\xFF") {
		return data
	}
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data) // it replaces what it cannot read
	return text
}

// A prolog is what comes before a document's first tag or text.
type prolog struct {
	xml  bool   // it has an XML declaration
	html bool   // it has HTML's doctype
	rest []byte // empty if the data ends inside it
}

func readProlog(text []byte) (p prolog) {
	for {
		text = trimSpace(text)
		switch {
		case hasPrefixFold(text, "<!doctype") && hasPrefixFold(trimSpace(text[len("<!doctype"):]), "html"):
			p.html = true
			p.rest = text
			return p
		case hasPrefix(text, "<!--"):
			_, text, _ = bytes.Cut(text[len("<!"):], []byte("-->"))
		case hasPrefix(text, "<?"), hasPrefix(text, "<!"):
			p.xml = p.xml || hasPrefix(text, "<?xml")
			_, text, _ = bytes.Cut(text, []byte(">"))
		default:
			p.rest = text
			return p
		}
	}
}

// tagName returns the name of the start tag that text starts with, or nil. An IRI in angle brackets has none.
func tagName(text []byte) []byte {
	if len(text) < 2 || text[0] != '<' || !isLetter(text[1]) {
		return nil
	}
	end := 1
	for end < len(text) && isNameByte(text[end]) {
		end++
	}
	rest := text[end:]
	isSelfClosing := hasPrefix(rest, "/") && text[end-1] != ':' // and not an IRI, as <http://a> is
	if len(rest) == 0 || rest[0] <= ' ' || rest[0] == '>' || isSelfClosing {
		return text[1:end]
	}
	return nil
}

func isNameByte(c byte) bool {
	return isLetter(c) || ('0' <= c && c <= '9') || c == '-' || c == ':' || c == '_'
}

// localName returns a tag's name in lower case, without its prefix.
func localName(name []byte) string {
	return string(bytes.ToLower(name[bytes.LastIndexByte(name, ':')+1:]))
}

// hasTag reports whether text has a start tag with a name that is wanted.
func hasTag(text []byte, wanted func(name []byte) bool) bool {
	for {
		at := bytes.IndexByte(text, '<')
		if at < 0 {
			return false
		}
		if name := tagName(text[at:]); name != nil && wanted(name) {
			return true
		}
		text = text[at+1:]
	}
}
