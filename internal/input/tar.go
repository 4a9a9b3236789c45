package input

import (
	"archive/tar"
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/itemgraph/itemgraph/internal/input/compress"
	"github.com/itemgraph/itemgraph/limit"
)

const blockSize = 512

var errCutShort = errors.New("it is cut short")

// tarPages yields the pages of a tar file in the order in which they are stored.
func (in *Inputs) tarPages(container root, file io.Reader, yield func(*Page) bool) bool {
	gauge := compress.NewGauge(file, in.Limits.Max(limit.PageSize))
	content := bufio.NewReader(gauge.Bound(compress.NewReader(gauge)))
	passed := &zeroCounter{source: content}
	files := tar.NewReader(passed)
	members := gauge.Bound(files) // a sparse file grows without any compression
	for {
		header, err := files.Next()
		switch {
		case errors.Is(err, io.ErrUnexpectedEOF), err == io.EOF && passed.zeros < blockSize:
			err = errCutShort // package tar takes a cut between members for the end
		case err == io.EOF:
			// Reading on checks the compression's checksum, and finds tar files that were joined with cat.
			err = skipZeros(content)
			if err == io.EOF {
				return true
			} else if err == nil {
				*files = *tar.NewReader(passed)
				continue
			}
		}
		if err != nil {
			return yield(Unread(container.label, fmt.Errorf("cannot read the rest of the tar file: %w", err)))
		}
		if !in.tarMemberPages(container, header, members, yield) {
			return false
		}
	}
}

// A zeroCounter counts the zeros that end what was read. A whole tar file ends in at least a block of them.
type zeroCounter struct {
	source io.Reader
	zeros  int
}

func (c *zeroCounter) Read(p []byte) (int, error) {
	n, err := c.source.Read(p)
	zeros := n - len(bytes.TrimRight(p[:n], "\x00"))
	if zeros < n {
		c.zeros = 0
	}
	c.zeros = min(c.zeros+zeros, blockSize)
	return n, err
}

func (in *Inputs) tarMemberPages(container root, header *tar.Header, content io.Reader, yield func(*Page) bool) bool {
	m := container.containedMember(header.Name)
	switch kind := header.Typeflag; {
	case kind == tar.TypeDir, kind == tar.TypeXGlobalHeader:
		return true
	case m.isHidden():
		return yield(Failed(m.label, skippedHidden))
	case kind != tar.TypeReg && kind != tar.TypeGNUSparse:
		return yield(Failed(m.label, skippedLink))
	}
	m.streamed = true
	m.open = func() (io.ReadCloser, int64, error) { return io.NopCloser(content), header.Size, nil }
	return in.memberPages(container, m, yield)
}

// skipZeros passes the blocks that pad a tar file. It returns nil if something follows them.
func skipZeros(content *bufio.Reader) error {
	for {
		block, err := content.Peek(blockSize)
		if len(bytes.TrimLeft(block, "\x00")) > 0 {
			return nil
		} else if err != nil {
			return err
		}
		_, _ = content.Discard(blockSize) // it is buffered
	}
}
