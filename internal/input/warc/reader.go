// Package warc reads web archives: WARC 1.0 and 1.1, plain or compressed with
// gzip or zstd, by record or as a whole. It goes on past damage.
//
// https://iipc.github.io/warc-specifications/specifications/warc-format/warc-1.1/
package warc

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/itemgraph/itemgraph/internal/input/compress"
)

const (
	magic   = "WARC/"
	trailer = "\r\n\r\n"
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
}

func (d *Damage) Error() string { return fmt.Sprintf("damaged record at %v: %v", d.Place, d.Cause) }

// ErrNoRecord is the cause of a [Damage] that is not even the start of a record.
var ErrNoRecord = errors.New("no WARC header starts here")

var (
	errHeader   = errors.New("its header does not end")
	errNoLength = errors.New("it has no valid Content-Length")
	errLength   = errors.New("it does not end where its Content-Length says")
	errCut      = errors.New("the archive ends inside it")
)

// A Reader reads the records of an archive.
type Reader struct {
	window
	members  *members // nil unless the archive is compressed
	maxBlock int64
}

// NewReader starts on an archive. It keeps no block of more than maxBlock bytes,
// and decompresses on up to workers goroutines.
func NewReader(source io.Reader, maxBlock, workers int) *Reader {
	r := &Reader{window: window{source: source}, maxBlock: int64(maxBlock) + maxHeader}
	if coding := compress.Detect(r.peek(len(compress.ZstdMagic))); coding != "" {
		r.members = newMembers(r.window, coding, workers)
		r.window = window{source: r.members}
	}
	return r
}

// IsArchive reports whether a file that starts with these bytes is an archive.
func IsArchive(start []byte) bool {
	return bytes.HasPrefix(start, []byte(dictionaryMagic)) ||
		bytes.HasPrefix(NewReader(bytes.NewReader(start), 0, 1).peek(len(magic)), []byte(magic))
}

// Next returns the next record, which is good until the next call. After a
// [*Damage] it can be called again. Any other error is final, and io.EOF is the end.
func (r *Reader) Next() (*Record, error) {
	for data := r.peek(1); len(data) > 0 && (data[0] == '\r' || data[0] == '\n'); data = r.peek(1) {
		r.skip(1)
	}
	if len(r.unread()) == 0 {
		return nil, r.takeError()
	}
	record, start := &Record{Place: r.place()}, r.offset
	if cause := r.read(record); cause != nil {
		return nil, r.recover(record.Place, start, cause)
	}
	return record, nil
}

func (r *Reader) place() Place {
	if r.members == nil {
		return Place{Offset: r.offset}
	}
	return r.members.place(r.offset)
}

// takeError returns the error that ends the window, and clears it if reading can go on.
func (r *Reader) takeError() error {
	err := r.err
	if broken, ok := err.(*brokenMember); ok {
		r.err, err = nil, &Damage{Place{Offset: broken.offset}, broken}
	}
	return err
}

// read fills in the record at the start of the window and passes it, or says what is wrong with it.
func (r *Reader) read(record *Record) error {
	if !bytes.HasPrefix(r.peek(len(magic)), []byte(magic)) {
		return ErrNoRecord
	}
	size := headerEnd(r.unread())
	for size == 0 && len(r.unread()) < maxHeader && r.err == nil {
		size = headerEnd(r.peek(2 * len(r.unread())))
	}
	if size == 0 || runsIntoNext(r.unread()[len(magic):size]) {
		return errHeader
	}
	record.header = header(r.unread()[:size])
	length, err := strconv.ParseInt(record.header.get("Content-Length"), 10, 62)
	if err != nil || length < 0 {
		return errNoLength
	}
	start, end := r.offset, size+int(min(length, r.maxBlock))
	if record.TooLarge = length > r.maxBlock; record.TooLarge {
		// Enough of it is kept to tell what it is.
		data := r.peek(size + maxHeader)[size:]
		record.block = bytes.Clone(data[:min(len(data), maxHeader)])
		if !r.skip(int64(size) + length) {
			return errCut
		}
		size, end = 0, 0
	}

	// Looking past the trailer also reaches the checksum of a member that ends there.
	data := r.peek(end + len(trailer) + len(magic))
	if len(data) < end {
		return errCut
	}
	after := data[end:]
	if rest := bytes.TrimLeft(after, "\r\n"); !bytes.HasPrefix(after, []byte(trailer)) && len(rest) > 0 && !bytes.HasPrefix(rest, []byte(magic)) {
		return errLength
	}
	if broken, ok := r.err.(*brokenMember); ok && start <= broken.start && broken.start < r.offset+int64(end) && len(after) < len(trailer)+len(magic) {
		return broken
	}
	if !record.TooLarge {
		record.block = data[size:end]
	}
	r.skip(int64(end))
	return nil
}

// recover moves on to the next record after a damaged one, and returns the error for it.
func (r *Reader) recover(place Place, start int64, cause error) error {
	if r.offset == start {
		r.skip(1)
	}
	for r.skipTo(magic) {
		if startsRecord(r.peek(len("WARC/0.18\r\nWARC-"))) {
			if cause == errCut {
				cause = errLength
			}
			return &Damage{place, cause}
		}
		r.skip(1)
	}
	if broken, ok := r.err.(*brokenMember); ok && broken.start < r.offset {
		r.err, cause = nil, broken // one cause gives one report
	} else if !ok && r.err != io.EOF {
		return r.err
	}
	return &Damage{place, cause}
}

// startsRecord reports whether data, which starts with the magic, goes on as a version line does.
func startsRecord(data []byte) bool {
	line, _, whole := bytes.Cut(data[len(magic):], []byte("\n"))
	major, minor, dotted := bytes.Cut(bytes.TrimSuffix(line, []byte("\r")), []byte("."))
	return whole && dotted && len(major) == 1 && len(minor) > 0 && len(bytes.Trim(line, "0123456789.\r")) == 0
}

// runsIntoNext reports whether a header was cut short, so that the rest of it is another record's.
func runsIntoNext(header []byte) bool {
	at := bytes.LastIndex(header, []byte(magic))
	return at >= 0 && startsRecord(header[at:]) && bytes.Contains(bytes.ToLower(header[at:]), []byte("\nwarc-type:"))
}
