package dump

import (
	"bufio"
	"bytes"
	"errors"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ErrLong is the error for a line that was too long to keep. Reading can go on after it.
var ErrLong = errors.New("the line is too long")

// A Reader splits a dump into lines. It leaves their parsing to [Parse], so that that can be done in parallel.
type Reader struct {
	Line int // the number of the line that was read last, from 1

	input   *bufio.Reader
	maxLine int
	err     error
}

// NewReader starts on a dump that is not compressed. It keeps no line of more than maxLine bytes.
func NewReader(text io.Reader, maxLine int) *Reader {
	const bufferSize = 64 << 10
	r := &Reader{input: bufio.NewReaderSize(text, bufferSize), maxLine: maxLine}
	start, err := r.input.Peek(2)
	if err != io.EOF {
		r.err = err
	}
	if string(start) == "\xFF\xFE" || string(start) == "\xFE\xFF" { // as PowerShell saves a command's output
		r.input = bufio.NewReaderSize(transform.NewReader(r.input, unicode.BOMOverride(transform.Nop)), bufferSize)
	}
	return r
}

// Next fills a buffer with the next line that has more than white space and an array's brackets.
// Any error but [ErrLong] is final, and io.EOF is the end.
func (r *Reader) Next(line *bytes.Buffer) error {
	for r.err == nil {
		r.Line++
		size := r.readLine(line)
		switch {
		case r.err != nil && r.err != io.EOF:
		case size > r.maxLine:
			return ErrLong
		case len(bytes.TrimLeft(line.Bytes(), "[] \t\r\n\uFEFF")) > 0:
			return nil
		}
	}
	return r.err
}

// readLine returns the size of the whole line, though it may keep only the start.
func (r *Reader) readLine(line *bytes.Buffer) (size int) {
	line.Reset()
	for {
		part, err := r.input.ReadSlice('\n')
		size += len(part)
		if size <= r.maxLine {
			line.Write(part)
		}
		if err != bufio.ErrBufferFull {
			r.err = err
			return size
		}
	}
}
