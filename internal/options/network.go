package options

import (
	"errors"
	"net/http"
	"strings"
	"time"

	"golang.org/x/net/http/httpguts"
)

// Network says how to fetch inputs.
type Network struct {
	Header    http.Header
	UserAgent string
	Timeout   time.Duration
	Retries   int
	PerHost   int // 0 for no limit
	Delay     time.Duration
	HasDelay  bool // it was given, if only as 0

	IgnoreRobots bool
	Cache        string // a folder, or ""
}

func networkRows() []Option {
	const section = "Network"
	return []Option{{
		Name: "header", Short: "H", Placeholder: "'NAME: VALUE'", Section: section,
		Help:     "A header for the hosts that you name, and no others. Repeat for more.",
		Value:    Value{Kind: Repeated, Set: addHeader},
		Commands: reading,
	}, {
		Name: "user-agent", Placeholder: "TEXT", Section: section,
		Help:     "The User-Agent header; itemgraph/VERSION by default.",
		Value:    textValue(func(v *Values) *string { return &v.Network.UserAgent }),
		Commands: reading,
	}, {
		Name: "timeout", Default: "30s", Section: section,
		Help:     "Time for one attempt at a page; for an archive, the longest silence.",
		Value:    durationValue(func(v *Values) *time.Duration { return &v.Network.Timeout }),
		Commands: reading,
	}, {
		Name: "retries", Default: "3", Section: section,
		Help:     "Further attempts after a lost connection, a time-out, a 429 or a 5xx.",
		Value:    countValue(func(v *Values) *int { return &v.Network.Retries }),
		Commands: reading,
	}, {
		Name: "per-host", Default: "2", Section: section,
		Help:     "Requests at once to one host, or 0 for no limit.",
		Value:    countValue(func(v *Values) *int { return &v.Network.PerHost }),
		Commands: ExtractCommand | LintCommand,
	}, {
		Name: "per-host", Placeholder: "N", Section: section,
		Help:     "Downloads at once from one host; as many as --jobs by default.",
		Value:    countValue(func(v *Values) *int { return &v.Network.PerHost }),
		Commands: BatchCommand,
	}, {
		Name: "delay", Placeholder: "TIME", Section: section,
		Help: "The least time from one request to a host to the next, such as 500ms. Overrides Crawl-delay.",
		Value: durationValue(func(v *Values) *time.Duration { return &v.Network.Delay }).
			notedIn(func(v *Values) *bool { return &v.Network.HasDelay }),
		Commands: reading,
	}, {
		Name: "cache", Placeholder: "DIR", Section: section,
		Help:     "Keep fetched pages in this folder, to resume a run and to download only what has changed.",
		Value:    pathValue(func(v *Values) *string { return &v.Network.Cache }),
		Commands: ExtractCommand | LintCommand,
	}, {
		Name: "ignore-robots", Section: section,
		Help:     "Fetch a site's pages whatever robots.txt says, as for a test site of your own.",
		Value:    switchValue(func(v *Values) *bool { return &v.Network.IgnoreRobots }),
		Commands: ExtractCommand | LintCommand,
	}}
}

func addHeader(v *Values, line string) error {
	name, value, ok := strings.Cut(line, ":")
	name = strings.TrimSpace(name)
	value = strings.TrimSpace(value)
	if !ok || !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(value) {
		return errors.New("a header has the form 'Name: value'") // the line may be a secret, so it is not repeated
	}
	if v.Network.Header == nil {
		v.Network.Header = http.Header{}
	}
	v.Network.Header.Add(name, value)
	return nil
}
