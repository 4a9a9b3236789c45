package list

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// maxRow bounds a line, and the lines of one row together.
const maxRow = 1 << 20

var (
	errLong = fmt.Errorf("the line is longer than %d MiB", maxRow>>20)
	errNUL  = errors.New("the line holds binary data")
)

type line struct {
	text   string
	number int
	err    error // if set, there is no text
}

// lines reads lines that end in LF, CRLF or CR.
type lines struct {
	reader  *bufio.Reader
	pending []line // were read, and given back
	buffer  []byte
	number  int
	afterCR bool
	err     error // that ended the reading
}

func newLines(text io.Reader) *lines { return &lines{reader: bufio.NewReader(text)} }

func (r *lines) unread(given []line) { r.pending = slices.Concat(given, r.pending) }

// peek returns up to n further lines, which are then read again.
func (r *lines) peek(n int) (ahead []line) {
	for len(ahead) < n {
		l, ok := r.next()
		if !ok {
			break
		}
		ahead = append(ahead, l)
	}
	r.unread(ahead)
	return ahead
}

func (r *lines) next() (_ line, ok bool) {
	if len(r.pending) > 0 {
		l := r.pending[0]
		r.pending = r.pending[1:]
		return l, true
	}
	if !r.fill() {
		return line{}, false
	}
	r.number++
	switch {
	case bytes.IndexByte(r.buffer, 0) >= 0:
		return line{number: r.number, err: errNUL}, true
	case len(r.buffer) > maxRow:
		return line{number: r.number, err: errLong}, true
	case !utf8.Valid(r.buffer):
		r.buffer, _ = charmap.Windows1252.NewDecoder().Bytes(r.buffer) // as for a page; every byte has a meaning
	}
	return line{number: r.number, text: string(r.buffer)}, true
}

// fill reads the next line into the buffer, and only the start of a long one. It waits for no byte past the line's end.
func (r *lines) fill() bool {
	r.buffer = r.buffer[:0]
	for r.err == nil {
		_, r.err = r.reader.Peek(1)
		data, _ := r.reader.Peek(r.reader.Buffered())
		end := bytes.IndexAny(data, "\r\n")
		if end < 0 {
			r.keep(data, len(data))
			continue
		}
		endsCRLF := r.afterCR && data[0] == '\n'
		r.keep(data[:end], end+1)
		r.afterCR = data[end] == '\r'
		if !endsCRLF {
			return true
		}
	}
	return r.err == io.EOF && len(r.buffer) > 0 // a line that a failure cut short would name something else
}

func (r *lines) keep(data []byte, consumed int) {
	if len(r.buffer) <= maxRow {
		r.buffer = append(r.buffer, data...)
	}
	r.afterCR = false
	_, _ = r.reader.Discard(consumed) // they are buffered
}

// trim removes spaces, and the invisible characters that come of pasting text and of joining files.
func trim(text string) string {
	return strings.TrimFunc(text, func(r rune) bool { return unicode.IsSpace(r) || r == '\uFEFF' || r == '\u200B' })
}
