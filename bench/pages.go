package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/html/scan"
	"github.com/itemgraph/itemgraph/internal/input/compress"
)

type pages [][]byte

func (p pages) size() (n int) {
	for _, page := range p {
		n += len(page)
	}
	return n
}

func (p pages) String() string {
	marked := p.with(true)
	return fmt.Sprintf("%d pages (%s), %d with microdata (%s)",
		len(p), megabytes(float64(p.size())), len(marked), megabytes(float64(marked.size())))
}

var itemscope = scan.NewWords("itemscope")

func (p pages) with(microdata bool) pages {
	return slices.DeleteFunc(slices.Clone(p), func(page []byte) bool { return itemscope.In(page) != microdata })
}

func readFile(path string) []byte {
	data := must(os.ReadFile(path))
	return bytes.Clone(must(io.ReadAll(compress.NewReader(bytes.NewReader(data)))))
}

func loadPages(folder string) (all pages) {
	must(0, filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		switch name := compress.Stem(path); {
		case err != nil || entry.IsDir():
		case strings.HasSuffix(name, ".html"):
			all = append(all, readFile(path))
		case strings.HasSuffix(name, ".jsonl") && path == folder:
			for line := range bytes.Lines(readFile(path)) {
				var object struct{ HTML string }
				must(0, json.Unmarshal(line, &object))
				all = append(all, []byte(object.HTML))
			}
		}
		return err
	}))
	if len(all) == 0 {
		log.Panicf("%s has no pages", folder)
	}
	return all
}
