package jsonld

import (
	"bytes"
	"unicode"
	"unicode/utf8"

	"github.com/itemgraph/itemgraph/item"
)

// A lookahead answers questions about a broken text without reading it.
//
// Each byte that it looks at burns fuel, of which it has a fixed amount for each byte of the text. Once that
// is gone it sees nothing, and the repairer gives up. So no text takes more than linear time.
type lookahead struct {
	text []byte
	open []container
	fuel int
}

func newLookahead(text []byte) lookahead {
	const fuelPerByte, reserve = 16, 4096
	return lookahead{text: text, fuel: fuelPerByte*len(text) + reserve}
}

// sees burns the fuel for one byte, and reports whether there is a byte to look at.
func (l *lookahead) sees(at int) bool {
	l.fuel--
	return at < len(l.text) && l.fuel >= 0
}

// byteAt returns 0 past the end.
func (l *lookahead) byteAt(at int) byte {
	if at >= len(l.text) {
		return 0
	}
	return l.text[at]
}

func (l *lookahead) inner() *container { return &l.open[len(l.open)-1] }

// outer returns the container around the inner one. The top of the text is like an array with no bracket.
func (l *lookahead) outer() container {
	if len(l.open) < 2 {
		return container{indent: noIndent}
	}
	return l.open[len(l.open)-2]
}

func hasPrefix(text []byte, prefix string) bool {
	return len(text) >= len(prefix) && string(text[:len(prefix)]) == prefix
}

func isSpace(c byte) bool { return c == ' ' || c == '\n' || c == '\t' || c == '\r' }

func isLineEnd(c byte) bool { return c == '\n' || c == '\r' }

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isLower(c byte) bool { return 'a' <= c && c <= 'z' }

func isLetter(c byte) bool { return isLower(c) || 'A' <= c && c <= 'Z' }

// gapAt measures one piece of what may stand between tokens, and says why it is a fault if it is one.
func (l *lookahead) gapAt(at int) (size int, cause item.Cause) {
	text := l.text[at:]
	switch c := text[0]; {
	case isSpace(c):
		return 1, ""
	case c < ' ' || c >= utf8.RuneSelf:
		if r, size := utf8.DecodeRune(text); unicode.In(r, unicode.Cc, unicode.Cf, unicode.Z) {
			return size, item.CauseInvisible
		}
	case hasPrefix(text, "&nbsp;"):
		return len("&nbsp;"), item.CauseInvisible
	case hasPrefix(text, `\n`), hasPrefix(text, `\r`), hasPrefix(text, `\t`):
		return len(`\n`), item.CauseEscape
	case c == '/' || c == '<' || c == '-' || c == ']':
		return l.commentAt(at)
	}
	return 0, ""
}

// wrappers are what pages put around a script to hide it from old browsers and XML parsers.
// Minifiers join the commented ones to the next line.
var wrappers = [...]string{"<!--", "-->", "<![CDATA[", "]]>", "//<![CDATA[", "// <![CDATA["}

func (l *lookahead) commentAt(at int) (size int, cause item.Cause) {
	text := l.text[at:]
	if len(l.open) > 0 && hasPrefix(text, "<!--") {
		return l.through(at, "-->"), item.CauseComment
	}
	for _, wrapper := range wrappers {
		if hasPrefix(text, wrapper) {
			return len(wrapper), item.CauseWrapper
		}
	}
	switch {
	case hasPrefix(text, "//"):
		return l.throughLine(at), item.CauseComment
	case hasPrefix(text, "/*"):
		return l.through(at, "*/"), item.CauseComment
	}
	return 0, ""
}

// through measures a comment up to and including its end, or to the end of the text.
func (l *lookahead) through(at int, end string) int {
	const shortestStart = 2
	size := len(l.text) - at
	if found := bytes.Index(l.text[at+shortestStart:], []byte(end)); found >= 0 {
		size = shortestStart + found + len(end)
	}
	l.fuel -= size / 8 // the search is that much faster than the rest
	return size
}

func (l *lookahead) throughLine(from int) int {
	at := from
	for l.sees(at) && !isLineEnd(l.text[at]) {
		at++
	}
	return min(at+1, len(l.text)) - from
}

// A sequel is the next thing that counts after a place, with what was passed on the way.
type sequel struct {
	at        int
	separated bool // by a comma or semicolon
	newLine   bool
}

// sequelAt looks past white space, separators and, if asked, comments.
func (l *lookahead) sequelAt(at int, comments bool) sequel {
	s := sequel{at: at}
	for l.sees(s.at) {
		size, cause := l.gapAt(s.at)
		switch c := l.text[s.at]; {
		case c == ',' || c == ';':
			s.separated = true
			size = 1
		case size == 0, cause == item.CauseComment && !comments && !s.separated:
			return s
		}
		s.at += size
		s.newLine = s.newLine || isLineEnd(l.text[s.at-1])
	}
	return s
}

// pastGaps looks past white space and comments.
func (l *lookahead) pastGaps(at int) int {
	for l.sees(at) {
		size, _ := l.gapAt(at)
		if size == 0 {
			break
		}
		at += size
	}
	return at
}

