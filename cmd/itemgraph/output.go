package main

import (
	"bufio"
	"io"

	"github.com/itemgraph/itemgraph/internal/cli/atomicfile"
	"github.com/itemgraph/itemgraph/internal/cli/console"
	"github.com/itemgraph/itemgraph/internal/input/body"
)

// An output is standard output, or a file that is compressed as its name says and appears only when whole.
type output struct {
	io.WriteCloser // compresses
	buffer         *bufio.Writer
	file           *atomicfile.File
	terminal       bool
}

func (env *environment) openOutput(path string) (o *output, err error) {
	o = new(output)
	destination, coding := env.stdout, ""
	if path != "" && path != "-" {
		if o.file, err = atomicfile.Create(path); err != nil {
			return nil, err
		}
		_, coding = body.CutExtension(path)
		destination = o.file
	}
	if o.terminal = console.IsTerminal(destination); !o.terminal {
		o.buffer = bufio.NewWriterSize(destination, 64<<10)
		destination = o.buffer
	}
	o.WriteCloser = body.NewWriter(destination, coding)
	return o, nil
}

func (o *output) commit() error {
	if err := o.Close(); err != nil || o.buffer == nil {
		return err
	}
	if err := o.buffer.Flush(); err != nil || o.file == nil {
		return err
	}
	return o.file.Commit()
}

// discard drops a file that was not committed. Standard output keeps the whole pages that it was given.
func (o *output) discard() {
	if o.file != nil {
		o.file.Discard()
	} else if o.buffer != nil {
		o.buffer.Flush()
	}
}
