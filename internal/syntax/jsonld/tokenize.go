package jsonld

import (
	"bytes"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/itemgraph/itemgraph/internal/html/scan"
)

// This tokenizer only says whether a text is JSON, in a third of the time that jsontext's decoder takes.
// FuzzTokenize holds it to that decoder, which also words the errors.

// maxDepth is the decoder's limit on objects and arrays inside one another.
const maxDepth = 10_000

// invalid is the offset that says that a text is not JSON.
const invalid = -1

// parse reads any number of JSON values. It reports false if the text is not that, or has too many tokens.
func (d *document) parse(text []byte, maxTokens int) bool {
	d.reset(text)
	d.maxTokens = maxTokens
	for at := skipSpace(text, 0); at < len(text); at = skipSpace(text, at) {
		at = d.parseValue(at, 0)
		if at == invalid {
			return false
		}
	}
	d.finish(none)
	return true
}

func skipSpace(text []byte, at int) int {
	for at < len(text) && text[at] <= ' ' && isSpace(text[at]) {
		at++
	}
	return at
}

// parseValue adds the tokens of the value at an offset, and returns the offset after it.
func (d *document) parseValue(at, depth int) int {
	if at == len(d.text) || len(d.tokens) > d.maxTokens {
		return invalid
	}
	switch c := d.text[at]; c {
	case '"':
		return d.parseString(at)
	case '{', '[':
		return d.parseContainer(at, depth+1)
	case 't', 'f', 'n':
		literal := jsontext.Kind(c).String()
		if !hasPrefix(d.text[at:], literal) {
			return invalid
		}
		d.add(jsontext.Kind(c), bare, at, at+len(literal))
		return at + len(literal)
	}
	end := numberEnd(d.text, at)
	if end != invalid {
		d.add('0', bare, at, end)
	}
	return end
}

func (d *document) parseContainer(at, depth int) int {
	text := d.text
	opener := text[at]
	closer := closerOf(opener)
	id := d.add(jsontext.Kind(opener), plain, at, at+1)
	at = skipSpace(text, at+1)
	if depth > maxDepth || at == len(text) {
		return invalid
	}
	if text[at] == closer {
		return at + 1
	}
	for {
		if opener == '{' {
			at = d.parseKey(at)
		}
		if at != invalid {
			at = d.parseValue(at, depth)
		}
		if at == invalid {
			return invalid
		}
		at = skipSpace(text, at)
		switch {
		case at < len(text) && text[at] == ',':
			at = skipSpace(text, at+1)
		case at < len(text) && text[at] == closer:
			d.finish(id)
			return at + 1
		default:
			return invalid
		}
	}
}

// parseKey returns the offset of the key's value.
func (d *document) parseKey(at int) int {
	if at == len(d.text) || d.text[at] != '"' {
		return invalid
	}
	at = d.parseString(at)
	if at == invalid {
		return invalid
	}
	at = skipSpace(d.text, at)
	if at == len(d.text) || d.text[at] != ':' {
		return invalid
	}
	return skipSpace(d.text, at+1)
}

func (d *document) parseString(from int) int {
	text := d.text
	f := plain
	for at := plainEnd(text, from+1); at < len(text); at = plainEnd(text, at) {
		if text[at] == '"' {
			d.add('"', f, from, at+1)
			return at + 1
		}
		if text[at] != '\\' {
			break
		}
		e := escapeAt(text[at:])
		if !e.json {
			break
		}
		f = escaped
		at += e.size
	}
	return invalid
}

// plainEnd returns the offset of the next quote, backslash or control character.
func plainEnd(text []byte, at int) int {
	for ; at+8 <= len(text); at += 8 {
		word := scan.Word(text[at : at+8])
		if marks := scan.Any(word, ' ', '"', '\\', '\\'); marks != 0 {
			return at + scan.First(marks)
		}
	}
	for at < len(text) && text[at] >= ' ' && text[at] != '"' && text[at] != '\\' {
		at++
	}
	return at
}

func numberEnd(text []byte, from int) int {
	first := skipOneOf(text, from, "-")
	at := digitsEnd(text, first)
	if at == invalid {
		return invalid
	}
	if text[first] == '0' {
		at = first + 1
	}
	if fraction := skipOneOf(text, at, "."); fraction > at {
		at = digitsEnd(text, fraction)
	}
	if at == invalid {
		return invalid
	}
	if exponent := skipOneOf(text, at, "eE"); exponent > at {
		return digitsEnd(text, skipOneOf(text, exponent, "+-"))
	}
	return at
}

func skipOneOf(text []byte, at int, chars string) int {
	if at < len(text) && strings.IndexByte(chars, text[at]) >= 0 {
		return at + 1
	}
	return at
}

// digitsEnd returns the offset after one or more digits.
func digitsEnd(text []byte, from int) int {
	at := from
	for at < len(text) && isDigit(text[at]) {
		at++
	}
	if at == from {
		return invalid
	}
	return at
}

// whyNotJSON returns about where a text stops being JSON, and the reason, or "" if it does not.
func whyNotJSON(text []byte) (stop int, reason string) {
	decoder := jsontext.NewDecoder(bytes.NewBuffer(text),
		jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	var err error
	for err == nil {
		_, err = decoder.ReadToken()
	}
	if syntactic, ok := err.(*jsontext.SyntacticError); ok && syntactic.Err != nil {
		err = syntactic.Err // the rest is about Go
	}
	switch err {
	case io.EOF:
	case io.ErrUnexpectedEOF:
		reason = "it ends too soon"
	default:
		reason = strings.ToValidUTF8(err.Error(), string(utf8.RuneError))
	}
	return int(decoder.InputOffset()), reason
}
