package html

import (
	"bytes"

	"github.com/itemgraph/itemgraph/internal/html/scan"
)

// A search of [Tree.Markup] crosses a shorter text sooner than it could start again after it.
const longRawText = 512

// insertRawText inserts the current start tag's element with its text, and
// consumes its end tag. This stands in for the standard's "text" insertion
// mode, where nothing else can happen.
func (p *parser) insertRawText(decoding Flags) {
	tag := p.token.tag
	p.insertElement()
	if p.emptyTag {
		p.pop()
		return
	}
	if tag == Textarea {
		p.skipNewline(decoding)
	}
	end := rawTextEnd(p.src, p.pos, tag)
	if end > p.pos {
		p.insert(Text, noTag, Range{int32(p.pos), int32(end)}, decoding)
	}
	if end-p.pos >= longRawText {
		p.tree.gaps = append(p.tree.gaps, Range{int32(p.pos), int32(end)})
	}
	p.pos = end
	if end < len(p.src) {
		p.readTag(endTagToken, end+len("</"))
	} else {
		p.noteCut()
	}
	p.pop()
}

// readPlaintext makes one token of the rest of the page.
func (p *parser) readPlaintext() {
	from := p.pos
	p.pos = len(p.src)
	if from < p.pos {
		p.reconstructFormatting()
		p.insert(Text, noTag, Range{int32(from), int32(p.pos)}, 0)
	}
}

// skipNewline passes over the line break that may follow a pre, listing or textarea start tag.
func (p *parser) skipNewline(decoding Flags) {
	at := p.pos
	for decoding&inData != 0 && isEmptyEndTag(p.src, at) {
		at += len("</>")
	}
	if at < len(p.src) {
		if c, width := peekChar(p.src[at:], decoding); c == '\n' {
			p.pos = at + width
		}
	}
}

func rawTextEnd(src []byte, at int, tag Tag) int {
	if tag == Script {
		return scriptEnd(src, at)
	}
	for ; ; at++ {
		at = scan.NextCloser(src, at)
		if at == len(src) || isTag(src[at:], "</", tags[tag].name) {
			return at
		}
	}
}

// isTag reports whether src starts with the opening and the whole name.
func isTag(src []byte, opening, name string) bool {
	end := len(opening) + len(name)
	return end < len(src) && string(src[:len(opening)]) == opening &&
		endsTagName(src[end]) && scan.HasPrefixFold(src[len(opening):], name)
}

// scriptEnd finds a script's end tag. After "<!--" and until "-->", a
// "<script" hides the next "</script".
//
// https://html.spec.whatwg.org/multipage/parsing.html#script-data-escaped-state
func scriptEnd(src []byte, at int) int {
	escaped, hidden := false, false
	for {
		var next int
		if escaped {
			next = indexFrom(src, at, '<')
		} else {
			next = scan.NextCloser(src, at)
		}
		if escaped && bytes.Contains(src[at:next], []byte("-->")) {
			escaped, hidden = false, false
		}
		switch rest := src[next:]; {
		case len(rest) == 0:
			return next
		case isTag(rest, "</", "script"):
			if !hidden {
				return next
			}
			hidden = false
		case escaped:
			hidden = hidden || isTag(rest, "<", "script")
		default:
			escaped = hasPrefix(rest, "<!--")
		}
		at = next + 1
	}
}
