package warc

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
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
	at := slices.IndexFunc(words, func(word []byte) bool { return len(word) == len(arcDate) && isDigits(word) })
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
	if date, err := time.Parse(arcDate, string(words[at])); err == nil {
		fields += "WARC-Date: " + date.Format(time.RFC3339) + "\n"
	}
	return head{fields: header(fields), size: len(line), length: length, resume: len(line)}, true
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
