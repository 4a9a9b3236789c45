package jsonld

import (
	"bytes"
	"slices"

	"github.com/itemgraph/itemgraph/item"
)

// A repairer reads the tokens of a text that is not JSON. It never changes the text, so each token
// keeps its place. Where a member or an element has two readings or none, it leaves that part out.
type repairer struct {
	lookahead
	doc    *document
	at     int
	faults []fault

	separated bool  // a comma or an opening bracket came after the last value
	awaited   tally // the closing brackets that the open containers need
	seen      tally // closing brackets less opening ones, so far
	excess    tally // the same for the whole text, less those that have been explained
	gaveUp    bool  // the rest of the text was left out
}

// A fault is something that was repaired or left out, with the range of its subject.
type fault struct {
	cause    item.Cause
	from, to int
}

// repair fills a document from a text that is not JSON, and returns the faults that it met.
func repair(doc *document, text []byte) []fault {
	first := readLoosely(doc, text, tally{})
	if first.seen == (tally{}) {
		return first.faults
	}
	// Only the count over the whole text tells a stray bracket from a missing one.
	return readLoosely(doc, text, first.seen).faults
}

func readLoosely(doc *document, text []byte, excess tally) *repairer {
	doc.reset(text)
	r := &repairer{lookahead: newLookahead(text), doc: doc, excess: excess}
	r.readTop()
	doc.finish(none)
	return r
}

// note keeps the first fault of each cause, and several of those that lose data.
func (r *repairer) note(cause item.Cause, from, to int) {
	const maxFaults = maxReports / 2
	isNew := !slices.ContainsFunc(r.faults, func(f fault) bool { return f.cause == cause })
	if isNew || cause == item.CauseUnreadableMember && len(r.faults) < maxFaults {
		r.faults = append(r.faults, fault{cause, from, to})
	}
}

// passOver notes a fault that is the next byte, and moves past it.
func (r *repairer) passOver(cause item.Cause) {
	r.note(cause, r.at, r.at+1)
	r.at++
}

// giveUp leaves out the rest of the text.
func (r *repairer) giveUp() {
	r.note(item.CauseUnreadableMember, r.at, len(r.text))
	r.at = len(r.text)
	r.gaveUp = true
}

// more moves past white space and comments, and reports whether there is text after them.
func (r *repairer) more() bool {
	for r.at < len(r.text) {
		if r.fuel < 0 {
			r.giveUp()
			break
		}
		size, cause := r.gapAt(r.at)
		if size == 0 {
			return true
		}
		if cause != "" {
			r.note(cause, r.at, r.at+size)
		}
		r.at += size
	}
	return false
}

func (r *repairer) readTop() {
	last := none
	for r.more() {
		switch c := r.text[r.at]; {
		case isOpener(c):
			start := r.doc.next()
			if r.readValue() {
				last = start
			} else {
				r.note(item.CauseStrayText, r.at, r.at)
			}
		case isCloser(c):
			r.passOverBracket()
		case c == ',':
			r.passOver(item.CauseStrayComma)
		case c == ';':
			r.passOver(item.CauseSemicolon)
		case r.quotedKeyAt(r.at):
			last = r.readLooseMembers(last)
		default:
			r.skipStrayText()
		}
	}
}

// skipStrayText moves to the next thing that is plainly JSON-LD.
func (r *repairer) skipStrayText() {
	from := r.at
	r.at++
	for r.at < len(r.text) && !r.opensNode(r.at) {
		r.at++
	}
	text := r.text[from:r.at]
	skipped := tallyOf(text)
	r.seen.braces += skipped.braces
	r.seen.squares += skipped.squares
	if skipped != (tally{}) || bytes.Contains(text, []byte(`":`)) {
		r.note(item.CauseUnreadableMember, from, r.at)
	} else {
		r.note(item.CauseStrayText, from, r.at)
	}
}

// readContents reads up to the end of an object or array whose token has been added.
func (r *repairer) readContents(id value, closer byte) {
	isObject := r.doc.kind(id) == '{'
	r.open = append(r.open, container{id: id, isObject: isObject, closer: closer, indent: noIndent})
	*r.awaited.of(closer)++
	r.separated = true
	for r.nextPart() {
		if !r.separated {
			r.note(item.CauseMissingComma, r.at, r.at)
		}
		if isObject {
			r.readMember()
		} else {
			r.readElement()
		}
	}
	*r.awaited.of(closer)--
	r.open = r.open[:len(r.open)-1]
	r.doc.finish(id)
}

