package jsonld

import (
	"bytes"

	"github.com/itemgraph/itemgraph/item"
)

// A quote is a way of marking off a string.
type quote uint8

const (
	noQuote quote = iota
	double
	single
	curly
	doubleEntity
	singleEntity
)

var spellings = [...]struct {
	text  string
	quote quote
}{
	{"“", curly}, {"”", curly}, {"„", curly},
	{"&quot;", doubleEntity}, {"&#34;", doubleEntity}, {"&#034;", doubleEntity}, {"&#x22;", doubleEntity},
	{"&apos;", singleEntity}, {"&#39;", singleEntity}, {"&#039;", singleEntity}, {"&#x27;", singleEntity},
}

// quoteAt returns the quote at a place, if there is one, and its length.
func quoteAt(text []byte, at int) (q quote, size int) {
	if at >= len(text) {
		return noQuote, 0
	}
	switch text[at] {
	case '"':
		return double, 1
	case '\'':
		return single, 1
	case '&', "“"[0]:
		for _, s := range spellings {
			if hasPrefix(text[at:], s.text) {
				return s.quote, len(s.text)
			}
		}
	}
	return noQuote, 0
}

// closesAt returns the length of the quote at a place if it can close this one, or else 0.
// Editors that curl quotes miss some.
func (q quote) closesAt(text []byte, at int) int {
	if found, size := quoteAt(text, at); found == q || q == curly && found == double {
		return size
	}
	return 0
}

func (r *repairer) noteQuotes(q quote, from, to int) {
	switch q {
	case single, curly:
		r.note(item.CauseOtherQuotes, from, to)
	case doubleEntity, singleEntity:
		r.note(item.CauseEntities, from, to)
	}
}

// A stringScan is the search for the end of a string that may hold unescaped quotes.
// A quotation is a pair of those within the string.
type stringScan struct {
	*lookahead
	quote quote
	from  int // of the content

	firstInner int  // the place of the first unescaped quote, or 0
	quotation  int  // the place of the quote that opened the present quotation, or 0
	doubtful   bool // the string has two readings
	suspectKey int  // the place of what may be a key or more of the string
}

// A verdict says what a quote is.
type verdict uint8

const (
	inside verdict = iota
	ending
	unclear
)

// readString is readValue for a string.
func (r *repairer) readString() bool {
	start := r.at
	q, size := quoteAt(r.text, start)
	s := stringScan{lookahead: &r.lookahead, quote: q, from: start + size}
	to, end := s.findEnd()
	r.at = end
	if s.doubtful {
		r.separated = to == end // it stopped at the next key
		if content := r.text[s.from:to]; !isBalanced(content, '{') || !isBalanced(content, '[') {
			r.at = start
			r.giveUp() // there is no telling which object the members after it belong to
		}
		return false
	}
	if !r.checkEscapes(s.from, to) {
		return false
	}
	if s.firstInner > 0 {
		r.note(item.CauseUnescapedQuote, s.firstInner, to)
	}
	r.noteQuotes(q, start, end)
	r.doc.add('"', loose, start, end)
	return true
}

// findEnd returns the range of the closing quote. Without one, the range is empty and the string is doubtful.
func (s *stringScan) findEnd() (from, to int) {
	for at := s.from; at < len(s.text) && s.fuel >= 0; at++ {
		if s.quote == double {
			at = min(plainEnd(s.text, at), len(s.text)-1)
		}
		size := s.quote.closesAt(s.text, at)
		if size == 0 {
			if s.text[at] == '\\' {
				at++
			}
			continue
		}
		switch s.judge(at, at+size) {
		case ending:
			s.doubtful = s.doubtful || s.swallowedStructure(at)
			return at, at + size
		case unclear:
			s.doubtful = true
		}
		previous, newLine := s.before(at)
		if (previous == ',' || newLine) && at != s.suspectKey && s.memberAt(at) {
			s.doubtful = true // its closing quote is missing
			return at, at
		}
		if s.firstInner == 0 {
			s.firstInner = at
		}
		if previous == '{' && s.memberAt(at) {
			at = s.embeddedObjectEnd(at)
			continue
		}
		s.trackQuotation(at)
	}
	s.doubtful = true
	return len(s.text), len(s.text)
}

// trackQuotation notes a quote inside the string. One after a number is inches, and one in a word an apostrophe.
func (s *stringScan) trackQuotation(at int) {
	isSingle := s.quote == single || s.quote == singleEntity
	switch {
	case s.quotation > 0:
		s.quotation = 0
	case !s.afterNumber(at) && !(isSingle && isLetter(s.text[at-1])):
		s.quotation = at
	}
}

func (s *stringScan) afterNumber(at int) bool {
	for _, fraction := range [...]string{"¼", "½", "¾"} {
		if bytes.HasSuffix(s.text[:at], []byte(fraction)) {
			return true
		}
	}
	return isDigit(s.text[at-1])
}

// embeddedObjectEnd returns the place of the brace that closes an object within the string.
func (s *stringScan) embeddedObjectEnd(at int) int {
	for depth := 1; at < len(s.text); at++ {
		switch s.text[at] {
		case '{':
			depth++
		case '}':
			depth--
		}
		if depth == 0 {
			break
		}
	}
	return at
}

