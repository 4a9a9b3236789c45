package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"sync"
)

// A workshop holds what the rows share.
type workshop struct {
	folder  string // for scratch files
	only    *regexp.Regexp
	heading string // of the table, until its first row
	binary  string
}

// write saves a scratch file, and returns its path.
func (w *workshop) write(name string, content []byte) string {
	path := filepath.Join(w.folder, name)
	must(0, os.WriteFile(path, content, 0o644))
	return path
}

// file is write for a file that is made only if a row needs it.
func (w *workshop) file(name string, content func() []byte) inputs {
	return sync.OnceValue(func() []string { return []string{w.write(name, content())} })
}

func (w *workshop) table(title string) {
	w.heading = "\n" + title + "\n\n| Work | Ours | Baseline | Ratio |\n| --- | ---: | ---: | ---: |\n"
}

type cells struct{ ours, baseline, ratio string }

// row prints what measure returns, if the row is wanted.
func (w *workshop) row(name string, measure func() cells) {
	if w.only.MatchString(name) {
		c := measure()
		fmt.Printf("%s| %s | %s | %s | %s |\n", w.heading, name, c.ours, c.baseline, c.ratio)
		w.heading = ""
	}
}

// speedRow prints the rates at which two probes of time get through this many bytes.
func (w *workshop) speedRow(name string, size int, ours, baseline probe) {
	if size == 0 {
		return
	}
	rate := func(seconds float64) string { return megabytes(float64(size)/seconds) + "/s" }
	w.row(name, func() cells {
		a, b := compare(ours, baseline)
		return cells{rate(a), rate(b), times(b / a)}
	})
}

func (w *workshop) timeRow(name string, ours, baseline probe) {
	w.ratioRow(name, milliseconds, ours, baseline)
}

func (w *workshop) sizeRow(name string, ours, baseline probe) {
	w.ratioRow(name, megabytes, ours, baseline)
}

// ratioRow prints what two probes measure, in a unit, and the first against the second.
func (w *workshop) ratioRow(name string, unit func(float64) string, ours, baseline probe) {
	w.row(name, func() cells {
		a, b := compare(ours, baseline)
		return cells{unit(a), unit(b), times(a / b)}
	})
}

func megabytes(bytes float64) string      { return fmt.Sprintf("%.0f MB", bytes/1e6) }
func milliseconds(seconds float64) string { return fmt.Sprintf("%.1f ms", 1e3*seconds) }
func times(ratio float64) string          { return fmt.Sprintf("%.2f×", ratio) }
