package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"time"
)

// delayFirstCollection lets the heap reach 32 MB in a run's first moments, where Go would stop at 4.
// Most runs then need no collection, and a long one has no more garbage than usual.
func delayFirstCollection() {
	const shortRun = 20 * time.Millisecond
	if os.Getenv("GOGC") == "" {
		usual := debug.SetGCPercent(800)
		time.AfterFunc(shortRun, func() { debug.SetGCPercent(usual) })
	}
}

// limitCores keeps the collector from spending the time of cores that the user did not offer.
func limitCores(n int) {
	if n < runtime.GOMAXPROCS(0) {
		runtime.GOMAXPROCS(n)
	}
}

// limitHeap makes the collector work harder near this size, where it would let garbage grow as large as what is live.
func limitHeap(bytes int64) {
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(bytes)
	}
}
