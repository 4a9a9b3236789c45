package main

import (
	"bytes"
	"cmp"
	"fmt"
	"regexp"
	"runtime"
	"slices"
	"time"

	"golang.org/x/net/html"
)

// A workshop holds what the rows share.
type workshop struct {
	folder  string // for scratch files
	only    *regexp.Regexp
	heading string // of the table, until its first row
	binary  string
}

func (w *workshop) table(title string) {
	w.heading = "\n" + title + "\n\n| Work | Ours | Baseline | Ratio |\n| --- | ---: | ---: | ---: |\n"
}

// row prints the three cells that measure returns, if the row is wanted.
func (w *workshop) row(name string, measure func() (ours, baseline, ratio string)) {
	if w.only.MatchString(name) {
		ours, baseline, ratio := measure()
		fmt.Printf("%s| %s | %s | %s | %s |\n", w.heading, name, ours, baseline, ratio)
		w.heading = ""
	}
}

// A probe takes one measurement, such as the seconds that some work takes.
type probe func() float64

// compare runs two probes by turns, so that the machine's moods affect both, and returns the pair with the median ratio.
func compare(ours, baseline probe) (a, b float64) {
	pairs := make([][2]float64, max(*rounds, 1))
	for i := range pairs {
		pairs[i] = [2]float64{ours(), baseline()}
	}
	slices.SortFunc(pairs, func(x, y [2]float64) int { return cmp.Compare(x[0]/x[1], y[0]/y[1]) })
	return pairs[len(pairs)/2][0], pairs[len(pairs)/2][1]
}

// speedRow prints the rates at which two probes of time get through this many bytes.
func (w *workshop) speedRow(name string, size int, ours, baseline probe) {
	if size > 0 {
		w.row(name, func() (_, _, _ string) {
			a, b := compare(ours, baseline)
			return fmt.Sprintf("%.0f MB/s", float64(size)/1e6/a), fmt.Sprintf("%.0f MB/s", float64(size)/1e6/b), fmt.Sprintf("%.2f×", b/a)
		})
	}
}

// timed repeats work for long enough to measure, and gives the time of one run.
func timed(work func()) probe {
	const longEnough = 300 * time.Millisecond
	return func() float64 {
		runtime.GC()
		work() // to warm up
		started, runs := time.Now(), 0
		for ; runs == 0 || time.Since(started) < longEnough; runs++ {
			work()
		}
		return time.Since(started).Seconds() / float64(runs)
	}
}

func (p pages) each(work func([]byte)) probe {
	return timed(func() {
		for _, page := range p {
			work(page)
		}
	})
}

func (p pages) baseline() probe {
	return p.each(func(page []byte) { _, _ = html.Parse(bytes.NewReader(page)) }) // it refuses deep pages, which only flatters it
}

// allocated returns the bytes that work allocates.
func allocated(work func()) float64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return float64(after.TotalAlloc - before.TotalAlloc)
}
