package jsonld

import (
	"bytes"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/itemgraph/itemgraph/item"
)

// The repairs of brackets. Each rests on the count of brackets in the whole text. Where that does not
// say which container is at fault, indentation or a repeated key does.
// Failing those, a missing bracket is the last one.

// A tally is a number for each kind of bracket.
type tally struct{ braces, squares int }

// tallyOf counts closing brackets less opening ones.
func tallyOf(text []byte) (t tally) {
	for _, c := range text {
		if isCloser(c) {
			*t.of(c)++
		} else if isOpener(c) {
			*t.of(closerOf(c))--
		}
	}
	return t
}

func (t *tally) of(closer byte) *int {
	if closer == '}' {
		return &t.braces
	}
	return &t.squares
}

// A container is an object or array that is being read.
type container struct {
	id       value
	isObject bool
	closer   byte
	indent   int // of the first key that starts a line
}

const noIndent = -1

func isOpener(c byte) bool { return c == '{' || c == '[' }

func isCloser(c byte) bool { return c == '}' || c == ']' }

func closerOf(opener byte) byte {
	if opener == '{' {
		return '}'
	}
	return ']'
}

// containerKind says what the next bracket opens, going by what it holds.
func (r *repairer) containerKind() jsontext.Kind {
	opener := r.text[r.at]
	first := r.sequelAt(r.at+1, true).at
	switch {
	case opener == '{' && r.opensObject(first):
		r.note(item.CauseStrayBracket, r.at, r.at+1)
		return '['
	case opener == '[' && r.excess == (tally{}) && r.quotedKeyAt(first) && r.memberAt(first):
		r.note(item.CauseStrayBracket, r.at, r.at+1)
		return '{'
	}
	return jsontext.Kind(opener)
}

// readCloser deals with the closing bracket that comes next, and reports whether the container ends there.
func (r *repairer) readCloser() bool {
	found := r.text[r.at]
	wanted := r.inner().closer
	spare := *r.excess.of(found) > 0
	switch {
	case found == wanted && spare && r.indentGoesOn():
		r.passOverBracket()
		return false
	case found == wanted:
	case spare && *r.excess.of(wanted) < 0, r.swapsWithNext():
		r.note(item.CauseStrayBracket, r.at, r.at+1)
		*r.excess.of(found)--
		*r.excess.of(wanted)++
	case spare || *r.awaited.of(found) == 0:
		r.passOverBracket()
		return false
	default:
		r.supplyCloser()
		return true
	}
	*r.seen.of(found)++
	r.separated = false
	r.at++
	return true
}

// swapsWithNext reports whether a closing bracket that does not fit has changed places with the one that does.
func (r *repairer) swapsWithNext() bool {
	next := r.byteAt(r.sequelAt(r.at+1, true).at)
	return r.excess == (tally{}) && next == r.inner().closer && r.outer().closer == r.text[r.at]
}

func (r *repairer) passOverBracket() {
	closer := r.text[r.at]
	*r.seen.of(closer)++
	*r.excess.of(closer)--
	r.passOver(item.CauseStrayBracket)
}

func (r *repairer) supplyCloser() {
	r.note(item.CauseMissingBracket, r.at, r.at)
	*r.excess.of(r.inner().closer)++
}

// endsUnclosed reports whether what comes next belongs outside a container that lacks its closing bracket.
func (r *repairer) endsUnclosed() bool {
	inner := r.inner()
	if *r.excess.of(inner.closer) >= 0 {
		return false
	}
	ends := r.memberAt(r.at)
	if inner.isObject {
		indent := r.indentAt(r.at)
		outdented := indent != noIndent && indent < inner.indent && indent == r.outer().indent
		ends = r.opensObject(r.at) || ends && (outdented || r.outer().isObject && r.repeatsKey())
	}
	if ends {
		r.supplyCloser()
	}
	return ends
}

// repeatsKey reports whether the next key is one of the first few that its object has.
func (r *repairer) repeatsKey() bool {
	const few = 16
	k, _ := r.keyAt(r.at)
	name := r.inner().id + 1
	for range few {
		if name == r.doc.next() {
			break
		}
		t := r.doc.tokens[name]
		if bytes.Equal(r.text[t.from:t.to], r.text[r.at:k.end]) {
			return true
		}
		name = r.doc.tokens[name+1].end
	}
	return false
}

// indentGoesOn reports whether the key after a closing bracket lines up with those before it, and not with outer ones.
func (r *repairer) indentGoesOn() bool {
	indent := r.inner().indent
	if indent == noIndent || indent == r.outer().indent {
		return false
	}
	next := r.sequelAt(r.at+1, true).at
	return r.indentAt(next) == indent && r.quotedKeyAt(next)
}

// readLooseMembers reads members that stand outside any object, and returns the object that it gives them.
// That is the last value, if it is an object that a stray bracket closed.
func (r *repairer) readLooseMembers(last value) value {
	k, _ := r.keyAt(r.at)
	if r.doc.kind(last) == '{' && string(r.text[k.from:k.to]) != "@context" {
		r.note(item.CauseStrayBracket, r.at, r.at)
	} else {
		r.note(item.CauseMissingBracket, r.at, r.at)
		last = r.doc.add('{', plain, r.at, r.at)
	}
	r.excess.braces = max(r.excess.braces-1, 0)
	r.readContents(last, '}')
	return last
}

// isBalanced reports whether each bracket of a kind in a text has its partner there.
func isBalanced(text []byte, opener byte) bool {
	closer := closerOf(opener)
	depth := 0
	for _, c := range text {
		switch {
		case c == opener:
			depth++
		case c == closer && depth == 0:
			return false
		case c == closer:
			depth--
		}
	}
	return depth == 0
}
