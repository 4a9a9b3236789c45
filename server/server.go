// Package server is the HTTP service and its playground, as an [http.Handler].
package server

import (
	"cmp"
	"context"
	"log/slog"
	"net/http"
	"runtime"
	"time"

	"github.com/itemgraph/itemgraph/internal/input/fetch"
	"github.com/itemgraph/itemgraph/internal/options"
	"github.com/itemgraph/itemgraph/limit"
	"github.com/itemgraph/itemgraph/rdf"
)

// Options configure the service. The zero value is safe to expose.
type Options struct {
	// AllowFetch lets the url parameter fetch pages, from public addresses only.
	AllowFetch bool
	UserAgent  string // for those fetches

	Workers int           // pages worked on at once; 0 means all cores
	Timeout time.Duration // for one request; 0 means 30 seconds
	Memory  int           // bytes of bodies and replies held at once; 0 means [DefaultMemory]
	Limits  limit.Set     // a zero field means that of [DefaultLimits]

	Registry *rdf.Registry
	Log      *slog.Logger // gets a line for each request, without its query or content; nil for none
}

// DefaultMemory is the default for [Options.Memory].
const DefaultMemory = options.ServiceMemory

// DefaultLimits returns the service's limits. They are below the library's, since one process serves many clients.
func DefaultLimits() limit.Set { return options.ServiceLimits() }

type service struct {
	Options
	mux     http.ServeMux
	slots   chan struct{} // holds a token for each worker that is busy
	memory  budget
	client  *fetch.Client
	metrics *meters
}

// New returns the service. It has only relative links, so it can be mounted with [http.StripPrefix].
// A panic gets status 500 and then goes on, so that the [http.Server] logs it.
func New(settings Options) http.Handler {
	s := &service{Options: settings.withDefaults()}
	s.memory.free.Store(int64(s.Memory))
	s.slots = make(chan struct{}, s.Workers)
	s.client = newFetcher(isPublic, s.UserAgent)
	s.client.Stall = s.Timeout / 3 // which leaves time for another attempt
	s.metrics = newMeters(s)
	s.addRoutes()
	return s
}

func (o Options) withDefaults() Options {
	o.UserAgent = cmp.Or(o.UserAgent, "itemgraph")
	o.Workers = cmp.Or(max(o.Workers, 0), runtime.GOMAXPROCS(0))
	o.Timeout = cmp.Or(max(o.Timeout, 0), options.ServiceTimeout)
	o.Memory = cmp.Or(max(o.Memory, 0), DefaultMemory)
	limits := DefaultLimits()
	o.Limits.PageSize = cmp.Or(o.Limits.PageSize, limits.PageSize)
	o.Limits.Nodes = cmp.Or(o.Limits.Nodes, limits.Nodes)
	o.Limits.Values = cmp.Or(o.Limits.Values, limits.Values)
	o.Limits.ResultSize = cmp.Or(o.Limits.ResultSize, limits.ResultSize)
	return o
}

func (s *service) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	started := time.Now()
	ctx, cancel := context.WithTimeout(r.Context(), s.Timeout)
	defer cancel()
	r = r.WithContext(ctx)
	r.Pattern = "" // of any mux that the service is mounted in

	// The reply to a request that ran out of time still needs a moment. Not every ResponseWriter has deadlines.
	controller := http.NewResponseController(w)
	_ = controller.SetReadDeadline(started.Add(s.Timeout))
	_ = controller.SetWriteDeadline(started.Add(s.Timeout + 5*time.Second))

	// Replies hold page text, so a browser must never take one for a document of this site.
	w.Header().Set("Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'; sandbox")
	w.Header().Set("X-Content-Type-Options", "nosniff")

	reply := &recorder{ResponseWriter: w}
	defer func() {
		// Only a panic leaves no reply. It is not recovered, so the server logs its stack and drops the connection.
		if reply.status == 0 {
			reply.Header().Set("Connection", "close")
			writeProblem(reply, errPanic)
			_ = controller.Flush()
		}
		s.record(r, reply, time.Since(started))
	}()
	s.dispatch(reply, r)
}
