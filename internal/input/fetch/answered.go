package fetch

import (
	"net/http"
	"time"
)

// answeredHeader is added to each reply. The server's own Date may be wrong, or that of a copy in a proxy.
const answeredHeader = "Itemgraph-Answered"

func stamp(header http.Header, answered time.Time) {
	header.Set(answeredHeader, answered.Format(time.RFC3339Nano))
}

// Answered returns when the server gave the reply with this header, by this machine's clock.
func Answered(header http.Header) time.Time {
	answered, _ := time.Parse(time.RFC3339Nano, header.Get(answeredHeader)) // every reply has it
	return answered
}
