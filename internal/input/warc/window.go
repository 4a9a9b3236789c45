package warc

import (
	"bytes"
	"io"
)

// A window looks ahead in a stream, so that a reader can still change its mind about what it has seen.
type window struct {
	source io.Reader
	buffer []byte
	start  int   // of the unread bytes in buffer
	offset int64 // of those in the stream
	err    error // what the source gave after them
}

// readAhead is the least room that a read from the source is offered.
const readAhead = 64 << 10

func (w *window) unread() []byte { return w.buffer[w.start:] }

// peek returns at least n unread bytes, or all that come before an error. They are good until the next peek.
func (w *window) peek(n int) []byte {
	for len(w.unread()) < n && w.err == nil {
		// Moving a few bytes to the front now spares moving many later, and keeps to memory that is cached.
		isCheapToMove := len(w.unread()) <= readAhead && w.start > 4*len(w.unread())
		isFull := cap(w.buffer)-len(w.buffer) < readAhead
		if isFull || isCheapToMove {
			w.makeRoom()
		}
		end := len(w.buffer)
		read, err := w.source.Read(w.buffer[end:min(cap(w.buffer), max(w.start+n, end+readAhead))])
		w.buffer = w.buffer[:end+read]
		w.err = err
	}
	return w.unread()
}

// makeRoom leaves as much free as is unread, which keeps the copying linear.
func (w *window) makeRoom() {
	unread := w.unread()
	if needed := 2 * (len(unread) + readAhead); cap(w.buffer) < needed {
		w.buffer = make([]byte, 0, needed+needed/4)
	}
	w.buffer = append(w.buffer[:0], unread...)
	w.start = 0
}

// skip passes n bytes, and reports whether there were as many.
func (w *window) skip(n int64) bool {
	for n > 0 {
		step := min(n, int64(len(w.peek(1))))
		if step == 0 {
			return false
		}
		w.start += int(step)
		w.offset += step
		n -= step
	}
	return true
}

// skipTo passes all before the next occurrence of text, and reports whether there is one.
func (w *window) skipTo(text string) bool {
	for {
		data := w.peek(2 * len(text))
		if at := bytes.Index(data, []byte(text)); at >= 0 {
			return w.skip(int64(at))
		}
		if w.err != nil {
			w.skip(int64(len(data)))
			return false
		}
		w.skip(int64(len(data) - len(text)))
	}
}

// line returns the unread bytes up to and with the next line feed, but no more than most of them.
func (w *window) line(most int) []byte {
	data := w.peek(most)
	data = data[:min(len(data), most)]
	if at := bytes.IndexByte(data, '\n'); at >= 0 {
		return data[:at+1]
	}
	return data
}
