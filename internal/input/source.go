// Package input finds the pages in files, folders, URLs, archives and standard input.
package input

import (
	"bufio"
	"cmp"
	"context"
	"io"
	"iter"
	"os"
	"sync/atomic"

	"github.com/itemgraph/itemgraph/internal/input/fetch"
	"github.com/itemgraph/itemgraph/internal/input/sniff"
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
	name   string
	kind   kind
	source Source // if set, there is no name
}

// An Entry is a path or a URL that a user named, or that a list holds.
type Entry struct {
	Name    string
	Address string // if set, takes the place of [Options.Base]
}

// A Source yields pages until yield returns false, and reports whether it reached its end. It runs on one goroutine,
// so it leaves waiting to [Page.Fetch] and work to [Page.Load].
type Source func(ctx context.Context, yield func(*Page) bool) bool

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
		in.inputs = append(in.inputs, input{name: name, kind: in.kindOf(ctx, name)})
	}
	return in
}

// OpenArchive is [Open] for one input that must be an archive, whatever its name.
func OpenArchive(name string, options Options) *Inputs {
	return &Inputs{Options: options, inputs: []input{{name: name, kind: archive}}}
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

// Add appends a source of any number of pages.
func (in *Inputs) Add(source Source) { in.inputs = append(in.inputs, input{source: source}) }

// Many reports whether the inputs may hold more than one page.
func (in *Inputs) Many() bool {
	return len(in.inputs) != 1 || in.inputs[0].source != nil || in.inputs[0].kind != onePage
}

// Pages yields the pages in order. Each must be loaded, which may be done in parallel, and then released.
func (in *Inputs) Pages(ctx context.Context) iter.Seq[*Page] {
	return func(yield func(*Page) bool) {
		next := func(p *Page) bool { return ctx.Err() == nil && yield(p) }
		for _, input := range in.inputs {
			var more bool
			if input.source != nil {
				more = input.source(ctx, next)
			} else {
				more = in.pagesOf(ctx, Entry{Name: input.name}, input.kind, next)
			}
			if !more {
				return
			}
		}
	}
}

// Named yields the pages of an entry, whatever kind of thing it names. It is for a [Source] to call.
func (in *Inputs) Named(ctx context.Context, entry Entry, yield func(*Page) bool) bool {
	return in.pagesOf(ctx, entry, in.kindOf(ctx, entry.Name), yield)
}

func (in *Inputs) pagesOf(ctx context.Context, entry Entry, kind kind, yield func(*Page) bool) bool {
	switch kind {
	case folder:
		return in.folderPages(ctx, entry.Name, yield)
	case archive:
		return in.archivePages(ctx, entry.Name, yield)
	}
	return yield(in.namedPage(entry))
}

// namedPage returns the page of an entry that is one.
func (in *Inputs) namedPage(entry Entry) *Page {
	p := in.newPage(label(entry.Name))
	p.base = cmp.Or(entry.Address, in.Base)
	if entry.Name != Stdin && (p.base == "" || entry.Address == "" && in.Many()) {
		p.Name = p.Label
	} else if p.base == "" {
		p.Name = Stdin
	}
	if fetch.Is(entry.Name) {
		p.Remote = entry.Name
	}
	if fetch.IsHTTP(entry.Name) {
		p.fetch = in.fetchURL
		return p
	}
	p.source.Name = entry.Name
	p.fetch = func(ctx context.Context, p *Page) error { return in.readFile(ctx, p, entry.Name) }
	return p
}

// Progress returns the bytes of input that were read, and the size of the downloads that were started.
func (in *Inputs) Progress() (read, downloads int64) { return in.read.Load(), in.announced.Load() }

// LocalSize adds up the sizes of the files and folders. It walks them, so it can be slow.
func (in *Inputs) LocalSize(ctx context.Context) (size int64) {
	add := func(path string, _ error) bool {
		if info, err := os.Stat(path); err == nil && sniff.ByName(path) != sniff.Unknown {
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
