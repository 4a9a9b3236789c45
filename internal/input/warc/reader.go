// Package warc reads web archives: WARC 1.0 and 1.1, and ARC, which came before them. An archive may be plain, or
// compressed by record or as a whole. A record is a header and a block. Reading goes on past damage, and takes time in
// proportion to the archive however much of it is damaged.
//
// https://iipc.github.io/warc-specifications/specifications/warc-format/warc-1.1/
package warc

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/itemgraph/itemgraph/internal/input/compress"
)

// A Place is where a record starts.
type Place struct {
	Offset   int64
	Inflated bool // the record does not start a compressed member, so Offset counts decompressed bytes
}

func (p Place) String() string {
	if p.Inflated {
		return fmt.Sprintf("decompressed offset %d", p.Offset)
	}
	return fmt.Sprintf("offset %d", p.Offset)
}

// A Damage is a part of an archive that cannot be read. Reading can go on after it.
type Damage struct {
	Place
	Cause error
	// AffectsEarlier says that the records which were read before it share its compression, and so may be damaged too.
	AffectsEarlier bool
}

// EarlierDataUntrusted ends the message of damage that may have changed the records before it.
const EarlierDataUntrusted = "what was read from it before this point cannot be trusted"

func (d *Damage) Error() string {
	if d.AffectsEarlier {
		return fmt.Sprintf("damaged archive: %v; %s", d.Cause, EarlierDataUntrusted)
	}
	return fmt.Sprintf("damaged record at %v: %v", d.Place, d.Cause)
}

// ErrNoRecord is the cause of a [Damage] that is not even the start of a record.
var ErrNoRecord = errors.New("no WARC header starts here")

var (
	errHeader   = errors.New("its header does not end")
	errNoLength = errors.New("it has no valid Content-Length")
	errLength   = errors.New("it does not end where its Content-Length says")
	errCut      = errors.New("the archive ends inside it")
)

// A framing is how one format marks out its records.
type framing interface {
	// header reads the header that the window starts with, without passing it.
	header(*window) (head, error)
	// follows reports whether these bytes may come right after a block.
	follows(after []byte) bool
	// seek passes all before the next record, and reports whether there is one.
	seek(*window) bool
}

// A head is what a framing makes of the start of a record.
type head struct {
	fields header
	size   int   // of the header in the archive
	length int64 // of the block
	resume int   // how much of the record can be passed if it proves to be damaged
}

// lookPast is how much is shown to [framing.follows]. It also reaches the checksum of a member that ends there.
const lookPast = len(trailer) + len(magic)

// A Reader reads the records of an archive.
type Reader struct {
	window
	members  *members // nil unless the archive is in gzip or zstd
	inflated bool     // it is in a coding without members
	framing  framing  // nil until the first record
	maxBlock int64
	goodEnd  int64 // the offset that follows the last record that was given out
}

// NewReader starts on an archive. It keeps no block of more than maxBlock bytes,
// and decompresses on up to workers goroutines.
func NewReader(source io.Reader, maxBlock, workers int) *Reader {
	gauge := compress.NewGauge(source, maxBlock)
	r := &Reader{window: window{source: gauge}, maxBlock: int64(maxBlock) + maxHeader}
	switch coding := compress.Detect(r.peek(compress.MagicLength)); coding {
	case compress.Gzip, compress.Zstd:
		r.members = newMembers(r.window, coding, workers)
		r.window = window{source: gauge.Bound(r.members)}
	case compress.Bzip2:
		raw := r.window
		r.window = window{source: gauge.Bound(compress.NewReader(&cursor{raw: &raw}))}
		r.inflated = true
	}
	return r
}

// Next returns the next record, which is good until the next call. After a
// [*Damage] it can be called again. Any other error is final, and io.EOF is the end.
func (r *Reader) Next() (*Record, error) {
	if !r.skipLineBreaks() {
		return nil, r.takeError()
	}
	if r.framing == nil {
		r.framing = framingOf(&r.window)
	}
	record := &Record{Place: r.place()}
	start := r.offset
	head, err := r.framing.header(&r.window)
	if err == nil {
		err = r.readBlock(record, head)
	}
	if err != nil {
		r.skip(start + int64(max(head.resume, 1)) - r.offset)
		return nil, r.recover(record.Place, err)
	}
	r.goodEnd = r.offset
	return record, nil
}

func framingOf(w *window) framing {
	if !bytes.HasPrefix(w.peek(len(magic)), []byte(magic)) && isARC(w) {
		return arcFraming{}
	}
	return warcFraming{}
}

// skipLineBreaks reports whether anything follows them.
func (r *Reader) skipLineBreaks() bool {
	for {
		data := r.peek(1)
		rest := bytes.TrimLeft(data, "\r\n")
		r.skip(int64(len(data) - len(rest)))
		if len(rest) > 0 || len(data) == 0 {
			return len(rest) > 0
		}
	}
}

func (r *Reader) place() Place {
	if r.members == nil {
		return Place{Offset: r.offset, Inflated: r.inflated}
	}
	return r.members.place(r.offset)
}

// takeError returns the error that ends the window, and clears it if reading can go on.
func (r *Reader) takeError() error {
	broken, ok := r.err.(*brokenMember)
	if !ok {
		return r.err
	}
	r.err = nil
	return r.damage(Place{Offset: broken.offset}, broken)
}

func (r *Reader) damage(place Place, cause error) *Damage {
	broken, ok := cause.(*brokenMember)
	affectsEarlier := ok && broken.start < r.goodEnd && compress.IsCorruption(broken.cause)
	return &Damage{Place: place, Cause: cause, AffectsEarlier: affectsEarlier}
}

// readBlock fills in the record at the start of the window and passes it, or says what is wrong with it.
func (r *Reader) readBlock(record *Record, head head) error {
	record.header = head.fields
	start := r.offset
	if head.length > r.maxBlock {
		// Enough of it is kept to tell what it is.
		data := r.peek(head.size + maxHeader)[head.size:]
		record.block = bytes.Clone(data[:min(len(data), maxHeader)])
		record.TooLarge = true
		if !r.skip(int64(head.size) + head.length) {
			return errCut
		}
		return r.checkEnd(start, 0)
	}
	end := head.size + int(head.length)
	if err := r.checkEnd(start, end); err != nil {
		return err
	}
	record.block = r.unread()[head.size:end]
	r.skip(int64(end))
	return nil
}

// checkEnd checks the record that began at an offset of the stream, and ends at an index of the window.
func (r *Reader) checkEnd(start int64, end int) error {
	data := r.peek(end + lookPast)
	if len(data) < end {
		return errCut
	}
	after := data[end:min(len(data), end+lookPast)]
	if !r.framing.follows(after) {
		return errLength
	}
	broken, ok := r.err.(*brokenMember)
	if ok && start <= broken.start && broken.start < r.offset+int64(end) && len(after) < lookPast {
		return broken
	}
	return nil
}

// recover moves on to the next record after a damaged one, and returns the error for it.
func (r *Reader) recover(place Place, cause error) error {
	if r.framing.seek(&r.window) {
		if cause == errCut {
			cause = errLength
		}
		return r.damage(place, cause)
	}
	broken, ok := r.err.(*brokenMember)
	switch {
	case ok && broken.start < r.offset:
		r.err = nil
		cause = broken // one cause gives one report
	case !ok && r.err != io.EOF:
		return r.err
	}
	return r.damage(place, cause)
}
