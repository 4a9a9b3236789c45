package jsonld

import (
	"bytes"
	"io"
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
)

// A value is a JSON value, as its place in a document.
type value int32

// none is no value. The first token of a document stands for the whole of it.
const none value = 0

// A document is JSON as a flat list of tokens. Unlike a Go map it keeps the
// order of an object's members, their repeats and their places.
type document struct {
	text    []byte
	tokens  []token
	open    []value
	decoder jsontext.Decoder
	input   bytes.Buffer
	scratch []byte
}

type token struct {
	from, to int32 // in the text; only the opening bracket of an object or array
	end      value // the first token after all of it
	kind     jsontext.Kind
}

// parse reads any number of JSON values. After an error, at is about where it was found.
func (d *document) parse(text []byte) (at int32, err error) {
	d.text, d.input = text, *bytes.NewBuffer(text)
	d.tokens, d.open = append(d.tokens[:0], token{kind: '['}), d.open[:0]
	d.decoder.Reset(&d.input, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	for {
		kind, id, size := d.decoder.PeekKind(), value(len(d.tokens)), 1
		switch kind {
		case '{', '[', '}', ']':
			_, err = d.decoder.ReadToken()
		default:
			var raw jsontext.Value
			raw, err = d.decoder.ReadValue()
			size = len(raw)
		}
		to := int32(d.decoder.InputOffset())
		switch {
		case err == io.EOF:
			d.tokens[0].end = id
			return 0, nil
		case err != nil:
			return to, err
		case kind == '}' || kind == ']':
			d.tokens[d.open[len(d.open)-1]].end, d.open = id, d.open[:len(d.open)-1]
			continue
		case kind == '{' || kind == '[':
			d.open = append(d.open, id)
		}
		d.tokens = append(d.tokens, token{to - int32(size), to, id + 1, kind})
	}
}

func (d *document) release() {
	d.text, d.input = nil, bytes.Buffer{}
	d.decoder.Reset(&d.input)
}

func (d *document) kind(v value) jsontext.Kind { return d.tokens[v].kind }

// elements yields the values in an array, or those at the top of the document for none.
func (d *document) elements(array value) iter.Seq[value] {
	return func(yield func(value) bool) {
		for v := array + 1; v < d.tokens[array].end && yield(v); v = d.tokens[v].end {
		}
	}
}

// oneOrMore yields the values in an array, or any other value by itself.
func (d *document) oneOrMore(v value) iter.Seq[value] {
	return func(yield func(value) bool) {
		first := v
		if d.kind(v) == '[' {
			first++
		}
		for at := first; at < d.tokens[v].end && yield(at); at = d.tokens[at].end {
		}
	}
}

// members yields the name and the value of each member of an object.
func (d *document) members(object value) iter.Seq2[value, value] {
	return func(yield func(name, v value) bool) {
		for name := object + 1; name < d.tokens[object].end && yield(name, name+1); name = d.tokens[name+1].end {
		}
	}
}

// bytes returns a string's content, or another scalar as written. They are good until the next call.
func (d *document) bytes(v value) []byte {
	raw := d.text[d.tokens[v].from:d.tokens[v].to]
	switch {
	case d.kind(v) != '"':
		return raw
	case bytes.IndexByte(raw, '\\') < 0:
		return raw[1 : len(raw)-1]
	}
	// The only error left is a lone surrogate, which comes back as U+FFFD.
	d.scratch, _ = jsontext.AppendUnquote(d.scratch[:0], raw)
	return d.scratch
}

func (d *document) string(v value) string { return string(d.bytes(v)) }

// appendJSON appends a value with no white space.
func (d *document) appendJSON(dst []byte, v value) []byte {
	t := d.tokens[v]
	if t.kind != '{' && t.kind != '[' {
		return append(dst, d.text[t.from:t.to]...)
	}
	i := 0
	dst = append(dst, byte(t.kind))
	for element := range d.elements(v) {
		if t.kind == '{' && i%2 == 1 {
			dst = append(dst, ':')
		} else if i > 0 {
			dst = append(dst, ',')
		}
		dst, i = d.appendJSON(dst, element), i+1
	}
	return append(dst, byte(t.kind)+'}'-'{') // in ASCII, ] is as far from [
}

// explain returns a parser's error without the parts that are about Go.
func explain(err error) string {
	if syntactic, ok := err.(*jsontext.SyntacticError); ok && syntactic.Err != nil {
		err = syntactic.Err
	}
	if err == io.ErrUnexpectedEOF {
		return "it ends too soon"
	}
	return strings.ToValidUTF8(err.Error(), string(utf8.RuneError))
}
