module github.com/itemgraph/itemgraph

go 1.26.0

require (
	github.com/nlnwa/whatwg-url v0.6.2
	github.com/segmentio/asm v1.2.1
	github.com/zeebo/xxh3 v1.2.1
	golang.org/x/net v0.65.0
	golang.org/x/sys v0.51.0
	golang.org/x/text v0.45.0
)

require github.com/bits-and-blooms/bitset v1.20.0 // indirect
