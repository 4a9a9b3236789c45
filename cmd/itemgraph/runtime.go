package main

import (
	"os"
	"runtime"
	"runtime/debug"
)

// delayFirstCollection lets the heap reach 32 MB before the first collection,
// where Go would stop at 4. Most runs then need none.
func delayFirstCollection() {
	if os.Getenv("GOGC") == "" {
		usual := debug.SetGCPercent(800)
		runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
	}
}

// collectAsUsual ends that delay. A long list has little that is live, so the delay would be most of its memory.
func collectAsUsual() { runtime.GC() }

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
