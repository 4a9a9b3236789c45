package sniff

import (
	"bytes"
	"fmt"
	"net/http"

	"golang.org/x/net/html/atom"

	"github.com/itemgraph/itemgraph/internal/html/decode"
)

// A NotHTMLError says what an input is instead.
type NotHTMLError struct {
	Found  string
	Format Format // if it holds pages
}

func (e *NotHTMLError) Error() string { return "not HTML but " + e.Found }

// Check refuses data that is plainly not HTML. Any text with a tag in it can be an HTML fragment.
// The encoding is the label that came with the data, if any.
func Check(data []byte, encoding string) error {
	if format := ByStart(data[:min(len(data), 512)]); format != Unknown && format != Dump {
		names := [...]string{Archive: "a web archive", Zip: "a zip file", Tar: "a tar file"}
		return &NotHTMLError{names[format] + "; the command reads one by its extension, or as its only input", format}
	}
	if found := describe(data, encoding); found != "" {
		return &NotHTMLError{Found: found}
	}
	return nil
}

// describe returns what data is, or "" if it may be HTML.
func describe(data []byte, encoding string) string {
	if isUTF32(data) {
		return "UTF-32 text, which HTML does not allow; convert it to UTF-8"
	}
	text := fromUTF16(data)
	if !decode.KeepsASCII(text, encoding) && bytes.IndexByte(text, 0) >= 0 {
		return "" // UTF-16 by its label
	}
	start := text[:min(len(text), 512)]
	switch {
	case hasPrefix(start, "<\x00"), hasPrefix(start, "\x00<"):
		return "binary data; if it is UTF-16 with no byte order mark, name its encoding (utf-16le or utf-16be)"
	case hasPrefix(trimSpace(start), "<"):
	case hasPrefix(start, "\xFD7zXZ\x00"):
		return "data compressed with xz; decompress it first"
	case hasPrefix(start, "%PDF-"), isBinary(start) && !hasTag(start, isDocumentTag):
		return "binary data (" + http.DetectContentType(start) + ")"
	}
	p := readProlog(text)
	switch root := tagName(p.rest); {
	case p.html, len(p.rest) == 0:
		return ""
	case isRDF(p.rest):
		return "RDF (Turtle or its kin)"
	case root != nil:
		return describeXML(p, root)
	case isJSON(p.rest):
		return "JSON"
	case !hasPrefix(p.rest, "</") && !hasTag(p.rest, func([]byte) bool { return true }):
		return "text with no tags"
	}
	return ""
}

func isUTF32(data []byte) bool {
	for _, start := range [...]string{"\xFF\xFE\x00\x00", "\x00\x00\xFE\xFF", "<\x00\x00\x00", "\x00\x00\x00<"} {
		if hasPrefix(data, start) {
			return true
		}
	}
	return false
}

// isBinary reports whether data has more control characters than any text. Random bytes have one in ten.
func isBinary(data []byte) bool {
	const escape = 0x1B // of ISO-2022-JP
	controls := 0
	for _, c := range data {
		isSpace := '\t' <= c && c <= '\r'
		if c < ' ' && !isSpace && c != escape {
			controls++
		}
	}
	return controls > 2+len(data)/25
}

// IsJSON reports whether data is JSON rather than a page, though it need not be valid.
func IsJSON(data []byte) bool {
	start := trimSpace(fromUTF16(data[:min(len(data), StartLength)]))
	opens := hasPrefix(start, "{") || hasPrefix(start, "[")
	return opens && isJSON(trimSpace(fromUTF16(data)))
}

// isJSON also takes JSON Lines, and JSON that is cut short. Markup after a stray bit of JSON is a page.
func isJSON(text []byte) bool {
	if text[0] != '{' && text[0] != '[' {
		return false
	}
	inner := bytes.TrimLeft(text, "{[ \t\r\n")
	last := bytes.TrimRight(text, " \t\r\n")
	closed := last[len(last)-1] == '}' || last[len(last)-1] == ']'
	startsAsJSON := hasPrefix(inner, `"`) && last[len(last)-1] != '>'
	endsAsJSON := closed && bytes.IndexByte(text, '<') < 0
	return startsAsJSON || endsAsJSON
}

// isRDF reports whether text starts, after any comments, with a directive of Turtle, or is a series of statements.
func isRDF(text []byte) bool {
	for hasPrefix(text, "#") {
		_, text, _ = bytes.Cut(text, []byte("\n"))
		text = trimSpace(text)
	}
	for _, directive := range [...]string{"@prefix ", "@base ", "PREFIX ", "BASE <"} {
		if hasPrefix(text, directive) {
			return true
		}
	}
	subject, rest, _ := bytes.Cut(text[:min(len(text), StartLength)], []byte(" "))
	predicate, _, _ := bytes.Cut(trimSpace(rest), []byte(" "))
	ended := bytes.HasSuffix(bytes.TrimSpace(text), []byte("."))
	isSubject := isIRI(subject) || hasPrefix(subject, "_:")
	isPredicate := isIRI(predicate) || string(predicate) == "a"
	return ended && isSubject && isPredicate
}

func isIRI(word []byte) bool {
	return hasPrefix(word, "<") && bytes.IndexByte(word, '>') == len(word)-1 && bytes.IndexByte(word, ':') > 0
}

// describeXML returns what a document is if its root element shows that it is not HTML.
func describeXML(p prolog, root []byte) string {
	name := localName(root)
	switch name {
	case "html":
		return ""
	case "urlset", "sitemapindex":
		return "a sitemap; to read the pages that it lists, give it to --from"
	case "rss", "feed":
		return "a feed"
	case "rdf":
		return "RDF/XML"
	}
	tag, _, _ := bytes.Cut(p.rest, []byte(">"))
	isXML := p.xml || bytes.Contains(tag, []byte("xmlns"))
	isHTMLElement := name != "svg" && isHTMLName(root)
	if !isXML || isHTMLElement || hasItems(p.rest) {
		return ""
	}
	if name == "svg" {
		if hasTag(p.rest, isDocumentTag) {
			return "" // a sprite sheet that was put before the page
		}
		return "an SVG image"
	}
	return fmt.Sprintf("XML with the root element %.40q", root)
}

// hasItems reports whether markup has the words of a syntax, which any element can carry.
func hasItems(text []byte) bool {
	for _, word := range [...]string{"itemscope", "typeof=", "property=", "application/ld+json"} {
		if bytes.Contains(text, []byte(word)) {
			return true
		}
	}
	return false
}

// isHTMLName reports whether HTML knows a name. Those of attributes pass too, which only makes it lenient.
func isHTMLName(name []byte) bool { return atom.Lookup(bytes.ToLower(name)) != 0 }

func isDocumentTag(name []byte) bool {
	local := localName(name)
	return local == "html" || local == "head" || local == "body"
}
