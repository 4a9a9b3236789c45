// Package sitemap reads the forms of the Sitemaps protocol: a sitemap, an index of sitemaps, an RSS or Atom feed, and
// text with a URL on each line.
//
// https://www.sitemaps.org/protocol.html
package sitemap

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"

	"github.com/itemgraph/itemgraph/internal/input/list"
)

// The protocol's limits on one file.
const (
	MaxEntries = 50_000
	MaxSize    = 50 << 20 // after decompression
)

// The errors for a file past a limit.
var (
	ErrTooMany  = fmt.Errorf("it has more than the %d URLs that a sitemap may have", MaxEntries)
	ErrTooLarge = fmt.Errorf("it is larger than the %d MiB that a sitemap may be", MaxSize>>20)
)

// An Entry is one URL of a file.
type Entry struct {
	URL     string // "" if the entry has none
	Line    int
	Sitemap bool // it names another sitemap, and not a page
}

// IsXML reports whether a text starts with a tag. It waits for no more than its first byte that is not a space.
func IsXML(text *bufio.Reader) bool {
	for n := 1; ; n++ {
		start, err := text.Peek(n)
		if err != nil {
			return false
		}
		if c := start[n-1]; c > ' ' {
			return c == '<'
		}
	}
}

// Entries yields the entries of a file's [list.Text] as it reads them. An error is the last thing that it yields.
// The file's address, which may be "", is for relative links.
func Entries(text io.Reader, address string) iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		buffered := bufio.NewReader(&boundedReader{reader: text})
		entries := textEntries(buffered)
		if IsXML(buffered) {
			entries = xmlEntries(buffered, address)
		}
		count := 0
		for entry, err := range entries {
			count++
			if count > MaxEntries && err == nil {
				yield(Entry{}, ErrTooMany)
				return
			}
			if !yield(entry, err) {
				return
			}
		}
	}
}

func textEntries(text io.Reader) iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		isEmpty := true
		// The header says that the list has one column, so a comma in a URL separates nothing.
		for row, err := range list.Rows(io.MultiReader(strings.NewReader("url\n"), text), "") {
			if row.Comment {
				continue
			}
			isEmpty = false
			if !yield(Entry{URL: row.URL, Line: row.Line - 1}, err) {
				return
			}
		}
		if isEmpty {
			yield(Entry{}, errEmpty)
		}
	}
}

var errEmpty = errors.New("the sitemap is an empty file")

// A boundedReader fails past [MaxSize], where a limited reader would seem to end.
type boundedReader struct {
	reader io.Reader
	read   int
}

func (r *boundedReader) Read(p []byte) (int, error) {
	n, err := r.reader.Read(p)
	r.read += n
	if r.read > MaxSize {
		return 0, ErrTooLarge
	}
	return n, err
}
