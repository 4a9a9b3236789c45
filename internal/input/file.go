package input

import (
	"context"
	"io"
	"os"
	"strings"
	"sync/atomic"

	"github.com/itemgraph/itemgraph/internal/input/fetch"
	"github.com/itemgraph/itemgraph/internal/input/sniff"
)

// Label returns what an input is called in messages and results, which is without any password.
func Label(name string) string {
	if name == Stdin {
		return StdinLabel
	}
	redacted := fetch.Redact(name)
	if redacted == name || fetch.Is(name) {
		return redacted
	}
	if _, err := os.Lstat(name); err == nil {
		return name // a file that only looks like a mistyped URL
	}
	return redacted
}

// fileName returns the part of an input that may end in an extension.
func fileName(name string) string {
	if fetch.IsHTTP(name) {
		return withoutQuery(name)
	}
	return name
}

func withoutQuery(url string) string { return url[:strings.IndexAny(url+"?", "?#")] }

// extension returns the lower-case extension of a file or URL, under any for compression.
func extension(name string) string { return sniff.Extension(fileName(name)) }

func isArchiveName(name string) bool { return sniff.ByName(fileName(name)) == sniff.Archive }

// open returns the raw bytes of a file, a download or standard input, and their size if it is known.
func (in *Inputs) open(ctx context.Context, name string) (_ io.ReadCloser, size int64, _ error) {
	file, size, err := in.openUncounted(ctx, name)
	if err != nil {
		return nil, 0, err
	}
	return countingReader{file, &in.read}, size, nil
}

func (in *Inputs) openUncounted(ctx context.Context, name string) (_ io.ReadCloser, size int64, _ error) {
	if pipe, started := in.pipes.LoadAndDelete(name); started {
		return pipe.(io.ReadCloser), 0, nil
	}
	switch {
	case name == Stdin:
		return io.NopCloser(interruptible{ctx, in.Stdin}), 0, nil
	case fetch.Is(name):
		download, err := in.Client.Open(ctx, name)
		if err != nil {
			return nil, 0, err
		}
		in.announced.Add(max(download.Size, 0))
		return download, download.Size, nil
	}
	return openFile(name)
}

func openFile(path string) (_ *os.File, size int64, _ error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, 0, err
	}
	if info, err := file.Stat(); err == nil {
		size = info.Size()
	}
	return file, size, nil
}

// counted returns a reader whose bytes count as progress.
func (in *Inputs) counted(r io.Reader) io.Reader { return countingReader{io.NopCloser(r), &in.read} }

type readCloser struct {
	io.Reader
	io.Closer
}

// readFile gets the raw bytes of a page from whatever open can open.
func (in *Inputs) readFile(ctx context.Context, p *Page, name string) error {
	file, size, err := in.open(ctx, name)
	if err != nil {
		return err
	}
	defer file.Close()
	content, err := p.checkProbe(file)
	if err != nil {
		return err
	}
	return p.readRaw(content, size)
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
