package warc

import (
	"bufio"
	"bytes"
	"fmt"
	"io"

	"github.com/itemgraph/itemgraph/internal/input/compress"
)

// members decompresses a series of gzip members or zstd frames. After a broken
// one it gives a [*brokenMember], and then goes on at the next that holds a record.
type members struct {
	raw      window
	codec    *codec
	inflater *compress.Inflater
	input    *bufio.Reader // over cursor
	cursor   cursor
	current  io.Reader // the member being read, or nil between members
	member   mark
	ahead    lookahead
	ready    *piece // from the lookahead, and being given out

	wasted   int64  // compressed bytes that were read in vain
	produced int64  // bytes given out
	marks    []mark // the members that place may still be asked about
}

// A mark is the start of a member.
type mark struct {
	offset int64 // in the file
	start  int64 // in the decompressed stream
}

type brokenMember struct {
	mark
	cause error
}

func (b *brokenMember) Error() string { return fmt.Sprintf("cannot decompress it: %v", b.cause) }

func newMembers(raw window, coding string, workers int) *members {
	m := &members{raw: raw}
	m.codec = newCodec(coding, &m.raw)
	m.inflater = m.codec.newInflater()
	m.cursor = cursor{raw: &m.raw}
	m.input = bufio.NewReaderSize(&m.cursor, 16<<10)
	m.ahead = newLookahead(m.codec, workers)
	return m
}

// place locates an offset of the decompressed stream. Offsets must not fall.
func (m *members) place(start int64) Place {
	for len(m.marks) > 1 && m.marks[1].start <= start {
		m.marks = m.marks[1:]
	}
	if len(m.marks) > 0 && m.marks[0].start == start {
		return Place{Offset: m.marks[0].offset}
	}
	return Place{Offset: start, Inflated: true}
}

func (m *members) Read(p []byte) (n int, err error) {
	for n == 0 && err == nil {
		switch {
		case m.ready != nil && m.ready.inflated.Len() > 0:
			n, _ = m.ready.inflated.Read(p)
		case m.current != nil:
			n, err = m.readCurrent(p)
		case len(m.raw.peek(1)) == 0:
			err = m.raw.err
		case !m.takeInflated():
			err = m.startMember()
		}
	}
	m.produced += int64(n)
	return n, err
}

func (m *members) addMark(next mark) {
	const maxMarks = 1 << 16 // a record can span any number of members
	m.member = next
	if len(m.marks) < maxMarks {
		m.marks = append(m.marks, next)
	}
}

func (m *members) startMember() error {
	m.addMark(mark{m.raw.offset, m.produced})
	member, err := m.open()
	if err != nil {
		return m.fail(err)
	}
	m.current = member
	return nil
}

// open starts to decompress at the start of the raw window.
func (m *members) open() (io.Reader, error) {
	m.cursor.at = 0
	m.input.Reset(&m.cursor)
	return m.inflater.Open(m.input, m.codec.coding)
}

func (m *members) readCurrent(p []byte) (int, error) {
	n, err := m.current.Read(p)
	switch {
	case err == io.EOF:
		m.raw.skip(m.consumed())
		m.current = nil
		err = nil
	case err != nil:
		err = m.fail(err)
	}
	return n, err
}

// consumed returns how much of the raw window the inflater has read.
func (m *members) consumed() int64 { return int64(m.cursor.at - m.input.Buffered()) }

// abandon passes the start of a member that is of no use, and reports whether there was one. A member that was cut
// short has been read into its successor, so the search for that starts from as far back as is kept. But if members
// overlap again and again, that would take quadratic time, so all that was read is passed once the waste is too great.
func (m *members) abandon() bool {
	const rereadings, allowance = 4, 64 << 10
	consumed := m.consumed()
	m.wasted += consumed
	if m.wasted > rereadings*(m.raw.offset+consumed)+allowance {
		return m.raw.skip(max(consumed, 1))
	}
	return m.raw.skip(1)
}

// holdsRecord reports whether the raw window starts with a member that starts a record of WARC or ARC.
func (m *members) holdsRecord() bool {
	member, err := m.open()
	if err != nil {
		return false
	}
	var start [len("https:")]byte
	n, _ := io.ReadFull(member, start[:]) // an error comes again when it is read
	return bytes.HasPrefix(start[:n], []byte(magic)) || startsWithScheme(start[:n])
}

// fail gives up the current member, and moves on to the next good one.
func (m *members) fail(cause error) error {
	m.current = nil
	for m.abandon() && m.raw.skipTo(m.codec.magic) {
		if m.holdsRecord() {
			break
		}
	}
	if len(m.raw.unread()) == 0 && m.raw.err != io.EOF {
		return m.raw.err // the fault is the source's
	}
	if cause == io.EOF || cause == io.ErrUnexpectedEOF {
		cause = errCut
	}
	return &brokenMember{m.member, cause}
}

// A cursor reads a window without passing the last few megabytes.
type cursor struct {
	raw *window
	at  int
}

const maxRewind = 4 << 20

func (c *cursor) Read(p []byte) (int, error) {
	if c.at > 2*maxRewind {
		c.raw.skip(maxRewind)
		c.at -= maxRewind
	}
	n := copy(p, c.raw.peek(c.at + 1)[c.at:])
	c.at += n
	if n == 0 {
		return 0, c.raw.err
	}
	return n, nil
}
