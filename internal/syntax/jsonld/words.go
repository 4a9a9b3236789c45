package jsonld

import (
	"bytes"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/itemgraph/itemgraph/internal/html/scan"
	"github.com/itemgraph/itemgraph/item"
)

// A word is a value without quotes: a number, a literal, or what a template wrote in their place.

// readWord adds the token of the next word, and reports whether it is a whole value with one reading.
func (r *repairer) readWord() bool {
	if len(r.open) == 0 {
		return false
	}
	mayBeInArray := r.excess.braces < 0 && r.outer().closer == ']' // if this object is the one left open
	end := r.wordEnd(r.at, r.inner().isObject && !mayBeInArray)
	kind, cause := classify(r.text[r.at:end])
	if kind == 0 || !r.wordIsWhole(end, cause == item.CauseUnquotedText) {
		return false
	}
	if cause != "" {
		r.note(cause, r.at, end)
	}
	r.doc.add(kind, bare, r.at, end)
	r.at = end
	return true
}

// wordEnd returns the end of the word at a place. With decimalCommas, a comma between digits is part of it.
func (l *lookahead) wordEnd(from int, decimalCommas bool) int {
	isURL := startsURL(l.text[min(from, len(l.text)):])
	at := from
	for ; l.sees(at); at++ {
		switch c := l.text[at]; {
		case c == ',' && decimalCommas && at > from && isDigit(l.text[at-1]) && isDigit(l.byteAt(at+1)):
		case c <= ' ', strings.IndexByte(`,{}[]"'<\`, c) >= 0:
			return at
		case !isURL && (c == '/' || c == ';' || c == '&' || c > '~'):
			return at
		}
	}
	return at
}

// wordIsWhole reports whether what follows a word shows that it is not just the start of a value.
func (l *lookahead) wordIsWhole(end int, isText bool) bool {
	if end == len(l.text) {
		return false // the text may have been cut there
	}
	next := l.sequelAt(end, true)
	c := l.byteAt(next.at)
	q, _ := quoteAt(l.text, next.at)
	switch {
	case next.at == len(l.text), isCloser(c), l.quotedKeyAt(next.at), l.memberAt(next.at), l.opensObject(next.at):
		return true
	case next.separated && (next.newLine || q != noQuote):
		return true
	case l.inner().isObject:
		return false
	case next.separated:
		return !isText || next.at > end+1 || startsURL(l.text[next.at:])
	}
	return (next.newLine || q != noQuote && next.at > end) && l.valueAt(next.at)
}

func startsURL(text []byte) bool { return hasPrefix(text, "https://") || hasPrefix(text, "http://") }

// classify returns the kind of token that a word is, or 0, and why it is a fault if it is one.
//
// A number that JSON does not allow becomes a string, as it is written: its zeros may be those of a
// product code, and its comma may mark decimals or thousands. Other words may be a script's variables.
func classify(word []byte) (jsontext.Kind, item.Cause) {
	switch {
	case len(word) == 0:
		return 0, ""
	case startsURL(word):
		return '"', item.CauseUnquotedText
	case numberEnd(word, 0) == len(word):
		return '0', ""
	case isMadeOf(bytes.TrimLeft(word, "+-"), "0123456789.,") && bytes.ContainsAny(word, "0123456789"):
		return '"', item.CauseNumber
	case len(word) >= len("2006-01") && isMadeOf(word[:4], "0123456789") && isMadeOf(word, "0123456789-T:.+Z"):
		return '"', item.CauseUnquotedText
	}
	for _, literal := range literals {
		switch {
		case string(word) == literal.kind.String():
			return literal.kind, ""
		case scan.EqualFold(word, literal.text):
			return literal.kind, item.CauseForeignLiteral
		}
	}
	return 0, ""
}

var literals = [...]struct {
	text string
	kind jsontext.Kind
}{
	{"true", 't'}, {"false", 'f'}, {"null", 'n'},
	{"none", 'n'}, {"nil", 'n'}, {"undefined", 'n'}, {"nan", 'n'}, {"infinity", 'n'}, {"-infinity", 'n'},
}

func isMadeOf(word []byte, allowed string) bool {
	for _, c := range word {
		if strings.IndexByte(allowed, c) < 0 {
			return false
		}
	}
	return true
}
