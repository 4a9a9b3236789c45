package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"sync"

	"github.com/klauspost/compress/gzip"

	"github.com/itemgraph/itemgraph/internal/fixture"
)

// archive times the command on a WARC file of the pages.
func (w *workshop) archive(p pages) {
	compressed := sync.OnceValue(func() []byte {
		var records []string
		for i, page := range p {
			records = append(records, fixture.Response(fmt.Sprint(address, i), string(page)))
		}
		return fixture.Gzip(records...)
	})
	once := w.file("once.warc.gz", compressed)
	tenfold := w.file("tenfold.warc.gz", func() []byte { return bytes.Repeat(compressed(), 10) })
	inflate := timed(func() {
		file := must(os.Open(once()[0]))
		defer file.Close()
		must(io.Copy(io.Discard, must(gzip.NewReader(file))))
	})
	batch := func() float64 {
		folder := must(os.MkdirTemp(w.folder, "batch"))
		_, cpu := w.run(w.itemgraph("batch", "--quiet", "--jobs=1", "-o", folder, once()[0]))
		return cpu
	}
	products := w.cpu(once, "--jobs=1", "--table=product")
	w.speedRow("Archive on one core, against inflating it alone", p.size(), w.cpu(once, "--jobs=1"), inflate)
	w.speedRow("Archive to `--table product` on one core, against inflating it alone", p.size(), products, inflate)
	w.speedRow("Archive in a batch on one core, against inflating it alone", p.size(), batch, inflate)
	w.speedRow("Archive on two cores, against one", p.size(), w.wall(once, "--jobs=2"), w.wall(once, "--jobs=1"))
	oneCore, twoCores := w.wall(tenfold, "--jobs=1"), w.wall(tenfold, "--jobs=2")
	w.speedRow("Archive of ten times the size on two cores, against one", 10*p.size(), twoCores, oneCore)
	w.sizeRow("Archive, memory for ten times the size, against once", w.peak(tenfold), w.peak(once))
}
