package server

import (
	"bytes"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/VictoriaMetrics/metrics"
)

// The names of the service's metrics.
const (
	requestsMetric = "itemgraph_requests_total"
	durationMetric = "itemgraph_request_duration_seconds"
	receivedMetric = "itemgraph_received_bytes_total"
	busyMetric     = "itemgraph_workers_busy"
	freeMetric     = "itemgraph_memory_free_bytes"
)

// meters are the service's Prometheus metrics. Each handler has its own.
type meters struct {
	set      *metrics.Set
	received *metrics.Counter
	help     *strings.Replacer // fills in the HELP lines, which the library leaves empty
}

func newMeters(s *service) *meters {
	metrics.ExposeMetadata(true) // the TYPE lines; the library has no switch for one set
	var help []string
	for name, text := range map[string]string{
		requestsMetric: "Requests that have ended, by path and status.",
		durationMetric: "Time from the start of a request to the end of its reply.",
		receivedMetric: "Bytes of pages that were uploaded or fetched, before decompression.",
		busyMetric:     "Workers that have a page.",
		freeMetric:     "Bytes that are left of the budget for bodies and replies.",
	} {
		help = append(help, "# HELP "+name+"\n", "# HELP "+name+" "+text+"\n")
	}
	set := metrics.NewSet()
	set.NewGauge(busyMetric, func() float64 { return float64(len(s.slots)) })
	set.NewGauge(freeMetric, func() float64 { return float64(s.memory.free.Load()) })
	return &meters{set: set, received: set.NewCounter(receivedMetric), help: strings.NewReplacer(help...)}
}

// observe takes the path of a route, so the number of series is bounded.
func (m *meters) observe(path string, status int, elapsed time.Duration) {
	m.set.GetOrCreateCounter(fmt.Sprintf(`%s{path=%q,status="%d"}`, requestsMetric, path, status)).Inc()
	series := fmt.Sprintf(`%s{path=%q}`, durationMetric, path)
	m.set.GetOrCreatePrometheusHistogramExt(series, durationBuckets).Update(elapsed.Seconds())
}

var durationBuckets = []float64{0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.25, 1, 2.5, 10}

func (m *meters) serve(w http.ResponseWriter, _ *http.Request) error {
	var text bytes.Buffer
	m.set.WritePrometheus(&text)
	metrics.WriteProcessMetrics(&text)
	send(w, "text/plain; version=0.0.4; charset=utf-8", []byte(m.help.Replace(text.String())))
	return nil
}
