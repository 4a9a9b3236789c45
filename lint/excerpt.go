package lint

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"github.com/itemgraph/itemgraph/internal/text/display"
	"github.com/itemgraph/itemgraph/item"
)

// An Excerpt is the source line of a message, shortened if it is long, and safe to print.
type Excerpt struct{ Before, Marked, After string }

// Bytes of a line to show, which may be a whole minified page.
const (
	maxBefore = 40
	maxLine   = 130
)

func excerptOf(text []byte, span item.Span) Excerpt {
	at := int(span.Offset)
	from := max(at-maxBefore, 0)
	opening := "…"
	if line := bytes.LastIndexAny(text[from:at], "\r\n"); line >= 0 || from == 0 {
		from += line + 1
		opening = ""
	}
	for from < at && !utf8.RuneStart(text[from]) {
		from++
	}
	to := min(from+maxLine, len(text))
	closing := "…"
	if line := bytes.IndexAny(text[at:to], "\r\n"); line >= 0 {
		to = at + line
		closing = ""
	} else if to == len(text) {
		closing = ""
	}
	for to < len(text) && !utf8.RuneStart(text[to]) {
		to--
	}
	end := min(int(span.End), to)
	show := func(part []byte) string { return display.String(strings.ReplaceAll(string(part), "\t", " ")) }
	before := show(text[from:at])
	if strings.TrimSpace(before) == "" {
		opening = ""
		before = "" // indentation says nothing
	}
	e := Excerpt{opening + before, show(text[at:end]), show(text[end:to]) + closing}
	if e.Marked == "{" && strings.TrimSpace(e.After) == "" {
		e.After = " " + membersAfter(text[end:], maxLine-(end-from))
	}
	return e
}

// membersAfter returns on one line the start of an object whose brace ends a line, and so says nothing by itself.
func membersAfter(text []byte, width int) string {
	const reach = 8 * maxLine // indentation takes most of it
	members, _, _ := bytes.Cut(text[:min(len(text), reach)], []byte("</"))
	return string(display.AppendLine(nil, string(members), width))
}
