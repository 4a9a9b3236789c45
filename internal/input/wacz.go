package input

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"io"

	"github.com/itemgraph/itemgraph/limit"
)

var errPackedWACZ = errors.New("a WACZ file that is compressed inside another is past the page size limit; unzip it")

// ReadZip is [ReadArchive] for a zip file, such as a WACZ file.
func ReadZip(name string, content io.ReaderAt, size int64, options Options) *Inputs {
	in := &Inputs{Options: options}
	in.Add(func(_ context.Context, yield func(*Page) bool) bool {
		return in.zipContentPages(root{label: Label(name)}, newZipFile(content, size), yield)
	})
	return in
}

// innerWACZPages yields the pages of a WACZ file that a zip file holds, as Browsertrix's downloads do.
func (in *Inputs) innerWACZPages(outer *zipFile, entry zipEntry, yield func(*Page) bool) bool {
	content, size, err := outer.openAtRandom(entry.file, in.Limits)
	if err != nil {
		return yield(Unread(entry.label, err))
	}
	inner := newZipFile(content, size)
	inner.isInner = true
	inner.inflation = outer.inflation
	inner.packedRatio = max(uint64(size)/max(entry.file.CompressedSize64, 1), 1)
	return in.zipContentPages(root{label: entry.label}, inner, yield)
}

// openAtRandom opens a member to be read in any order. One that is compressed is read into memory.
func (z *zipFile) openAtRandom(file *zip.File, limits limit.Set) (io.ReaderAt, int64, error) {
	if file.Method == zip.Store {
		offset, err := file.DataOffset()
		size := int64(file.CompressedSize64) // which is no more than the zip file's own
		return io.NewSectionReader(z.content, offset, size), size, err
	}
	if file.UncompressedSize64 > uint64(limits.Max(limit.PageSize)) {
		return nil, 0, errPackedWACZ
	}
	if err := z.admit(file, limits); err != nil {
		return nil, 0, err
	}
	content, err := file.Open()
	if err != nil {
		return nil, 0, err
	}
	defer content.Close()
	data, err := io.ReadAll(content)
	return bytes.NewReader(data), int64(len(data)), err
}
