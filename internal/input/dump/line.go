// Package dump reads pages from JSON. A dump is JSON Lines, in which each line is an object with the page's text in
// "html" and its address in "url", or in the members that Firecrawl and Zyte have for those. Other members are
// ignored. An array with an object to a line, as Scrapy writes, is a dump too.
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
	taken := noPage
	for empty := dst.Len(); ; {
		start, rank := findPage(object, taken)
		if start == 0 {
			break
		}
		dst.Truncate(empty)
		length, err := unquote(dst, object[start:])
		if err != nil {
			return "", fmt.Errorf("not valid JSON: %w", err)
		}
		object = slices.Concat(object[:start], object[start+length:])
		taken = rank
	}
	var rest members
	if err := json.Unmarshal(object, &rest); err != nil {
		return "", fmt.Errorf("not valid JSON: %w", err)
	}
	address, err = rest.address()
	second, _ := rest.HTML.(string)
	switch {
	case taken == noPage:
		return address, errNoHTML
	case taken == plainPage && second != "":
		return address, errTwoPages
	}
	return address, err
}

// members are those of an object that matter once its page is taken out.
type members struct{ URL, HTML, Metadata any }

func (m members) address() (string, error) {
	address, isText := m.URL.(string)
	if !isText && m.URL != nil {
		return "", errURL
	}
	metadata, _ := m.Metadata.(map[string]any)
	for _, name := range []string{"url", "sourceURL", "source_url"} { // Firecrawl's; the first is after redirects
		if address == "" {
			address, _ = metadata[name].(string)
		}
	}
	return strings.TrimSpace(address), nil
}

// A rank orders the members that may hold the page.
type rank int

const (
	noPage    rank = iota
	plainPage      // in Firecrawl's lines it has lost its scripts
	wholePage
)

func rankOf(name string) rank {
	switch strings.ToLower(name) {
	case "html":
		return plainPage
	case "rawhtml", "raw_html", "browserhtml":
		return wholePage
	}
	return noPage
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

// findPage returns the offset that follows the opening quote of the first page that outranks another, or 0.
func findPage(object []byte, other rank) (start int, _ rank) {
	if other == wholePage {
		return 0, noPage
	}
	decoder := jsontext.NewDecoder(bytes.NewBuffer(object),
		jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	if _, err := decoder.ReadToken(); err != nil {
		return 0, noPage
	}
	for {
		name, err := decoder.ReadToken()
		if err != nil || name.Kind() != '"' {
			return 0, noPage
		}
		if rank := rankOf(name.String()); rank > other {
			value := bytes.TrimLeft(object[decoder.InputOffset():], ": \t\r\n")
			isUnused := rank == wholePage && bytes.HasPrefix(value, []byte(`""`))
			if bytes.HasPrefix(value, []byte(`"`)) && !isUnused {
				return len(object) - len(value) + 1, rank
			}
		}
		if err := decoder.SkipValue(); err != nil {
			return 0, noPage
		}
	}
}
