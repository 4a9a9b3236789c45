package format

import (
	"bytes"
	"io"

	vectorutf8 "github.com/segmentio/asm/utf8"
)

// A container joins encoded pages into a file.
type container interface {
	add(page *encoder) error
	close() error
}

// A frame is a container made of fixed text around and between the pages.
type frame struct {
	w                         io.Writer
	header, separator, footer string
	optional                  bool // with no page, there is no header or footer either
	started                   bool
}

func framed(header, separator, footer string) func(io.Writer, *Options) container {
	return func(w io.Writer, _ *Options) container {
		return &frame{w: w, header: header, separator: separator, footer: footer}
	}
}

func (f *frame) add(page *encoder) error { return f.addText(page.out) }

func (f *frame) addText(text []byte) error {
	before := f.separator
	if !f.started {
		before = f.header
		f.started = true
	}
	if err := f.write([]byte(before)); err != nil {
		return err
	}
	return f.write(text)
}

func (f *frame) close() error {
	switch {
	case f.started:
		return f.write([]byte(f.footer))
	case f.optional:
		return nil
	}
	return f.write([]byte(f.header + f.footer))
}

// write keeps the file in UTF-8, which a file's name or the text of a hand-built document may not be.
func (f *frame) write(text []byte) error {
	if len(text) == 0 {
		return nil
	}
	if !vectorutf8.Valid(text) {
		text = bytes.ToValidUTF8(text, []byte("\uFFFD"))
	}
	_, err := f.w.Write(text)
	return err
}
