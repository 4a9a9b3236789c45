//go:build wasip1

// Wasm is the module of the npm package. It answers the requests of "itemgraph pipe" on one page, with its memory in
// place of the pipes. js/src/engine.js is the other side.
//
// The host writes a request's header where reserve says, and calls prepare. Unless that refuses the request, it does
// the same with the body, and calls run. Either way the answer comes back through the import reply.
package main

import (
	"bytes"
	"context"
	"encoding/json"
	"runtime"
	"runtime/debug"
	"unsafe"

	"github.com/itemgraph/itemgraph/internal/run/call"
)

var (
	answerer = call.Answerer{Embedded: true}
	prepared *call.Call
	buffer   bytes.Buffer
	received []byte
)

func main() {}

// start is told the most memory that the module can have. The collector works harder well before that.
//
//go:wasmexport start
func start(maxMemory int32) {
	debug.SetMemoryLimit(int64(maxMemory) / 2)
	debug.SetGCPercent(400) // little is live between pages, so the default would collect every few of them
}

//go:wasmexport reserve
func reserve(size int32) *byte {
	call.Empty(&buffer)
	buffer.Grow(int(size))
	received = buffer.AvailableBuffer()[:size]
	return unsafe.SliceData(received)
}

// prepare returns the size of the largest body that the request takes, or 0 if it has replied with a refusal.
//
//go:wasmexport prepare
func prepare(headerSize, bodySize int32) int32 {
	var request call.Request
	var refusal *call.Reply
	if err := json.Unmarshal(received[:headerSize], &request); err != nil {
		refusal = call.OptionRefusal(err)
	} else {
		prepared, refusal = answerer.Prepare(&request)
	}
	if refusal == nil {
		refusal = prepared.CheckSize(int(bodySize))
	}
	if refusal != nil {
		send(refusal, nil)
		return 0
	}
	return int32(prepared.MaxSize())
}

//go:wasmexport run
func run(bodySize int32) {
	send(prepared.Run(context.Background(), received[:bodySize]))
	answerer.Release()
	// Nothing runs between calls. Without this turn for the collector, its cycles last ever longer, and the heap grows.
	runtime.Gosched()
}

func send(header *call.Reply, result []byte) {
	text, err := json.Marshal(header)
	if err != nil {
		panic(err)
	}
	reply(unsafe.SliceData(text), int32(len(text)), unsafe.SliceData(result), int32(len(result)))
}

//go:wasmimport itemgraph reply
func reply(header *byte, headerSize int32, result *byte, resultSize int32)
