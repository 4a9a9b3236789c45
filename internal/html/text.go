package html

import "github.com/itemgraph/itemgraph/internal/html/scan"

// AppendText appends the content of a text or comment node.
func (t *Tree) AppendText(dst []byte, n NodeID) []byte {
	node := &t.Nodes[n]
	return appendDecoded(dst, t.Source[node.Source.From:node.Source.To], node.Flags, false)
}

// PlainText returns an element's text content as a part of the source, if it is one text node that needs no decoding.
func (t *Tree) PlainText(n NodeID) (text []byte, ok bool) {
	if t.Nodes[n].End != n+2 || t.Nodes[n].Is(Template) {
		return nil, false
	}
	child := &t.Nodes[n+1]
	return t.Source[child.Source.From:child.Source.To], child.Kind == Text && isPlain(t.Source, child.Source)
}

// appendDecoded does the work that the tokenizer put off: line breaks, NUL and character references.
func appendDecoded(dst, src []byte, decoding Flags, inAttribute bool) []byte {
	if decoding&verbatim != 0 {
		return append(dst, src...)
	}
	for {
		plain := plainEnd(src, 0, len(src))
		dst = append(dst, src[:plain]...)
		if plain == len(src) {
			return dst
		}
		var width int
		dst, width = appendChar(dst, src[plain:], decoding, inAttribute)
		src = src[plain+width:]
	}
}

// appendChar decodes what src starts with, and returns how many bytes that took.
func appendChar(dst, src []byte, decoding Flags, inAttribute bool) (_ []byte, width int) {
	switch c := src[0]; {
	case c == '&' && decoding&withReferences != 0:
		return appendReference(dst, src, decoding, inAttribute)
	case c == '\r':
		_, width = peekChar(src, 0)
		return append(dst, '\n'), width
	case c == 0 && decoding&withoutNUL != 0:
		return dst, 1
	case c == 0:
		return append(dst, replacement...), 1
	case decoding&inData != 0 && isEmptyEndTag(src, 0):
		return dst, len("</>")
	}
	return append(dst, src[0]), 1
}

// plainEnd returns the offset of the first byte of src[at:to] that may need decoding, or to.
func plainEnd(src []byte, at, to int) int {
	for ; at < to; at += 8 {
		if marks := scan.Any(scan.WordAt(src, at), 1, '&', '\r', '<'); marks != 0 {
			return min(at+scan.First(marks), to)
		}
	}
	return to
}

func isPlain(src []byte, r Range) bool { return plainEnd(src, int(r.From), int(r.To)) == int(r.To) }

// peekChar returns the first byte of the first character of src, and how many source bytes gave it.
func peekChar(src []byte, decoding Flags) (c byte, width int) {
	switch {
	case hasPrefix(src, "\r\n"):
		return '\n', 2
	case src[0] == '\r':
		return '\n', 1
	case src[0] == '&' && decoding&withReferences != 0:
		var buffer [8]byte
		decoded, width := appendReference(buffer[:0], src, decoding, false)
		return decoded[0], width
	}
	return src[0], 1
}

// The characters that the tree builder tells apart within a run of text.
const (
	spaces = 1 << iota
	nuls
	others
)

// textEnd returns the end of the prefix of the current text token that has only these characters.
func (p *parser) textEnd(wanted int) int32 {
	src := p.src[:p.token.source.To]
	at := int(p.token.source.From)
	for at < len(src) {
		if wanted&spaces != 0 && IsSpace(src[at]) {
			at++
			continue
		}
		if p.token.flags&inData != 0 && isEmptyEndTag(src, at) {
			at += len("</>")
			continue
		}
		c, width := peekChar(src[at:], p.token.flags)
		class := others
		if IsSpace(c) {
			class = spaces
		} else if c == 0 {
			class = nuls
		}
		if class&wanted == 0 {
			break
		}
		at += width
	}
	return int32(at)
}

// textIsOnly reports whether the current text token has only these characters.
func (p *parser) textIsOnly(wanted int) bool { return p.textEnd(wanted) == p.token.source.To }

// takeText removes a prefix of these characters from the current text token,
// and passes it, if any, to use. It reports whether the token is used up.
func (p *parser) takeText(wanted int, use func(*parser)) bool {
	whole := p.token.source
	end := p.textEnd(wanted)
	if use != nil && end > whole.From {
		p.token.source.To = end
		use(p)
	}
	p.token.source = Range{end, whole.To}
	return end == whole.To
}

// takeAllSpace passes the white space of the current text token to use, and drops the rest.
func (p *parser) takeAllSpace(use func(*parser)) {
	for !p.takeText(spaces, use) {
		p.takeText(nuls|others, nil)
	}
}
