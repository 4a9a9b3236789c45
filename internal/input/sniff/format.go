package sniff

import (
	"bytes"
	"path"
	"strings"

	"github.com/itemgraph/itemgraph/internal/input/compress"
)

// A Format is a way of holding pages.
type Format uint8

// The formats.
const (
	Unknown Format = iota
	Page           // HTML, XHTML or MHTML
	Archive
	Zip // WACZ too
	Tar
	Dump
)

// Extension returns the lower-case extension of a file's name, under any for compression.
func Extension(name string) string { return strings.ToLower(path.Ext(compress.Stem(name))) }

// ByName returns the format that a file's name promises.
func ByName(name string) Format {
	switch Extension(name) {
	case ".html", ".htm", ".shtml", ".xhtml", ".xht", ".mhtml", ".mht":
		return Page
	case ".warc":
		return Archive
	case ".arc": // other programs have this extension too, but do not compress their files again
		if compress.Stem(name) != name {
			return Archive
		}
	case ".zip", ".wacz":
		return Zip
	case ".tar", ".tgz", ".tzst", ".tbz", ".tbz2":
		return Tar
	case ".jsonl", ".ndjson", ".jl":
		return Dump
	}
	return Unknown
}

// IsXHTMLName reports whether a file's name says that it is XHTML.
func IsXHTMLName(name string) bool {
	extension := Extension(name)
	return extension == ".xhtml" || extension == ".xht"
}

// StartLength is how much of a file's content is called its start.
const StartLength = 4 << 10

// ByStart returns the format of an archive or a container from the start of its content, and otherwise [Unknown].
func ByStart(start []byte) Format {
	const tarMagicAt = 257
	switch {
	case hasPrefix(start, "WARC/"), hasPrefix(start, "filedesc://"):
		return Archive
	case hasPrefix(start, "PK\x03\x04"), hasPrefix(start, "PK\x05\x06"):
		return Zip
	case len(start) > tarMagicAt && isTarMagic(start[tarMagicAt:]):
		return Tar
	case StartsObject(start) && hasHTMLKey(bytes.ToLower(fromUTF16(start))):
		return Dump
	}
	return Unknown
}

// hasHTMLKey looks for the members that package dump takes a page from.
// It is false where "html" is only a value, as it can be in JSON-LD.
func hasHTMLKey(json []byte) bool {
	for _, key := range []string{`"html"`, `"rawhtml"`, `"raw_html"`, `"browserhtml"`} {
		for rest, found := json, true; found; {
			_, rest, found = bytes.Cut(rest, []byte(key))
			if hasPrefix(trimSpace(rest), ":") {
				return true
			}
		}
	}
	return false
}

func isTarMagic(data []byte) bool {
	return hasPrefix(data, "ustar\x00") || hasPrefix(data, "ustar  \x00")
}

// StartsObject reports whether data starts with a JSON object whose first name is on the same line.
// The bracket of an array may be on a line before it.
func StartsObject(data []byte) bool {
	text := trimSpace(fromUTF16(data))
	if hasPrefix(text, "[\n") || hasPrefix(text, "[\r\n") {
		text = trimSpace(text[1:])
	}
	return hasPrefix(text, "{") && hasPrefix(bytes.TrimLeft(text[1:], " \t"), `"`)
}

// IsMIME reports whether data starts with the header of a MIME message, as MHTML does.
func IsMIME(data []byte) bool {
	const maxHeader = 64 << 10
	data = bytes.TrimPrefix(data[:min(len(data), maxHeader)], []byte(byteOrderMark))
	for line := range bytes.Lines(data) {
		switch {
		case hasPrefixFold(line, "mime-version:"), hasPrefixFold(line, "content-type: multipart/related"):
			return true
		case !isHeaderLine(line):
			return false
		}
	}
	return false
}

func isHeaderLine(line []byte) bool {
	if line[0] == ' ' || line[0] == '\t' {
		return !hasPrefix(trimSpace(line), "<!") // a folded field
	}
	name, _, found := bytes.Cut(line[:min(len(line), 80)], []byte(":"))
	return isLetter(line[0]) && found && !bytes.ContainsAny(name, " <")
}