// swallowedStructure reports whether the string may have run on past a missing quote, to the one that ends it.
func (s *stringScan) swallowedStructure(end int) bool {
	if s.firstInner == 0 {
		return false
	}
	if s.quotation > 0 && !s.inner().isObject {
		if previous, newLine := s.before(s.quotation); previous == ',' || newLine {
			return true
		}
	}
	content := s.text[s.from:end]
	return !isBalanced(content, '{') || !s.inner().isObject && !isBalanced(content, '[')
}

// judge says what the quote in a range is, by what follows it.
func (s *stringScan) judge(at, after int) verdict {
	// In href="//host" no comment starts.
	comments := s.quotation == 0 && (!hasPrefix(s.text[after:], "//") || isSpace(s.byteAt(after+len("//"))))
	next := s.sequelAt(after, comments)
	if comments && s.commentHasQuote(after, next.at) {
		s.doubtful = true // the comment may be more of the string
	}
	c := s.byteAt(next.at)
	if k, ok := s.keyAt(next.at); ok {
		return s.judgeBeforeKey(at, next, k)
	}
	switch {
	case next.at == len(s.text):
		s.doubtful = s.doubtful || s.quotation > 0 // the text may have been cut there
		return ending
	case isCloser(c) && s.quotation > 0 && c != s.inner().closer && !next.newLine:
		return inside
	case isCloser(c) && s.closersLeadOn(next.at, s.quotation == 0):
		return ending
	case s.quotation == 0 && s.opensObject(next.at) && (next.separated || next.newLine || !s.inner().isObject):
		return ending
	case s.firstInner == 0 && (next.separated || isCloser(c)) && s.onlyJunkBeforeKey(next.at):
		return ending
	case c == ':' && s.valueAt(s.pastGaps(next.at+1)):
		return unclear // it may close a key
	case s.quotation == 0 && c == '+' && isSpace(s.byteAt(next.at+1)):
		return unclear // it may be JavaScript that joins strings
	case next.at == after && s.quote.closesAt(s.text, after) > 0:
		return s.judgeDoubled(at, after)
	case !s.inner().isObject:
		return s.judgeInArray(at, next)
	case s.quotation == 0 && (s.quote.closesAt(s.text, next.at) > 0 || next.separated && s.valueAt(next.at)):
		return unclear // it may be a list with no brackets, or a key with no colon may follow
	}
	return inside
}

// commentHasQuote reports whether a comment with a quote in it comes between a quote and the next comma.
func (s *stringScan) commentHasQuote(after, next int) bool {
	comment := s.sequelAt(after, false)
	return !comment.newLine && comment.at < next && bytes.Contains(s.text[comment.at:next], s.text[after-1:after])
}

func (s *stringScan) judgeBeforeKey(at int, next sequel, k key) verdict {
	apart := next.separated || next.newLine
	isMember := s.memberAt(next.at)
	previous := s.text[at-1]
	switch {
	case k.quote == noQuote && !apart:
		if isMember && s.quotation == 0 && previous != '=' && previous != ' ' {
			return unclear
		}
		return inside
	case s.quotation > 0 && !isMember:
		return inside
	case s.quotation > 0 && !next.newLine && (k.quote == noQuote || !s.isCleanValue(k)):
		s.suspectKey = next.at
		return unclear
	case k.quote == noQuote && !isMember && s.afterNumber(at):
		return unclear
	case !apart && !isLetter(s.text[k.from]) && s.text[k.from] != '@':
		return inside
	}
	return ending
}

// isCleanValue reports whether a key's value is anything but a string with more unescaped quotes.
func (s *stringScan) isCleanValue(k key) bool {
	at := s.pastGaps(k.value)
	q, size := quoteAt(s.text, at)
	if q == noQuote {
		return true
	}
	_, end := s.simpleStringEnd(q, at+size)
	if end == 0 {
		return true
	}
	next := s.sequelAt(end, true)
	return isCloser(s.byteAt(next.at)) || s.memberAt(next.at)
}

// onlyJunkBeforeKey reports whether the next quote, if there is one, opens a key and so cannot close this string.
func (s *stringScan) onlyJunkBeforeKey(at int) bool {
	for ; s.sees(at); at++ {
		if s.quote.closesAt(s.text, at) > 0 {
			previous, newLine := s.before(at)
			return (previous == ',' || previous == '{' || newLine) && s.memberAt(at)
		}
	}
	return at == len(s.text)
}

// judgeDoubled is for a quote that another follows at once.
func (s *stringScan) judgeDoubled(at, after int) verdict {
	following := s.byteAt(after + s.quote.closesAt(s.text, after))
	if s.inner().isObject || s.quotation > 0 || !isLetter(following) && !isDigit(following) {
		return inside
	}
	if at == s.from || isSpace(s.text[at-1]) {
		return unclear
	}
	return ending // a loop wrote no commas
}

func (s *stringScan) judgeInArray(at int, next sequel) verdict {
	beforeString := s.quote.closesAt(s.text, next.at) > 0
	switch {
	case !s.valueAt(next.at), !next.separated && !next.newLine && !beforeString:
		return inside
	case s.quotation == 0 && !next.separated && !next.newLine && s.afterNumber(at):
		return unclear // it may be inches
	case s.quotation == 0, next.newLine:
		return ending
	case next.separated:
		return unclear
	}
	return inside
}
