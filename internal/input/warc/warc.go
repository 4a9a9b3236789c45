package warc

import (
	"bytes"
	"strconv"
)

const (
	magic   = "WARC/"
	trailer = "\r\n\r\n"

	maxVersionLine = len("WARC/0.18\r\n")
)

// warcFraming has a version line and fields before each block, and a trailer after it.
type warcFraming struct{}

func (warcFraming) header(w *window) (head, error) {
	if !bytes.HasPrefix(w.peek(len(magic)), []byte(magic)) {
		return head{}, ErrNoRecord
	}
	size := headerEnd(w.unread())
	for size == 0 && len(w.unread()) < maxHeader && w.err == nil {
		size = headerEnd(w.peek(2 * len(w.unread())))
	}
	if size == 0 {
		searched := w.unread()[:min(len(w.unread()), maxHeader)]
		return head{resume: resumeIn(searched)}, errHeader
	}
	data := w.unread()[:size]
	h := head{size: size, resume: resumeIn(data)}
	if rest := data[h.resume:]; startsRecord(rest) && header(rest).get("WARC-Type") != "" {
		return h, errHeader // it was cut short, and the rest is another record's
	}
	h.fields = header(data)
	length, err := strconv.ParseInt(h.fields.get("Content-Length"), 10, 62)
	if err != nil || length < 0 {
		return h, errNoLength
	}
	h.length = length
	return h, nil
}

// resumeIn returns where to look for the next record, should this header be damaged. Of the version lines in it only
// the last can start a good record, since the headers of the others would run into that one. Trying each of them
// would take quadratic time.
func resumeIn(header []byte) int {
	resume := 0
	for at := 0; ; {
		next := bytes.Index(header[at+1:], []byte(magic))
		if next < 0 {
			break
		}
		at += 1 + next
		if startsRecord(header[at:]) {
			resume = at
		}
	}
	if resume == 0 {
		return max(len(header)-maxVersionLine, 1) // one may be cut by the end
	}
	return resume
}

// follows forgives a trailer that is short or missing, as some writers leave it.
func (warcFraming) follows(after []byte) bool {
	rest := bytes.TrimLeft(after, "\r\n")
	next := string(rest[:min(len(rest), len(magic))])
	return bytes.HasPrefix(after, []byte(trailer)) || next == magic[:len(next)]
}

func (warcFraming) seek(w *window) bool {
	for w.skipTo(magic) {
		if startsRecord(w.peek(maxVersionLine)) {
			return true
		}
		w.skip(1)
	}
	return false
}

// startsRecord reports whether data starts with a version line.
func startsRecord(data []byte) bool {
	version, found := bytes.CutPrefix(data[:min(len(data), maxVersionLine)], []byte(magic))
	line, _, whole := bytes.Cut(version, []byte("\n"))
	major, minor, _ := bytes.Cut(bytes.TrimSuffix(line, []byte("\r")), []byte("."))
	return found && whole && len(major) == 1 && isDigits(major) && isDigits(minor)
}

func isDigits(text []byte) bool { return len(text) > 0 && len(bytes.TrimLeft(text, "0123456789")) == 0 }
