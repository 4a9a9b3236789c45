package html

import (
	"bytes"

	"github.com/itemgraph/itemgraph/internal/html/scan"
)

// https://html.spec.whatwg.org/multipage/parsing.html#tokenization
//
// The whole page is in memory, so the standard's states become searches for
// the end of each token. Nothing is copied or decoded here.

type tokenKind uint8

const (
	textToken tokenKind = iota
	startTagToken
	endTagToken
	commentToken
	doctypeToken
	eofToken
)

type token struct {
	source  Range
	tag     Tag
	kind    tokenKind
	flags   Flags
	regular bool // a tag of the form that [scan.TagEnd] knows
}

// tokenize hands each token of the page to the tree builder.
func (p *parser) tokenize() {
	src := p.src
	for len(p.tree.Nodes) <= p.maxNodes {
		at := p.pos
		if at >= p.horizon.Offset && (at == len(src) || p.settled()) {
			break
		}
		if at >= p.nextSkim && p.skim() {
			continue
		}
		if src[at] != '<' || !startsMarkup(src, at) {
			p.readText()
			continue
		}
		switch c := src[at+1]; {
		case isLetter(c):
			p.readStartTag()
		case c == '/' && isLetter(src[at+2]):
			p.readEndTag()
		case c == '/' && src[at+2] == '>':
			p.pos += len("</>")
		case c == '/':
			p.readBogusComment(at + len("</"))
		case c == '!':
			p.readDeclaration(at + len("<!"))
		default:
			p.readBogusComment(at + len("<"))
			target, _ := p.tree.target(p.token.source)
			p.hasMarkers = p.hasMarkers || target != ""
		}
	}
	p.tree.unread = len(src) - p.pos
	if !p.tree.Stopped() && len(p.tree.Nodes) <= p.maxNodes {
		p.noteCut()
		p.emit(eofToken, len(src), len(src), 0)
	}
}

// startsMarkup reports whether the "<" at this offset is more than text.
func startsMarkup(src []byte, at int) bool {
	if at+1 >= len(src) {
		return false
	}
	c := src[at+1]
	return isLetter(c) || c == '/' && at+2 < len(src) || c == '!' || c == '?'
}

// set fills in the token field by field. Copying a struct that was just built would stall the processor.
func (t *token) set(kind tokenKind, tag Tag, from, to int, flags Flags) {
	t.kind = kind
	t.tag = tag
	t.source.From, t.source.To = int32(from), int32(to)
	t.flags = flags
}

func (p *parser) emit(kind tokenKind, from, to int, flags Flags) {
	p.token.set(kind, noTag, from, to, flags)
	p.dispatch()
}

// readText reads a whole run of characters. "</>" gives no token, so it does not end one.
func (p *parser) readText() {
	src := p.src
	from := p.pos
	to := indexNear(src, from+1, '<')
	for to < len(src) && (!startsMarkup(src, to) || isEmptyEndTag(src, to)) {
		to = indexFrom(src, to+1, '<')
	}
	p.pos = to
	p.token.set(textToken, noTag, from, to, withReferences|inData)
	switch {
	case p.inPlainBody():
		p.inBodyText()
	case p.mode == inHead && skipSpace(src, from) == to:
		p.insertText()
	default:
		p.dispatch()
	}
}

func (p *parser) readStartTag() {
	if !p.readTag(startTagToken, p.pos+len("<")) {
		return
	}
	switch {
	case p.xhtml:
		p.xhtmlStartTag()
	case p.inPlainBody() && p.inBodyStartTag():
	case p.mode == inHead && p.headStartTag():
	default:
		p.dispatch()
	}
}

func (p *parser) readEndTag() {
	if p.closeCurrent() {
		return
	}
	if !p.readTag(endTagToken, p.pos+len("</")) {
		return
	}
	if !p.inPlainBody() || !p.inBodyEndTag() {
		p.dispatch()
	}
}

// closeCurrent takes the commonest end tag with one comparison: that of the current
// node, where all the rules for it come down to popping. It reports whether it did.
func (p *parser) closeCurrent() bool {
	name := p.pos + len("</")
	top := p.open.top
	if p.mode != inBody && p.mode != inCell || uint32(top.slot/2) >= uint32(knownTags) || name+8 > len(p.src) {
		return false
	}
	end := &plainEndTags[top.slot/2]
	if scan.Word(p.src[name:name+8])&end.mask != end.word {
		return false
	}
	p.pos = name + end.length
	p.pop()
	return true
}

