// Package input finds the pages in files, folders, URLs, archives and standard input.
package input

import (
	"bufio"
	"context"
	"io"
	"iter"
	"os"
	"sync/atomic"

	"github.com/itemgraph/itemgraph/internal/input/fetch"
	"github.com/itemgraph/itemgraph/internal/input/warc"
	"github.com/itemgraph/itemgraph/limit"
)

// Standard input, as an input and in messages.
const (
	Stdin      = "-"
	StdinLabel = "standard input"
)

// Options apply to all inputs.
type Options struct {
	Base     string // the address of a page, or of the root of a folder
	Encoding string // wins over a charset from HTTP
	Limits   limit.Set
	Client   *fetch.Client
	Workers  int // for decompressing one archive
	Stdin    io.Reader
}

// Inputs are the things that a user named.
type Inputs struct {
	Options
	inputs []input
	stdin  *bufio.Reader

	read, announced atomic.Int64 // bytes: consumed so far, and promised by servers
}

type input struct {
	name string
	kind kind
}

type kind uint8

const (
	onePage kind = iota
	folder
	archive
)

// sniffLength covers the first block of a compressed archive.
const sniffLength = 256 << 10

// Open looks at what kind of thing each name is. An input that cannot be read fails later, as a page.
func Open(ctx context.Context, names []string, options Options) *Inputs {
	in := &Inputs{Options: options}
	for _, name := range names {
		in.inputs = append(in.inputs, input{name, in.kindOf(ctx, name)})
	}
	return in
}

// OpenArchive is [Open] for one input that must be an archive, whatever its name.
func OpenArchive(name string, options Options) *Inputs {
	return &Inputs{Options: options, inputs: []input{{name, archive}}}
}

func (in *Inputs) kindOf(ctx context.Context, name string) kind {
	if name == Stdin {
		if in.stdin == nil {
			in.stdin = bufio.NewReaderSize(interruptible{ctx, in.Options.Stdin}, sniffLength)
		}
		return sniffKind(in.stdin)
	}
	if !fetch.Is(name) {
		if info, err := os.Stat(name); err == nil && info.IsDir() {
			return folder
		}
	}
	if isArchiveName(name) {
		return archive
	}
	return onePage
}

func sniffKind(r *bufio.Reader) kind {
	if first, _ := r.Peek(1); len(first) > 0 && first[0] != '<' {
		if start, _ := r.Peek(sniffLength); warc.IsArchive(start) {
			return archive
		}
	}
	return onePage
}

// Many reports whether the inputs may hold more than one page.
func (in *Inputs) Many() bool { return len(in.inputs) != 1 || in.inputs[0].kind != onePage }

// Pages yields the pages in order. Each must be loaded, which may be done in parallel, and then released.
func (in *Inputs) Pages(ctx context.Context) iter.Seq[*Page] {
	return func(yield func(*Page) bool) {
		next := func(p *Page) bool { return ctx.Err() == nil && yield(p) }
		for _, input := range in.inputs {
			var more bool
			switch input.kind {
			case folder:
				more = in.folderPages(ctx, input.name, next)
			case archive:
				more = in.archivePages(ctx, input.name, next)
			default:
				more = next(in.namedPage(input.name))
			}
			if !more {
				return
			}
		}
	}
}

// Progress returns the bytes of input that were read, and the size of the downloads that were started.
func (in *Inputs) Progress() (read, downloads int64) { return in.read.Load(), in.announced.Load() }

// LocalSize adds up the sizes of the files and folders. It walks them, so it can be slow.
func (in *Inputs) LocalSize(ctx context.Context) (size int64) {
	add := func(path string, _ error) bool {
		if info, err := os.Stat(path); err == nil && (isPageName(path) || isArchiveName(path)) {
			size += info.Size()
		}
		return ctx.Err() == nil
	}
	for _, input := range in.inputs {
		if input.kind == folder {
			walk(input.name, add)
		} else {
			add(input.name, nil)
		}
	}
	return size
}

// An interruptible reader gives up when its context ends, though the read itself cannot be stopped.
type interruptible struct {
	ctx    context.Context
	reader io.Reader
}

func (r interruptible) Read(p []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	var n int
	done := make(chan error, 1)
	go func() {
		var err error
		n, err = r.reader.Read(p)
		done <- err
	}()
	select {
	case err := <-done:
		return n, err
	case <-r.ctx.Done():
		return 0, r.ctx.Err()
	}
}

// A countingReader adds what passes through it to a total.
type countingReader struct {
	io.ReadCloser
	total *atomic.Int64
}

func (r countingReader) Read(p []byte) (int, error) {
	n, err := r.ReadCloser.Read(p)
	r.total.Add(int64(n))
	return n, err
}
