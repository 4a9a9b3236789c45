package input

import (
	"bytes"
	"context"
	"io"
	"os"

	"github.com/itemgraph/itemgraph/internal/input/compress"
	"github.com/itemgraph/itemgraph/internal/input/fetch"
	"github.com/itemgraph/itemgraph/internal/input/sniff"
	"github.com/itemgraph/itemgraph/internal/input/warc"
)

// A kind is a way of reading an input.
type kind uint8

const (
	unknownKind kind = iota
	pageKind
	folderKind
	archiveKind
	zipKind
	tarKind
	dumpKind
)

var kinds = [...]kind{
	sniff.Unknown: pageKind,
	sniff.Page:    pageKind,
	sniff.Archive: archiveKind,
	sniff.Zip:     zipKind,
	sniff.Tar:     tarKind,
	sniff.Dump:    dumpKind,
}

// kindOf goes by an input's content, and where that says nothing or is remote, by its name. Among several inputs,
// a file that is named as a page is taken for one, since looking into each would be done on one core.
func (in *Inputs) kindOf(ctx context.Context, name string, alone bool) kind {
	named := sniff.ByName(fileName(name))
	if fetch.Is(name) {
		return kinds[named]
	}
	var info os.FileInfo
	if name != Stdin {
		info, _ = os.Stat(name)
	}
	var found sniff.Format
	switch {
	case info != nil && info.IsDir():
		return folderKind
	case name == Stdin, info != nil && !info.Mode().IsRegular():
		found = in.formatOfPipe(ctx, name)
	case named != sniff.Page || alone:
		found = formatOfFile(name)
	}
	if found == sniff.Unknown {
		return kinds[named]
	}
	return kinds[found]
}

// formatOfPipe keeps what it reads for [Inputs.open].
func (in *Inputs) formatOfPipe(ctx context.Context, name string) sniff.Format {
	pipe, _, err := in.openUncounted(ctx, name)
	if err != nil {
		return sniff.Unknown // it fails again, as a page
	}
	start := look(pipe)
	in.pipes.Store(name, readCloser{start.whole, pipe})
	return start.format
}

func formatOfFile(path string) sniff.Format {
	file, err := os.Open(path)
	if err != nil {
		return sniff.Unknown // it fails again, as a page
	}
	defer file.Close()
	return look(file).format
}

// isArchiveFile reports whether a local file is an archive, by its name or by its content.
func isArchiveFile(path string) bool {
	if named := sniff.ByName(path); named != sniff.Unknown {
		return named == sniff.Archive
	}
	return formatOfFile(path) == sniff.Archive
}

// A start is what the first bytes of a file show.
type start struct {
	content []byte       // decompressed
	format  sniff.Format // of an archive, a container or a dump
	failed  bool         // the content is cut short by an error, which comes again from whole or from unpacking it
	whole   io.Reader    // the file from its first byte
}

const (
	maxCompressedStart = 2 << 20   // covers the first block of any coding
	maxDumpStart       = 256 << 10 // how far into the first line "html" is looked for
)

// look reads no more of a file than it takes to tell what it is.
func look(file io.Reader) start {
	recorder := &recorder{source: file}
	magic, _ := io.ReadAll(io.LimitReader(recorder, compress.MagicLength))
	content := io.MultiReader(bytes.NewReader(magic), io.LimitReader(recorder, maxCompressedStart))
	if compress.Detect(magic) != "" {
		content = compress.NewReader(content)
	}
	var text bytes.Buffer
	text.Grow(sniff.StartLength + bytes.MinRead)
	_, err := io.CopyN(&text, content, sniff.StartLength)
	if err == nil && sniff.StartsObject(text.Bytes()) && sniff.ByStart(text.Bytes()) != sniff.Dump {
		_, err = io.CopyN(&text, content, maxDumpStart)
	}
	s := start{content: text.Bytes(), failed: err != nil && err != io.EOF, whole: recorder.replay()}
	s.format = sniff.ByStart(s.content)
	if warc.HasDictionary(magic) {
		s.format = sniff.Archive
	}
	return s
}

// A recorder keeps what is read through it, and the error that ended that.
type recorder struct {
	source io.Reader
	seen   bytes.Buffer
	err    error
}

func (r *recorder) Read(p []byte) (n int, err error) {
	if r.err == nil {
		n, r.err = r.source.Read(p)
		r.seen.Write(p[:n])
	}
	return n, r.err
}

// replay returns a reader of all that the source had at first.
func (r *recorder) replay() io.Reader {
	if r.err != nil {
		return io.MultiReader(&r.seen, r) // which now only repeats its error
	}
	return io.MultiReader(&r.seen, r.source)
}
