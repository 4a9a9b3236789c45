package warc

import (
	"bytes"
	"iter"
	"slices"
	"strings"
)

// A header is a first line and named fields, as WARC and HTTP both have. Archives
// hold what servers really sent, so a malformed line costs only itself.
type header string

// maxHeader is the most bytes that a header may have.
const maxHeader = 1 << 20

// headerEnd returns the length of the header that data starts with, its blank line included, or 0.
func headerEnd(data []byte) int {
	data = data[:min(len(data), maxHeader)]
	for at := 0; ; {
		length := bytes.IndexByte(data[at:], '\n') + 1
		if length == 0 {
			return 0
		}
		at += length
		isCRLF := length == 2 && data[at-2] == '\r'
		if length == 1 || isCRLF {
			return at
		}
	}
}

// fields yields the value of each field with a name, unfolded.
func (h header) fields(name string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for rest := string(h); rest != ""; {
			var line string
			line, rest, _ = strings.Cut(rest, "\n")
			if len(line) <= len(name) || line[len(name)] != ':' || !strings.EqualFold(line[:len(name)], name) {
				continue
			}
			value := strings.TrimSpace(line[len(name)+1:])
			if isFolded(rest) {
				value, rest = unfold(value, rest)
			}
			if !yield(value) {
				return
			}
		}
	}
}

func isFolded(line string) bool { return line != "" && (line[0] == ' ' || line[0] == '\t') }

// unfold adds to a value the folded lines that text starts with.
func unfold(first, text string) (value, rest string) {
	parts := []string{first}
	for isFolded(text) {
		var line string
		line, text, _ = strings.Cut(text, "\n")
		parts = append(parts, strings.TrimSpace(line))
	}
	return strings.TrimSpace(strings.Join(parts, " ")), text
}

// get returns the first field with a name.
func (h header) get(name string) string {
	for value := range h.fields(name) {
		return value
	}
	return ""
}

// list returns all the fields with a name, joined with commas.
func (h header) list(name string) string { return strings.Join(slices.Collect(h.fields(name)), ",") }

// unbracket removes the angle brackets that WARC 1.0 puts around a URI, and that wget keeps to.
func unbracket(uri string) string {
	if strings.HasPrefix(uri, "<") && strings.HasSuffix(uri, ">") {
		return uri[1 : len(uri)-1]
	}
	return uri
}
