// Package server is the HTTP service and its playground, as an [http.Handler].
package server

import (
	"cmp"
	"context"
	"log/slog"
	"net/http"
	"runtime"
	"slices"
	"strconv"
	"strings"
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

// A handler returns an error only before it has written anything.
type handler func(http.ResponseWriter, *http.Request) error

type service struct {
	Options
	routes  map[string]route
	slots   chan struct{}
	memory  budget
	client  *fetch.Client
	metrics *meters
}

// A route is one path. Its handler returns an error only before it has written anything.
type route struct {
	methods string
	handle  func(http.ResponseWriter, *http.Request) error
}

// New returns the service. It has only relative links, so it can be mounted with [http.StripPrefix].
func New(settings Options) http.Handler {
	s := &service{Options: settings}
	s.Workers, s.Timeout = cmp.Or(max(s.Workers, 0), runtime.GOMAXPROCS(0)), cmp.Or(max(s.Timeout, 0), 30*time.Second)
	limits, defaults := &s.Limits, DefaultLimits()
	limits.PageSize, limits.Nodes = cmp.Or(limits.PageSize, defaults.PageSize), cmp.Or(limits.Nodes, defaults.Nodes)
	limits.Values, limits.ResultSize = cmp.Or(limits.Values, defaults.Values), cmp.Or(limits.ResultSize, defaults.ResultSize)
	s.memory.free.Store(int64(cmp.Or(max(s.Memory, 0), DefaultMemory)))
	s.slots = make(chan struct{}, s.Workers)
	s.client = newFetcher(isPublic, cmp.Or(s.UserAgent, "itemgraph"))
	s.client.Stall = s.Timeout / 3 // which leaves time for another attempt
	s.metrics = newMeters(s)

	const read, post = "GET, HEAD", "GET, POST"
	s.routes = map[string]route{
		"/extract":      {post, s.pageHandler(options.ExtractCommand, planExtraction)},
		"/lint":         {post, s.pageHandler(options.LintCommand, planLint)},
		"/healthz":      {read, fixed("text/plain; charset=utf-8", []byte("ok\n"))},
		"/metrics":      {read, s.metrics.serve},
		"/openapi.json": {read, fixed("application/json", openAPI())},
	}
	s.addPlayground()
	return s
}

func (s *service) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	started, recorder := time.Now(), &recorder{ResponseWriter: w, status: http.StatusOK}
	ctx, cancel := context.WithTimeout(r.Context(), s.Timeout)
	defer cancel()
	// The reply to a request that ran out of time still needs a moment. Not every ResponseWriter has deadlines.
	controller := http.NewResponseController(w)
	_ = controller.SetReadDeadline(started.Add(s.Timeout))
	_ = controller.SetWriteDeadline(started.Add(s.Timeout + 5*time.Second))

	// Replies hold page text, so a browser must never take one for a document of this site.
	w.Header().Set("Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'; sandbox")
	w.Header().Set("X-Content-Type-Options", "nosniff")

	path := r.URL.Path
	var err error
	if route, ok := s.routes[path]; !ok {
		path, err = "other", refusal(http.StatusNotFound, "there is no such path; see openapi.json")
	} else if !slices.Contains(strings.Split(route.methods, ", "), r.Method) {
		w.Header().Set("Allow", route.methods)
		err = refusal(http.StatusMethodNotAllowed, "this path takes "+route.methods)
	} else {
		err = route.handle(recorder, r.WithContext(ctx))
	}
	if err != nil {
		writeProblem(recorder, err)
	}

	elapsed := time.Since(started)
	if s.metrics.observe(path, recorder.status, elapsed); s.Log != nil {
		s.Log.LogAttrs(ctx, slog.LevelInfo, "request", slog.String("method", r.Method[:min(len(r.Method), 16)]), slog.String("path", path),
			slog.Int("status", recorder.status), slog.Int64("received", r.ContentLength), slog.Int("sent", recorder.sent), slog.Float64("seconds", elapsed.Seconds()))
	}
}

// A recorder notes what was replied.
type recorder struct {
	http.ResponseWriter
	status, sent int
}

func (r *recorder) WriteHeader(status int) {
	r.status = status
	r.ResponseWriter.WriteHeader(status)
}

func (r *recorder) Write(p []byte) (int, error) {
	r.sent += len(p)
	return r.ResponseWriter.Write(p)
}

func fixed(contentType string, content []byte) func(http.ResponseWriter, *http.Request) error {
	return func(w http.ResponseWriter, _ *http.Request) error {
		send(w, contentType, content)
		return nil
	}
}

func send(w http.ResponseWriter, contentType string, content []byte) {
	w.Header().Set("Content-Type", contentType)
	w.Header().Set("Content-Length", strconv.Itoa(len(content)))
	_, _ = w.Write(content) // a client that has gone cannot be told
}