// readTag makes a token of the tag whose name starts at this offset. It
// reports false for a tag that the page's end cuts short, which is dropped.
func (p *parser) readTag(kind tokenKind, name int) bool {
	src := p.src
	tag, at := shortTagName(src, name)
	if tag == noTag {
		at = tagNameEnd(src, name)
		tag = p.tree.names.find(src[name:at], kind == startTagToken)
		p.open.makeRoom(tag)
	}
	end := at + 1
	marked := false
	regular := true
	if at == len(src) || src[at] != '>' {
		end, marked = scan.TagEnd(src, at, &p.prefix, '"')
		if end == 0 {
			end, marked = scan.TagEnd(src, at, &p.prefix, '\'')
		}
		if end == 0 {
			end, marked = p.irregularTagEnd(at)
			regular = false
		}
	}
	if end == 0 {
		p.pos = len(src)
		return false
	}
	p.token.set(kind, tag, p.pos, end, 0)
	p.token.regular = regular
	if marked {
		p.token.flags = Marked
	}
	p.pos = end
	return true
}

// shortTagName reads a short, known, lower-case tag name with one load. It gives noTag for others.
func shortTagName(src []byte, from int) (tag Tag, end int) {
	if from+8 >= len(src) {
		return noTag, 0
	}
	word := scan.Word(src[from : from+8])
	length := scan.First(scan.Below(word, '0') | scan.Equal(word, '>'))
	word &= 1<<(8*length) - 1
	slot := &shortTags[shortTagSlot(word, shortTagMultiplier)]
	if slot.word == word && endsTagName(src[from+length]) {
		return slot.tag, from + length
	}
	return noTag, 0
}

func tagNameEnd(src []byte, at int) int {
	for at < len(src) && !endsTagName(src[at]) {
		at++
	}
	return at
}

// irregularTagEnd is [scan.TagEnd] for every form of attribute. It gives 0 if the tag never ends.
func (p *parser) irregularTagEnd(from int) (end int, marked bool) {
	for {
		name, _, next := nextAttr(p.src, from)
		switch {
		case name.From < name.To:
			marked = marked || hasMark(p.src[name.From:name.To], p.mark)
			from = next
		case next == len(p.src):
			return 0, false
		default:
			return next + 1, marked
		}
	}
}

func hasMark[T string | []byte](name T, mark string) bool {
	return mark != "" && scan.HasPrefixFold(name, mark)
}

// selfClosing reports whether the current tag ends in a "/>" that is not part of a value.
func (p *parser) selfClosing() bool {
	tag := p.token.source
	if p.src[tag.To-2] != '/' {
		return false
	}
	// A regular tag has no unquoted value to take the slash.
	if p.token.regular {
		return true
	}
	for _, value := range writtenAttrs(p.src, tag) {
		if value.To == tag.To-1 {
			return false
		}
	}
	return true
}

// readDeclaration reads what follows "<!".
func (p *parser) readDeclaration(from int) {
	switch rest := p.src[from:]; {
	case hasPrefix(rest, "--"):
		p.readComment(from + len("--"))
	case scan.HasPrefixFold(rest, "doctype"):
		p.emit(doctypeToken, from+len("doctype"), p.skipPast(from, ">"), 0)
	case hasPrefix(rest, "[CDATA[") && (p.open.top.is(foreign) || p.xhtml):
		from += len("[CDATA[")
		if to := p.skipPast(from, "]]>"); to > from {
			p.emit(textToken, from, to, 0)
		}
	default:
		p.readBogusComment(from)
	}
}

func (p *parser) readBogusComment(from int) {
	p.emit(commentToken, from, p.skipPast(from, ">"), 0)
}

// skipPast moves past the next terminator, or to the page's end, and returns where it starts.
func (p *parser) skipPast(from int, terminator string) int {
	length := bytes.Index(p.src[from:], []byte(terminator))
	if length < 0 {
		p.pos = len(p.src)
		return p.pos
	}
	p.pos = from + length + len(terminator)
	return from + length
}

func (p *parser) readComment(from int) {
	var to int
	to, p.pos = commentEnd(p.src, from)
	p.emit(commentToken, from, to, 0)
}

// commentEnd returns where the text of a comment ends, and what follows the comment.
func commentEnd(src []byte, from int) (to, next int) {
	for at := from; ; at++ {
		at = indexFrom(src, at, '>')
		data := src[from:at]
		closing := 0
		switch {
		case hasSuffix(data, "--!"):
			closing = 3
		case hasSuffix(data, "--"):
			closing = 2
		case hasSuffix(data, "-") && (len(data) == 1 || at == len(src)):
			closing = 1
		case len(data) > 0 && at < len(src):
			continue
		}
		return at - closing, min(at+1, len(src))
	}
}
