package main

import (
	"bytes"
	"cmp"
	"runtime"
	"slices"
	"time"

	"golang.org/x/net/html"
)

// A probe takes one measurement, such as the seconds that some work takes.
type probe func() float64

// compare runs two probes by turns, so that the machine's moods affect both.
// It returns the pair with the median ratio.
func compare(ours, baseline probe) (a, b float64) {
	pairs := make([][2]float64, max(*rounds, 1))
	for i := range pairs {
		pairs[i] = [2]float64{ours(), baseline()}
	}
	slices.SortFunc(pairs, func(x, y [2]float64) int { return cmp.Compare(x[0]/x[1], y[0]/y[1]) })
	return pairs[len(pairs)/2][0], pairs[len(pairs)/2][1]
}

// timed repeats work for long enough to measure, and gives the time of one run.
func timed(work func()) probe {
	const longEnough = 300 * time.Millisecond
	return func() float64 {
		runtime.GC()
		work() // to warm up
		started := time.Now()
		runs := 0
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

// baseline ignores the parser's error. It refuses deep pages, which only flatters it.
func (p pages) baseline() probe {
	return p.each(func(page []byte) { _, _ = html.Parse(bytes.NewReader(page)) })
}

// allocated returns the bytes that work allocates.
func allocated(work func()) float64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return float64(after.TotalAlloc - before.TotalAlloc)
}
