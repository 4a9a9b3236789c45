package jsonld

import (
	"iter"
	"slices"

	"github.com/go-json-experiment/json/jsontext"
)

// A value is a JSON value, as its place in a document.
type value int32

// none is no value. The first token of a document stands for the whole of it.
const none value = 0

// A document is JSON as a flat list of tokens. Unlike a Go map it keeps the
// order of an object's members, their repeats and their places.
type document struct {
	text      []byte
	tokens    []token
	maxTokens int
	scratch   []byte
}

type token struct {
	from, to int32 // in the text; only the opening bracket of an object or array
	end      value // the first token after all of it
	kind     jsontext.Kind
	form     form
}

// A form is how a token is written.
type form uint8

const (
	plain   form = iota // a JSON string with no escapes, or a bracket
	escaped             // any other JSON string
	loose               // a string that a repairer read
	bare                // with no quotes
)

func (d *document) reset(text []byte) {
	d.text = text
	d.tokens = append(d.tokens[:0], token{kind: '['})
}

// next returns the value that the next token will be.
func (d *document) next() value { return value(len(d.tokens)) }

func (d *document) add(kind jsontext.Kind, f form, from, to int) value {
	id := d.next()
	d.tokens = append(roomForOne(d.tokens), token{int32(from), int32(to), id + 1, kind, f})
	return id
}

// roomForOne doubles a full slice. The small steps that append takes would leave four times the garbage.
func roomForOne[T any](s []T) []T {
	if len(s) < cap(s) {
		return s
	}
	return slices.Grow(s, len(s))
}

// finish ends an object or array.
func (d *document) finish(v value) { d.tokens[v].end = d.next() }

// truncate drops a value and all after it.
func (d *document) truncate(v value) { d.tokens = d.tokens[:v] }

func (d *document) kind(v value) jsontext.Kind { return d.tokens[v].kind }

// elements yields the values in an array, or those at the top of the document for none.
func (d *document) elements(array value) iter.Seq[value] { return d.siblings(array+1, array) }

// oneOrMore yields the values in an array, or any other value by itself.
func (d *document) oneOrMore(v value) iter.Seq[value] {
	first := v
	if d.kind(v) == '[' {
		first++
	}
	return d.siblings(first, v)
}

// siblings yields a value and those that follow it, up to the end of another.
func (d *document) siblings(first, within value) iter.Seq[value] {
	return func(yield func(value) bool) {
		for v := first; v < d.tokens[within].end; v = d.tokens[v].end {
			if !yield(v) {
				return
			}
		}
	}
}

// members yields the name and the value of each member of an object.
func (d *document) members(object value) iter.Seq2[value, value] {
	return func(yield func(name, v value) bool) {
		for name := object + 1; name < d.tokens[object].end; name = d.tokens[name+1].end {
			if !yield(name, name+1) {
				return
			}
		}
	}
}

// bytes returns a string's content, or another scalar as JSON writes it. They are good until the next call.
func (d *document) bytes(v value) []byte {
	if t := &d.tokens[v]; t.kind == '"' && t.form == plain {
		return d.text[t.from+1 : t.to-1]
	}
	return d.decode(v)
}

func (d *document) decode(v value) []byte {
	t := &d.tokens[v]
	raw := d.text[t.from:t.to]
	switch {
	case t.form == escaped:
		d.scratch = appendUnescaped(d.scratch[:0], raw[1:len(raw)-1])
	case t.form == loose:
		d.scratch = appendLoose(d.scratch[:0], raw)
	case t.kind == 't' || t.kind == 'f' || t.kind == 'n':
		d.scratch = append(d.scratch[:0], t.kind.String()...)
	default:
		return raw
	}
	return d.scratch
}

func (d *document) string(v value) string { return string(d.bytes(v)) }

// is reports whether a value is this string.
func (d *document) is(v value, s string) bool { return d.kind(v) == '"' && string(d.bytes(v)) == s }

// depth returns how many objects and arrays are inside one another in a value, at most.
func (d *document) depth(v value) int {
	if !isOpener(byte(d.kind(v))) {
		return 0
	}
	deepest := 0
	for inner := range d.elements(v) {
		deepest = max(deepest, d.depth(inner))
	}
	return deepest + 1
}

// appendJSON appends a value with no white space.
func (d *document) appendJSON(dst []byte, v value) []byte {
	kind := d.kind(v)
	if kind == '"' {
		dst, _ = jsontext.AppendQuote(dst, d.bytes(v)) // what is not UTF-8 becomes U+FFFD
		return dst
	}
	if !isOpener(byte(kind)) {
		return append(dst, d.bytes(v)...)
	}
	dst = append(dst, byte(kind))
	count := 0
	for element := range d.elements(v) {
		if kind == '{' && count%2 == 1 {
			dst = append(dst, ':')
		} else if count > 0 {
			dst = append(dst, ',')
		}
		dst = d.appendJSON(dst, element)
		count++
	}
	return append(dst, closerOf(byte(kind)))
}
