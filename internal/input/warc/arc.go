package warc

import (
	"bytes"
	"errors"
	"fmt"
	"net"
	"strconv"
	"time"
)

// arcFraming has one line before each block, and a line break after it. The line's fields are a URL, an IP address,
// a date, a media type, in version 2 five more, and the block's length.
//
// https://archive.org/web/researcher/ArcFileFormat.php
type arcFraming struct{}

const (
	arcMagic   = "filedesc://"
	arcDate    = "20060102150405"
	maxARCLine = 32 << 10
)

var errNoARCRecord = errors.New("no ARC header starts here")

// isARC also knows a record that was cut out of its file.
func isARC(w *window) bool {
	_, ok := parseARCLine(w.line(maxARCLine))
	return ok
}

func (arcFraming) header(w *window) (head, error) {
	line := w.line(maxARCLine)
	h, ok := parseARCLine(line)
	if !ok {
		return head{resume: len(line)}, errNoARCRecord
	}
	if bytes.HasPrefix(line, []byte(arcMagic)) {
		h.size = max(len(line), versionBlockEnd(w, len(line))-1) // less the line break that follows a block
		h.length = 0
	}
	return h, nil
}

// versionBlockEnd finds the end of the first record by what comes next. Writers disagree on what its length counts.
func versionBlockEnd(w *window, start int) int {
	data := w.peek(start + maxARCLine)
	end := start
	for line := range bytes.Lines(data[start:min(len(data), start+maxARCLine)]) {
		if _, ok := parseARCLine(line); ok {
			break
		}
		end += len(line)
	}
	return end
}

// parseARCLine gives a record the WARC fields that mean the same.
func parseARCLine(line []byte) (head, bool) {
	if !bytes.HasSuffix(line, []byte("\n")) || !startsWithScheme(line) {
		return head{}, false
	}
	words := bytes.Fields(line)
	// Old crawlers left spaces in URLs and media types, so the date is the fixed point.
	at := dateIndex(words)
	if at < 2 || at > len(words)-3 {
		return head{}, false
	}
	length, err := strconv.ParseInt(string(words[len(words)-1]), 10, 62)
	if err != nil || length < 0 {
		return head{}, false
	}
	kind := "response"
	if bytes.HasPrefix(line, []byte(arcMagic)) {
		kind = "warcinfo"
	}
	target := bytes.Join(words[:at-1], []byte(" "))
	fields := fmt.Sprintf("WARC-Type: %s\nWARC-Target-URI: %s\nContent-Type: %s\n", kind, target, words[at+1])
	if date := readARCDate(string(words[at])); date != "" {
		fields += "WARC-Date: " + date + "\n"
	}
	return head{fields: header(fields), size: len(line), length: length, resume: len(line)}, true
}

// dateIndex returns the place of the date among a line's words, or -1. Some crawlers wrote fewer digits than the
// format has, and some more. Such a date is known by the IP address before it.
func dateIndex(words [][]byte) int {
	const shortest, longest = len("2006"), len(arcDate) + len("000")
	for i, word := range words {
		if len(word) < shortest || len(word) > longest || !isDigits(word) {
			continue
		}
		if len(word) == len(arcDate) {
			return i
		}
		if i > 0 && net.ParseIP(string(words[i-1])) != nil {
			return i
		}
	}
	return -1
}

// readARCDate returns a date as WARC writes it, or "". It makes up no day, and a missing part of a time is zero.
func readARCDate(digits string) string {
	digits = digits[:min(len(digits), len(arcDate))]
	date, err := time.Parse(arcDate[:len(digits)], digits)
	switch {
	case err != nil, len(digits) < len("20060102"), len(digits)%2 != 0:
		return ""
	case len(digits) == len("20060102"):
		return date.Format(time.DateOnly)
	}
	return date.Format(time.RFC3339)
}

func startsWithScheme(data []byte) bool {
	rest := bytes.TrimLeft(data, "abcdefghijklmnopqrstuvwxyz")
	return len(rest) < len(data) && bytes.HasPrefix(rest, []byte(":"))
}

func (arcFraming) follows(after []byte) bool {
	return len(after) == 0 || after[0] == '\n' || startsWithScheme(after)
}

func (arcFraming) seek(w *window) bool {
	for {
		line := w.line(maxARCLine)
		if _, ok := parseARCLine(line); ok || len(line) == 0 {
			return ok
		}
		w.skip(int64(len(line)))
	}
}
