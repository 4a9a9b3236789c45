// Package dump reads pages from JSON. A dump is JSON Lines, in which each line is an object with the page's text in
// "html" and its address in "url". Other members are ignored. An array with an object to a line, as Scrapy writes, is
// a dump too.
package dump

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/segmentio/asm/ascii"
	vectorutf8 "github.com/segmentio/asm/utf8"
)

// Encoding is that of every page from JSON. It is already text, so what it declares no longer applies.
const Encoding = "utf-8"

var (
	errNotUTF8   = errors.New("not valid JSON: it is not UTF-8")
	errNotObject = errors.New(`not a JSON object with "url" and "html"`)
	errNoHTML    = errors.New(`it has no "html" string`)
	errTwoPages  = errors.New(`it has "html" twice`)
	errURL       = errors.New(`its "url" is not a string`)
)

// Parse appends the page of one object to dst, and returns its address, or "" if it has none.
// The address is also returned with an error that does not touch it.
func Parse(dst *bytes.Buffer, object []byte) (address string, err error) {
	if !isUTF8(object) {
		return "", errNotUTF8
	}
	object = bytes.TrimLeft(object, " \t\r\n\uFEFF")
	object = bytes.TrimRight(object, ", \t\r\n")
	if !bytes.HasPrefix(object, []byte("{")) {
		return "", errNotObject
	}
	// The page is nearly all of the object, and a general decoder would take several times as long over it as
	// extraction does. So it is taken out by a quicker way, and the decoder checks what is left.
	if start := findHTML(object); start > 0 {
		length, err := unquote(dst, object[start:])
		if err != nil {
			return "", fmt.Errorf("not valid JSON: %w", err)
		}
		object = slices.Concat(object[:start], object[start+length:])
	}
	var rest struct{ URL, HTML any }
	if err := json.Unmarshal(object, &rest); err != nil {
		return "", fmt.Errorf("not valid JSON: %w", err)
	}
	address, isText := rest.URL.(string)
	address = strings.TrimSpace(address)
	switch html, found := rest.HTML.(string); {
	case !found:
		return address, errNoHTML
	case html != "":
		return address, errTwoPages
	case !isText && rest.URL != nil:
		return "", errURL
	}
	return address, nil
}

// isUTF8 goes a block at a time, since most blocks are ASCII, which is several times quicker to check.
func isUTF8(text []byte) bool {
	const blockSize = 4 << 10
	for len(text) > 0 {
		end := min(len(text), blockSize)
		for end < len(text) && !utf8.RuneStart(text[end]) {
			end++
		}
		if !ascii.Valid(text[:end]) && !vectorutf8.Valid(text[:end]) {
			return false
		}
		text = text[end:]
	}
	return true
}

// findHTML returns the offset that follows the opening quote of an object's "html" string, or 0.
func findHTML(object []byte) int {
	decoder := jsontext.NewDecoder(bytes.NewBuffer(object),
		jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	if _, err := decoder.ReadToken(); err != nil {
		return 0
	}
	for {
		name, err := decoder.ReadToken()
		if err != nil || name.Kind() != '"' {
			return 0
		}
		if strings.EqualFold(name.String(), "html") {
			value := bytes.TrimLeft(object[decoder.InputOffset():], ": \t\r\n")
			if bytes.HasPrefix(value, []byte(`"`)) {
				return len(object) - len(value) + 1
			}
		}
		if err := decoder.SkipValue(); err != nil {
			return 0
		}
	}
}
