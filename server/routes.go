package server

import (
	"net/http"
	"path"
	"strconv"
	"strings"

	"github.com/itemgraph/itemgraph/internal/options"
)

// A handler returns an error only before it has written anything.
type handler func(http.ResponseWriter, *http.Request) error

// The methods of a route. A pattern for GET also takes HEAD.
const (
	readMethods = "GET, HEAD"
	pageMethods = "GET, HEAD, POST"
)

var errNoSuchPath = refusal(http.StatusNotFound, "there is no such path; see openapi.json")

func (s *service) addRoutes() {
	s.route(pageMethods, "/extract", s.pageHandler(options.ExtractCommand, planExtraction))
	s.route(pageMethods, "/lint", s.pageHandler(options.LintCommand, planLint))
	s.route(readMethods, "/healthz", fixed(withCharset("text/plain"), []byte("ok\n")))
	s.route(readMethods, "/metrics", s.metrics.serve)
	s.route(readMethods, "/openapi.json", fixed("application/json", openAPI()))
	s.addPlayground()
	s.mux.Handle("/", handler(func(http.ResponseWriter, *http.Request) error { return errNoSuchPath }))
}

// route adds a path. Its other methods get a problem, where the mux's own refusal would be plain text.
func (s *service) route(methods, pattern string, handle handler) {
	for method := range strings.SplitSeq(methods, ", ") {
		s.mux.Handle(method+" "+pattern, handle)
	}
	s.mux.Handle(pattern, handler(func(w http.ResponseWriter, _ *http.Request) error {
		w.Header().Set("Allow", methods)
		return refusal(http.StatusMethodNotAllowed, "this path takes "+methods)
	}))
}

func (h handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if err := h(w, r); err != nil {
		writeProblem(w, err)
	}
}

// dispatch gives a request to its route. The mux would redirect a path such as //extract to an
// absolute one, which is wrong where the service is mounted under a prefix, so that is no path here.
func (s *service) dispatch(w http.ResponseWriter, r *http.Request) {
	if r.URL.Path != path.Clean("/"+r.URL.Path) {
		writeProblem(w, errNoSuchPath)
		return
	}
	s.mux.ServeHTTP(w, r)
}

// routeOf returns the path of the route that took a request, or "other". It never has a client's own text.
func routeOf(r *http.Request) string {
	start := strings.IndexByte(r.Pattern, '/')
	if start < 0 || r.Pattern == "/" {
		return "other"
	}
	return strings.TrimSuffix(r.Pattern[start:], "{$}")
}

func fixed(contentType string, content []byte) handler {
	return func(w http.ResponseWriter, _ *http.Request) error {
		send(w, contentType, content)
		return nil
	}
}

func send(w http.ResponseWriter, contentType string, content []byte) {
	sendStatus(w, http.StatusOK, contentType, content)
}

func sendStatus(w http.ResponseWriter, status int, contentType string, content []byte) {
	w.Header().Set("Content-Type", contentType)
	w.Header().Set("Content-Length", strconv.Itoa(len(content)))
	w.WriteHeader(status)
	_, _ = w.Write(content) // a client that has gone cannot be told
}
