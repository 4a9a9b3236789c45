package prose

import (
	"bytes"
	"strings"

	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/internal/html/scan"
)

// AppendLines appends a string that has line breaks of its own. They stay, with at most one blank line in a row.
func AppendLines(text []byte, s string) []byte {
	for {
		line, rest, found := cutLine(s)
		text = Collapse(append(text, line...), len(text))
		if !found {
			return text
		}
		text = addLineBreak(text)
		s = rest
	}
}

func cutLine(s string) (line, rest string, found bool) {
	end := 0
	for end+8 <= len(s) && scan.Below(scan.Word(s[end:]), '\r'+1) == 0 {
		end += 8
	}
	for end < len(s) && s[end] != '\r' && s[end] != '\n' {
		end++
	}
	switch {
	case end == len(s):
		return s, "", false
	case strings.HasPrefix(s[end:], "\r\n"):
		return s[:end], s[end+2:], true
	}
	return s[:end], s[end+1:], true
}

func addLineBreak(text []byte) []byte {
	if bytes.HasSuffix(text, []byte("\n")) && !bytes.HasSuffix(text, []byte("\n\n")) {
		return append(text, '\n')
	}
	return breakLine(text)
}

// AppendDecoded is [AppendLines] for a string with character references.
// Only those that have their semicolon count, so "A&notB" and "?a=1&copy=2" stay.
func AppendDecoded(text []byte, s string) []byte {
	for {
		before, reference, after := cutReference(s)
		text = AppendLines(text, before)
		if reference == "" {
			return text
		}
		// An attribute's rules decode a whole name or nothing, where a paragraph's find "&not" in "&notes;".
		var buffer [longestReference]byte
		decoded := html.AppendUnescaped(buffer[:0], []byte(reference), true)
		if string(decoded) != "\r" { // a line feed follows it
			text = AppendLines(text, string(decoded))
		}
		s = after
	}
}

const longestReference = len("&CounterClockwiseContourIntegral;")

// cutReference cuts s around the first thing that has the form of a character reference.
func cutReference(s string) (before, reference, after string) {
	for from := 0; ; {
		offset := strings.IndexByte(s[from:], '&')
		if offset < 0 {
			return s, "", ""
		}
		start := from + offset
		from = start + 1
		if strings.HasPrefix(s[from:], "#") {
			from++
		}
		for from < len(s) && isAlphanumeric(s[from]) {
			from++
		}
		if strings.HasPrefix(s[from:], ";") {
			return s[:start], s[start : from+1], s[from+1:]
		}
	}
}

func isLetter(c byte) bool       { return c|0x20-'a' < 26 }
func isAlphanumeric(c byte) bool { return isLetter(c) || c-'0' < 10 }
