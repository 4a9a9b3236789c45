package input

import (
	"context"
	"io"
	"path"
	"strings"

	"github.com/itemgraph/itemgraph/internal/input/compress"
	"github.com/itemgraph/itemgraph/internal/input/sniff"
	"github.com/itemgraph/itemgraph/internal/input/unpack"
	"github.com/itemgraph/itemgraph/internal/text/weburl"
	"github.com/itemgraph/itemgraph/limit"
)

// What a folder or a container holds besides pages and archives.
const (
	skippedFile      Skip = "files that are not HTML"
	skippedMisnamed  Skip = "files that are named as pages but are not"
	skippedHidden    Skip = "hidden files and folders"
	skippedSpecial   Skip = "links to folders and special files"
	skippedLink      Skip = "links and special files"
	skippedContainer Skip = "zip, tar and JSON Lines files that were not named as inputs"
)

// A root is an input that holds members.
type root struct {
	label string
	base  string // its address, or ""
}

// A member is a file in a folder or a container.
type member struct {
	label string
	path  string // from the root, with slashes
	open  func() (content io.ReadCloser, size int64, err error)

	// A member of a stream can be opened only once, and only until the next is looked at.
	streamed bool
	// admit, if set, may refuse a member that has proved to be worth reading.
	admit func() error
}

// isHidden reports whether a file or folder is one that people do not see, or that macOS adds to a zip file.
func isHidden(name string) bool {
	isDotFile := strings.HasPrefix(name, ".") && name != ".well-known"
	return isDotFile || name == "__MACOSX"
}

// containedMember returns a member that has only its names. Its path cannot lead out of the root.
func (r root) containedMember(name string) member {
	relative := path.Clean("/" + name)[1:]
	return member{label: r.label + "/" + relative, path: relative}
}

func (m member) isHidden() bool {
	for name := range strings.SplitSeq(m.path, "/") {
		if isHidden(name) {
			return true
		}
	}
	return false
}

// addressOf returns where a server would offer a member.
func (r root) addressOf(m member) string {
	return strings.TrimSuffix(withoutQuery(r.base), "/") + "/" + weburl.EscapePath(compress.Stem(m.path))
}

// memberPages yields the page that a member is, the pages of the archive that it is, or why it has none.
func (in *Inputs) memberPages(r root, m member, yield func(*Page) bool) bool {
	format := sniff.ByName(m.path)
	switch format {
	case sniff.Zip, sniff.Tar, sniff.Dump:
		return yield(Failed(m.label, skippedContainer))
	case sniff.Page:
		return yield(in.memberPage(r, m))
	}
	content, size, err := m.open()
	if err != nil {
		return yield(Unread(m.label, err))
	}
	defer content.Close()
	start := look(content)
	switch {
	case format == sniff.Archive, start.format == sniff.Archive:
		if err := m.check(); err != nil {
			return yield(Unread(m.label, err))
		}
		return in.archivePages(m.label, start.whole, yield)
	case start.format != sniff.Unknown:
		return yield(Failed(m.label, skippedContainer))
	case !start.failed && !in.mayBePage(m, start.content, size):
		return yield(Failed(m.label, skippedFile))
	}
	if m.streamed {
		m.open = func() (io.ReadCloser, int64, error) { return io.NopCloser(start.whole), size, nil }
	}
	return yield(in.memberPage(r, m))
}

// mayBePage gives a large file, such as a log, no benefit of the doubt, since it would then fail as a page too large.
func (in *Inputs) mayBePage(m member, start []byte, size int64) bool {
	if size > int64(in.Limits.Max(limit.PageSize)) {
		return sniff.IsPage(m.path, start)
	}
	return sniff.MayBePage(m.path, start)
}

func (m member) check() error {
	if m.admit == nil {
		return nil
	}
	return m.admit()
}

func (in *Inputs) memberPage(r root, m member) *Page {
	if err := m.check(); err != nil {
		return Failed(m.label, err)
	}
	p := in.newPage(m.label)
	p.source = unpack.Source{Name: m.path, Unlabelled: sniff.ByName(m.path) != sniff.Page}
	p.notHTML = skippedMisnamed
	if p.source.Unlabelled {
		p.notHTML = skippedFile
	}
	if r.base != "" {
		p.source.Address = r.addressOf(m)
	} else {
		p.Name = m.label
	}
	if m.streamed {
		p.err = m.readInto(p)
	} else {
		p.fetch = func(_ context.Context, p *Page) error { return m.readInto(p) }
	}
	return p
}

func (m member) readInto(p *Page) error {
	content, size, err := m.open()
	if err != nil {
		return err
	}
	defer content.Close()
	return p.readRaw(content, size)
}
