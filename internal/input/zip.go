package input

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"github.com/itemgraph/itemgraph/internal/input/compress"
	"github.com/itemgraph/itemgraph/internal/input/fetch"
	"github.com/itemgraph/itemgraph/internal/input/sniff"
	"github.com/itemgraph/itemgraph/limit"
)

var (
	errOverlap   = errors.New("refused as a zip bomb: its files overlap")
	errInflation = fmt.Errorf("refused as a zip bomb: too many files inflate more than %d times", maxHonestRatio)
	errEncrypted = errors.New("it is encrypted")
	errZipStream = errors.New("a zip file cannot be streamed, and this one is past the page size limit; save it first")
)

// Pages deflate to a fifth or a tenth. Files that do far better share an allowance of a few pages of the largest size.
const (
	maxHonestRatio    = 200
	inflationPages    = 4
	maxInflatingFiles = 64
)

// A zipFile is open until the last of its pages has been released, since workers read them in parallel.
type zipFile struct {
	*zip.Reader
	content io.ReaderAt
	size    int64
	closer  io.Closer // nil if it is not ours to close
	users   atomic.Int64

	isInner     bool   // it is in another zip file
	packedRatio uint64 // how far it had to inflate there, or 1
	*inflation         // shared with that one
}

// An inflation counts the files past maxHonestRatio.
type inflation struct {
	inflated       uint64
	inflatingFiles int
}

func newZipFile(content io.ReaderAt, size int64) *zipFile {
	return &zipFile{content: content, size: size, packedRatio: 1, inflation: new(inflation)}
}

func (z *zipFile) release() {
	if z.users.Add(-1) == 0 && z.closer != nil {
		z.closer.Close()
	}
}

// zipPages yields the pages of a zip file in the order that they would have in a folder.
func (in *Inputs) zipPages(ctx context.Context, name string, container root, yield func(*Page) bool) bool {
	content, size, err := in.openAtRandom(ctx, name)
	if err != nil {
		return yield(Unread(container.label, err))
	}
	z := newZipFile(countingReaderAt{content, &in.read}, size)
	z.closer, _ = content.(io.Closer)
	z.users.Add(1)
	defer z.release()
	return in.zipContentPages(container, z, func(p *Page) bool {
		z.users.Add(1)
		p.done = z.release
		return yield(p)
	})
}

func (in *Inputs) zipContentPages(container root, z *zipFile, yield func(*Page) bool) bool {
	if err := z.readIndex(); err != nil {
		return yield(Unread(container.label, err))
	}
	for _, entry := range z.entries(container) {
		if !in.zipMemberPages(container, z, entry, yield) {
			return false
		}
	}
	return true
}

func (z *zipFile) readIndex() (err error) {
	z.Reader, err = zip.NewReader(z.content, z.size)
	if err != nil && err != zip.ErrInsecurePath { // no path is ever written to
		return err
	}
	// The numbers of methods: https://pkware.cachefly.net/webdocs/casestudies/APPNOTE.TXT, 4.4.5
	codings := map[uint16]string{zip.Deflate: compress.Deflate, 12: compress.Bzip2, 93: compress.Zstd}
	for method, coding := range codings {
		z.RegisterDecompressor(method, func(r io.Reader) io.ReadCloser {
			return io.NopCloser(compress.NewCodedReader(r, coding))
		})
	}
	room := uint64(z.size)
	for _, file := range z.File {
		if file.CompressedSize64 > room {
			return errOverlap
		}
		room -= file.CompressedSize64
	}
	return nil
}

// openAtRandom opens a file to be read in any order, as a zip file must be. Anything else is read into memory.
func (in *Inputs) openAtRandom(ctx context.Context, name string) (io.ReaderAt, int64, error) {
	if name != Stdin && !fetch.Is(name) {
		if info, err := os.Stat(name); err == nil && info.Mode().IsRegular() {
			return openFile(name)
		}
	}
	stream, size, err := in.openUncounted(ctx, name)
	if err != nil {
		return nil, 0, err
	}
	defer stream.Close()
	most := int64(in.Limits.Max(limit.PageSize))
	if size > most {
		return nil, 0, errZipStream
	}
	data, err := io.ReadAll(io.LimitReader(stream, most+1))
	if int64(len(data)) > most {
		return nil, 0, errZipStream
	}
	return bytes.NewReader(data), int64(len(data)), err
}

type zipEntry struct {
	member
	file  *zip.File
	order string
}

func (z *zipFile) entries(container root) []zipEntry {
	var entries []zipEntry
	for _, file := range z.File {
		name := strings.ReplaceAll(file.Name, `\`, "/") // as some Windows programs write it
		if !utf8.ValidString(name) {
			name, _ = charmap.CodePage437.NewDecoder().String(name) // the format's default, which has every byte
		}
		if !strings.HasSuffix(name, "/") && !file.Mode().IsDir() {
			m := container.containedMember(name)
			entries = append(entries, zipEntry{m, file, strings.ReplaceAll(m.path, "/", "\x00")})
		}
	}
	slices.SortStableFunc(entries, func(a, b zipEntry) int { return strings.Compare(a.order, b.order) })
	return entries
}

func (in *Inputs) zipMemberPages(container root, z *zipFile, entry zipEntry, yield func(*Page) bool) bool {
	const encrypted = 1 // among the flags
	switch {
	case entry.isHidden():
		return yield(Failed(entry.label, skippedHidden))
	case entry.file.Mode()&os.ModeSymlink != 0:
		return yield(Failed(entry.label, skippedLink))
	case entry.file.Flags&encrypted != 0:
		return yield(Unread(entry.label, errEncrypted))
	case sniff.Extension(entry.path) == ".wacz" && !z.isInner:
		return in.innerWACZPages(z, entry, yield)
	}
	entry.open = func() (io.ReadCloser, int64, error) {
		content, err := entry.file.Open() // it gives no more than the stated size
		return content, int64(min(entry.file.UncompressedSize64, 1<<62)), err
	}
	entry.admit = func() error { return z.admit(entry.file, in.Limits) }
	return in.memberPages(container, entry.member, yield)
}

// admit refuses a file, unread, if it inflates as only a bomb does.
func (z *zipFile) admit(file *zip.File, limits limit.Set) error {
	size := file.UncompressedSize64
	if size/maxHonestRatio <= file.CompressedSize64/z.packedRatio {
		return nil
	}
	allowance := inflationPages * uint64(limits.Max(limit.PageSize))
	if size > allowance-z.inflated || z.inflatingFiles == maxInflatingFiles {
		return errInflation
	}
	z.inflated += size
	z.inflatingFiles++
	return nil
}

// A countingReaderAt adds what passes through it to a total.
type countingReaderAt struct {
	io.ReaderAt
	total *atomic.Int64
}

func (r countingReaderAt) ReadAt(p []byte, offset int64) (int, error) {
	n, err := r.ReaderAt.ReadAt(p, offset)
	r.total.Add(int64(n))
	return n, err
}
