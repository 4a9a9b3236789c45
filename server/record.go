package server

import (
	"log/slog"
	"net/http"
	"time"
)

// A recorder notes what was replied.
type recorder struct {
	http.ResponseWriter
	status int // 0 until the header is written
	sent   int
}

func (r *recorder) WriteHeader(status int) {
	r.status = status
	r.ResponseWriter.WriteHeader(status)
}

func (r *recorder) Write(p []byte) (int, error) {
	r.sent += len(p)
	return r.ResponseWriter.Write(p)
}

// record counts and logs a request that has ended.
func (s *service) record(r *http.Request, reply *recorder, elapsed time.Duration) {
	route := routeOf(r)
	s.metrics.observe(route, reply.status, elapsed)
	if s.Log == nil {
		return
	}
	const longestMethod = 16
	s.Log.LogAttrs(r.Context(), slog.LevelInfo, "request",
		slog.String("method", r.Method[:min(len(r.Method), longestMethod)]),
		slog.String("path", route),
		slog.Int("status", reply.status),
		slog.Int64("received", r.ContentLength),
		slog.Int("sent", reply.sent),
		slog.Float64("seconds", elapsed.Seconds()),
	)
}
