// Package input finds the pages in whatever a user names.
//
// An input is a path, a URL or standard input. It is one page, or it holds many: a folder, an archive (WARC or ARC), a
// container (zip or tar) or a dump (JSON Lines). A member is a file in a folder or a container. Everything that is met
// becomes a [Page], which gives either bytes to parse, a [Skip] to count, or an error to report.
package input

import (
	"cmp"
	"context"
	"io"
	"iter"
	"os"
	"sync"
	"sync/atomic"

	"github.com/itemgraph/itemgraph/internal/input/fetch"
	"github.com/itemgraph/itemgraph/internal/input/sniff"
	"github.com/itemgraph/itemgraph/limit"
)

// Standard input, as an input and in messages.
const (
	Stdin      = "-"
	StdinLabel = "standard input"
)

// Options apply to all inputs.
type Options struct {
	Base     string // the address of a page, or of the root of a folder or container
	Encoding string // wins over a charset from HTTP
	Limits   limit.Set
	Client   *fetch.Client
	Workers  int // for decompressing one archive
	Stdin    io.Reader

	// MayBeJSON lets a file that is named, or standard input, be JSON in place of a page.
	MayBeJSON bool
}

// Inputs are the things that a user named.
type Inputs struct {
	Options
	Notify func(Note) // is for a source to call, on any goroutine

	inputs []input
	pipes  sync.Map // by name, the io.ReadCloser that gives all of a pipe whose start has been looked at

	read, announced atomic.Int64 // bytes: consumed so far, and promised by servers
}

type input struct {
	name   string
	kind   kind   // it is found out when its turn comes, unless it is the only one
	source Source // if set, it gives the pages

	columns func(context.Context) Columns // of a list
}

// An Entry is a path or a URL that a user named, or that a list holds.
type Entry struct {
	Name    string
	Address string // if set, takes the place of [Options.Base]
}

// A Source yields pages until yield returns false, and reports whether it reached its end. It runs on one goroutine,
// so it leaves waiting to [Page.Fetch] and work to [Page.Load].
type Source func(ctx context.Context, yield func(*Page) bool) bool

// Open takes the names of inputs. One that cannot be read fails later, as a page.
func Open(ctx context.Context, names []string, options Options) *Inputs {
	in := &Inputs{Options: options}
	for _, name := range names {
		in.inputs = append(in.inputs, input{name: name})
	}
	if len(names) != 1 {
		return in
	}
	name := names[0]
	in.inputs[0].kind = in.kindOf(ctx, name, true)
	if fetch.Is(name) && sniff.ByName(fileName(name)) == sniff.Unknown {
		in.inputs[0] = in.probe(ctx, name)
	}
	return in
}

// ReadArchive returns the inputs that are one archive with this content. The name is only for messages.
func ReadArchive(name string, content io.Reader, options Options) *Inputs {
	in := &Inputs{Options: options}
	in.Add(func(_ context.Context, yield func(*Page) bool) bool {
		return in.archivePages(Label(name), in.counted(content), yield)
	})
	return in
}

// Add appends a source of any number of pages.
func (in *Inputs) Add(source Source) { in.inputs = append(in.inputs, input{source: source}) }

// Many reports whether the inputs may hold more than one page.
func (in *Inputs) Many() bool { return len(in.inputs) != 1 || in.inputs[0].kind != pageKind }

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
	return in.pagesOf(ctx, entry, unknownKind, yield)
}

func (in *Inputs) pagesOf(ctx context.Context, entry Entry, kind kind, yield func(*Page) bool) bool {
	if kind == unknownKind {
		kind = in.kindOf(ctx, entry.Name, false)
	}
	root := root{label: Label(entry.Name), base: cmp.Or(entry.Address, in.Base)}
	switch kind {
	case pageKind:
		return yield(in.namedPage(entry))
	case folderKind:
		return in.folderPages(root, yield)
	case zipKind:
		return in.zipPages(ctx, entry.Name, root, yield)
	}
	file, _, err := in.open(ctx, entry.Name)
	if err != nil {
		return yield(Unread(root.label, err))
	}
	defer file.Close()
	switch kind {
	case tarKind:
		return in.tarPages(root, file, yield)
	case dumpKind:
		return in.dumpPages(root, file, yield)
	}
	return in.archivePages(root.label, file, yield)
}

// namedPage returns the page of an entry that is one.
func (in *Inputs) namedPage(entry Entry) *Page {
	p := in.newPage(Label(entry.Name))
	p.mayBeJSON = in.MayBeJSON
	p.base = cmp.Or(entry.Address, in.Base)
	sharesBase := entry.Address == "" && in.Many()
	needsName := p.base == "" || sharesBase // to tell it from the other pages
	if entry.Name != Stdin && needsName {
		p.Name = p.Label
	} else if p.base == "" {
		p.Name = Stdin
	}
	if fetch.Is(entry.Name) {
		p.Remote = entry.Name
	}
	if fetch.IsHTTP(entry.Name) {
		if p.base == "" {
			p.Name = "" // its address tells it apart
		}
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
	addMember := func(path string, err error) bool {
		format := sniff.ByName(path)
		isRead := format == sniff.Page || format == sniff.Archive
		if err == nil && isRead {
			size += fileSize(path)
		}
		return ctx.Err() == nil
	}
	for _, input := range in.inputs {
		if info, err := os.Stat(input.name); err == nil && info.IsDir() {
			walk(input.name, addMember)
		} else if err == nil {
			size += info.Size()
		}
	}
	return size
}

func fileSize(path string) int64 {
	info, err := os.Stat(path)
	if err != nil {
		return 0
	}
	return info.Size()
}