// nextPart moves to the next member or element. It reports false once the container has ended.
func (r *repairer) nextPart() bool {
	comma := -1
	for r.more() {
		switch c := r.text[r.at]; {
		case c == ';':
			r.passOver(item.CauseSemicolon)
			r.separated = true
		case c == ',' && r.separated:
			r.passOver(item.CauseStrayComma)
		case c == ',':
			comma = r.at
			r.separated = true
			r.at++
		case !isCloser(c):
			return !r.endsUnclosed()
		case r.readCloser():
			if comma >= 0 {
				r.note(item.CauseStrayComma, comma, comma+1)
			}
			return false
		}
	}
	if !r.gaveUp {
		r.note(item.CauseMissingBracket, r.at, r.at)
	}
	return false
}

func (r *repairer) readMember() {
	k, ok := r.keyAt(r.at)
	if !ok {
		r.leaveOutPart()
		return
	}
	if inner := r.inner(); inner.indent == noIndent {
		inner.indent = r.indentAt(r.at)
	}
	start := r.doc.next()
	from := r.at
	r.readKey(k)
	if !r.readMemberValue(k) {
		r.doc.truncate(start)
		r.note(item.CauseUnreadableMember, k.from, k.to)
	} else if !r.checkEscapes(k.from, k.to) {
		r.doc.truncate(start)
		r.note(item.CauseUnreadableMember, from, r.at)
	}
}

// readKey adds a key's token and moves past its colon.
func (r *repairer) readKey(k key) {
	if k.quote == noQuote {
		r.note(item.CauseUnquotedKey, k.from, k.to)
		r.doc.add('"', bare, k.from, k.to)
	} else {
		r.noteQuotes(k.quote, r.at, k.end)
		r.doc.add('"', loose, r.at, k.end)
	}
	r.at = k.end
	if r.more() {
		r.at++
	}
}

func (r *repairer) readMemberValue(k key) bool {
	afterColon := r.at
	if !r.more() {
		return false
	}
	c := r.text[r.at]
	if c == ',' || isCloser(c) || r.indentAt(r.at) != noIndent && r.memberAt(r.at) {
		r.note(item.CauseMissingValue, k.from, k.to)
		r.doc.add('n', bare, afterColon, afterColon)
		r.separated = c != ','
		return true
	}
	return r.readValue()
}

func (r *repairer) readElement() {
	start := r.doc.next()
	from := r.at
	if k, ok := r.keyAt(r.at); ok && r.memberAt(r.at) {
		r.readKey(k)
		r.readMemberValue(k)
		r.doc.truncate(start)
		r.note(item.CauseUnreadableMember, k.from, k.to)
	} else if !r.readValue() {
		r.note(item.CauseUnreadableMember, from, r.at)
	}
}

// leaveOutPart moves past what stands where a member should.
func (r *repairer) leaveOutPart() {
	start := r.doc.next()
	from := r.at
	if r.opensObject(r.at) {
		r.readValue()
		r.doc.truncate(start)
	} else {
		r.skipJunk()
	}
	r.note(item.CauseUnreadableMember, from, r.at)
}

// readValue adds the tokens of the next value. If it cannot, it moves past the value and reports false.
func (r *repairer) readValue() bool {
	if isOpener(r.text[r.at]) && !r.opensPlaceholder(r.at) {
		return r.readContainer()
	}
	r.separated = false
	if q, _ := quoteAt(r.text, r.at); q != noQuote {
		return r.readString()
	}
	if r.readWord() {
		return true
	}
	r.skipJunk()
	return false
}

func (r *repairer) readContainer() bool {
	if len(r.open) == maxDepth {
		r.giveUp()
		return false
	}
	opener := r.text[r.at]
	closer := closerOf(opener)
	id := r.doc.add(r.containerKind(), plain, r.at, r.at+1)
	*r.seen.of(closer)--
	r.at++
	first := r.sequelAt(r.at, true).at
	r.readContents(id, closer)
	if r.doc.next() == id+1 && !isCloser(r.byteAt(first)) {
		r.doc.truncate(id) // an empty one would be an item that the page does not have
		return false
	}
	return true
}

// skipJunk moves past at least one byte, to the next member or element or to the end of their container.
func (r *repairer) skipJunk() {
	brackets := 0
	calls := 0 // the commas between a call's arguments separate nothing here
	r.separated = false
	for from := r.at; r.at < len(r.text) && r.fuel >= 0; r.at++ {
		switch c := r.text[r.at]; {
		case isOpener(c):
			brackets++
		case isCloser(c) && brackets > 0:
			brackets--
			if brackets == 0 && len(r.open) == 0 {
				r.at++
				return
			}
		case c == '(' && r.at > 0 && isLetter(r.text[r.at-1]):
			calls++
		case c == ')' && calls > 0:
			calls--
		case r.at == from || brackets > 0:
		case isCloser(c) && r.closersLeadOn(r.at, true):
			return
		case isLineEnd(c) || c == ',' && calls == 0:
			if r.partStartsAfter(r.at) {
				r.separated = c != ','
				return
			}
		}
	}
}
