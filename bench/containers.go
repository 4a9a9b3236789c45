package main

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
)

// containers compares the files that hold many pages with a folder of the same pages.
func (w *workshop) containers(p pages) {
	folder := w.cpu(w.saved(p).times(5), "--jobs=1")
	row := func(name, file string, content func() []byte) {
		w.speedRow(name, 5*p.size(), w.cpu(w.file(file, content).times(5), "--jobs=1"), folder)
	}
	row("JSON Lines dump on one core, against a folder", "pages.jsonl", p.dump)
	row("Stored zip on one core, against a folder", "pages.zip", p.storedZip)
}

// dump leaves angle brackets as they are, as Python's and JavaScript's writers do.
func (p pages) dump() []byte {
	var out bytes.Buffer
	lines := json.NewEncoder(&out)
	lines.SetEscapeHTML(false)
	for i, page := range p {
		must(0, lines.Encode(map[string]string{"url": fmt.Sprint(address, i), "html": string(page)}))
	}
	return out.Bytes()
}

func (p pages) storedZip() []byte {
	var out bytes.Buffer
	files := zip.NewWriter(&out)
	for i, page := range p {
		file := must(files.CreateHeader(&zip.FileHeader{Name: fmt.Sprint(i, ".html"), Method: zip.Store}))
		must(file.Write(page))
	}
	must(0, files.Close())
	return out.Bytes()
}
