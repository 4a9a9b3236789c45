package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/itemgraph/itemgraph/internal/cli/atomicfile"
	"github.com/itemgraph/itemgraph/internal/cli/console"
	"github.com/itemgraph/itemgraph/internal/input/compress"
	"github.com/itemgraph/itemgraph/internal/input/fetch"
	"github.com/itemgraph/itemgraph/internal/input/s3"
	"github.com/itemgraph/itemgraph/internal/options"
	"github.com/itemgraph/itemgraph/internal/text/display"
)

// An output is standard output, or a file that is compressed as its name says and appears only when whole.
type output struct {
	io.WriteCloser // compresses
	env            *environment
	buffer         *bufio.Writer // nil on a terminal
	file           pendingFile
	terminal       bool
	replaces       bool // the file is there already
}

// A pendingFile appears only when it is committed.
type pendingFile interface {
	io.Writer
	Commit() error
	Discard()
}

// checkOutputName refuses a URL that cannot be written to, before any other message can show its password.
func checkOutputName(name string) error {
	shown := fetch.Redact(name)
	switch {
	case !strings.Contains(name, "://"):
		return nil
	case !fetch.IsS3(name):
		return usageError(fmt.Errorf("%s: an output must be a path or an s3:// URL", shown))
	case shown != name:
		return usageError(fmt.Errorf("%s: keys go in AWS_ACCESS_KEY_ID and its companions, not in the URL", shown))
	}
	return nil
}

func (env *environment) createFile(v *options.Values, path string) (_ pendingFile, replaces bool, _ error) {
	if fetch.IsS3(path) {
		upload, err := s3.For(env.sourceOptions(v).Client).Create(env.ctx, path)
		if err != nil {
			return nil, false, err
		}
		if err := env.guard.Object(path, upload.Replaces); err != nil {
			upload.Discard()
			return nil, false, usageError(err)
		}
		return upload, upload.Replaces != nil, nil
	}
	_, absent := os.Stat(path)
	file, err := atomicfile.Create(path)
	return file, absent == nil, err
}

func (env *environment) openOutput(v *options.Values, path string) (*output, error) {
	if err := checkOutputName(path); err != nil {
		return nil, err
	}
	o := &output{env: env}
	destination := env.stdout
	_, coding := compress.CutExtension(path)
	if path != "" && path != "-" {
		file, replaces, err := env.createFile(v, path)
		if err != nil {
			return nil, err
		}
		o.file = file
		o.replaces = replaces
		destination = file
	}
	o.terminal = console.IsTerminal(destination)
	if o.terminal {
		destination = display.Escaping(destination)
	} else {
		o.buffer = bufio.NewWriterSize(destination, 64<<10)
		destination = o.buffer
	}
	o.WriteCloser = compress.NewWriter(destination, coding)
	return o, nil
}

func (o *output) commit() error {
	if err := o.env.guard.Err(); err != nil {
		return usageError(err)
	}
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
