package server

import (
	"bytes"
	"fmt"
	"net/http"
	"time"

	"github.com/VictoriaMetrics/metrics"
)

// meters are the service's Prometheus metrics. Each handler has its own.
type meters struct {
	set      *metrics.Set
	received *metrics.Counter
}

func newMeters(s *service) *meters {
	set := metrics.NewSet()
	set.NewGauge("itemgraph_workers_busy", func() float64 { return float64(len(s.slots)) })
	set.NewGauge("itemgraph_memory_free_bytes", func() float64 { return float64(s.memory.free.Load()) })
	return &meters{set, set.NewCounter("itemgraph_received_bytes_total")}
}

// observe takes the path of a route, so the number of series is bounded.
func (m *meters) observe(path string, status int, elapsed time.Duration) {
	m.set.GetOrCreateCounter(fmt.Sprintf(`itemgraph_requests_total{path=%q,status="%d"}`, path, status)).Inc()
	m.set.GetOrCreatePrometheusHistogramExt(fmt.Sprintf(`itemgraph_request_duration_seconds{path=%q}`, path), durationBuckets).Update(elapsed.Seconds())
}

var durationBuckets = []float64{0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.25, 1, 2.5, 10}

func (m *meters) serve(w http.ResponseWriter, _ *http.Request) error {
	var text bytes.Buffer
	m.set.WritePrometheus(&text)
	metrics.WriteProcessMetrics(&text)
	send(w, "text/plain; version=0.0.4; charset=utf-8", text.Bytes())
	return nil
}