// before returns the last byte before a place that is not white space, and whether a line ends in between.
func (l *lookahead) before(at int) (c byte, newLine bool) {
	for at--; at >= 0 && l.sees(at); at-- {
		if !isSpace(l.text[at]) {
			return l.text[at], newLine
		}
		newLine = newLine || isLineEnd(l.text[at])
	}
	return 0, newLine
}

// indentAt counts the white space from the start of a line to a place, if there is nothing else.
func (l *lookahead) indentAt(at int) int {
	for start := at; start > 0 && l.sees(start-1) && isSpace(l.text[start-1]); start-- {
		if isLineEnd(l.text[start-1]) {
			return at - start
		}
	}
	return noIndent
}

// A key is a name that a colon follows.
type key struct {
	quote    quote
	from, to int // of the name
	end      int // past the closing quote
	value    int // past the colon
}

func (l *lookahead) keyAt(at int) (key, bool) {
	q, size := quoteAt(l.text, at)
	k := key{quote: q, from: at + size}
	if q == noQuote {
		k.to = l.identifierEnd(at)
		k.end = k.to
	} else {
		k.to, k.end = l.simpleStringEnd(q, k.from)
	}
	if k.end <= at {
		return k, false
	}
	colon := l.pastGaps(k.end)
	k.value = colon + 1
	return k, l.byteAt(colon) == ':' && (q != noQuote || !hasPrefix(l.text[colon:], "://"))
}

func (l *lookahead) identifierEnd(from int) int {
	at := from
	for l.sees(at) {
		c := l.text[at]
		if !isLetter(c) && c != '@' && c != '_' && c != '$' && (at == from || !isDigit(c) && c != '-') {
			break
		}
		at++
	}
	return at
}

// simpleStringEnd returns the range of the first closing quote on a line, or zeros if there is none.
func (l *lookahead) simpleStringEnd(q quote, at int) (from, to int) {
	for ; l.sees(at) && !isLineEnd(l.text[at]); at++ {
		if size := q.closesAt(l.text, at); size > 0 {
			return at, at + size
		}
		if l.text[at] == '\\' {
			at++
		}
	}
	return 0, 0
}

func (l *lookahead) quotedKeyAt(at int) bool {
	if q, _ := quoteAt(l.text, at); q == noQuote {
		return false
	}
	_, ok := l.keyAt(at)
	return ok
}

// memberAt reports whether a key comes next, and after it what looks like a value and not like prose.
func (l *lookahead) memberAt(at int) bool {
	k, ok := l.keyAt(at)
	if !ok {
		return false
	}
	at = l.pastGaps(k.value)
	return l.valueAt(at) || k.quote != noQuote && (l.byteAt(at) == ',' || isCloser(l.byteAt(at)))
}

// valueAt reports whether what comes next looks like a value.
func (l *lookahead) valueAt(at int) bool {
	if q, _ := quoteAt(l.text, at); q != noQuote || isOpener(l.byteAt(at)) {
		return true
	}
	end := l.wordEnd(at, false)
	if kind, _ := classify(l.text[at:end]); kind == 0 {
		return false
	}
	next := l.sequelAt(end, true)
	return l.byteAt(l.pastGaps(end)) == ',' || next.newLine || isCloser(l.byteAt(next.at)) || l.quotedKeyAt(next.at)
}

// opensObject reports whether a brace and a key come next.
func (l *lookahead) opensObject(at int) bool {
	if l.byteAt(at) != '{' {
		return false
	}
	_, ok := l.keyAt(l.pastGaps(at + 1))
	return ok
}

// opensNode reports whether an object that starts with a keyword comes next, alone or in an array.
func (l *lookahead) opensNode(at int) bool {
	if l.text[at] == '[' {
		at = l.pastGaps(at + 1)
	}
	if l.byteAt(at) != '{' {
		return false
	}
	k, ok := l.keyAt(l.pastGaps(at + 1))
	return ok && l.text[k.from] == '@'
}

// opensPlaceholder reports whether a template's own syntax comes next, such as {{ price }}.
func (l *lookahead) opensPlaceholder(at int) bool {
	return hasPrefix(l.text[at:], "{%") || hasPrefix(l.text[at:], "{{") && !l.opensObject(at+1)
}

// closersLeadOn reports whether a run of closing brackets is followed by more JSON, or by nothing.
// With orFinish, a run that closes the whole text may be followed by anything.
func (l *lookahead) closersLeadOn(at int, orFinish bool) bool {
	next := sequel{at: at}
	closed := 0
	for l.fuel >= 0 && isCloser(l.byteAt(next.at)) {
		next = l.sequelAt(next.at+1, true)
		closed++
	}
	switch {
	case next.at == len(l.text), orFinish && closed >= len(l.open):
		return true
	case l.opensObject(next.at), l.memberAt(next.at):
		return true
	}
	return next.separated && (l.valueAt(next.at) || l.quotedKeyAt(next.at)) || next.newLine && l.valueAt(next.at)
}

// partStartsAfter reports whether a member or an element, as the inner container needs, follows a comma or line end.
func (l *lookahead) partStartsAfter(at int) bool {
	next := l.sequelAt(at, true).at
	return l.memberAt(next) || len(l.open) > 0 && !l.inner().isObject && l.valueAt(next)
}
