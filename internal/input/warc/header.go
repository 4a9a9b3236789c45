package warc

import (
	"bytes"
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
		if at += length; length == 1 || length == 2 && data[at-2] == '\r' {
			return at
		}
	}
}

// get returns the first field with a name, unfolded.
func (h header) get(name string) (value string) {
	found := false
	for line := range strings.Lines(string(h)) {
		switch {
		case found && line[0] != ' ' && line[0] != '\t':
			return value
		case found && len(value) < 1<<14:
			value = strings.TrimSpace(value + " " + strings.TrimSpace(line))
		case !found && len(line) > len(name) && line[len(name)] == ':' && strings.EqualFold(line[:len(name)], name):
			value, found = strings.TrimSpace(line[len(name)+1:]), true
		}
	}
	return value
}

// unbracket removes the angle brackets that WARC 1.0 puts around a URI, and that wget keeps to.
func unbracket(uri string) string {
	if strings.HasPrefix(uri, "<") && strings.HasSuffix(uri, ">") {
		return uri[1 : len(uri)-1]
	}
	return uri
}
