package scan

import (
	"cmp"
	"net/http"
	"os"
	"runtime"
	"time"

	"github.com/itemgraph/itemgraph"
	"github.com/itemgraph/itemgraph/internal/input"
	"github.com/itemgraph/itemgraph/internal/input/fetch"
	"github.com/itemgraph/itemgraph/internal/input/gate"
)

// Options adjust a scan. The zero value reads microdata on every core.
type Options struct {
	// Reading says how to read each page. Its Address is that of a page that is an input, or of the root of a folder,
	// a zip file or a tar file. Its Name, XHTML and Truncated are ignored, since the inputs say those.
	Reading itemgraph.Options
	// Each has [Rows] give a row for every thing of the kind, as on a listing or for a product's variants.
	Each bool
	// Workers is how many pages are read at once. Zero means [runtime.GOMAXPROCS].
	Workers int
	// Skipped, if set, hears of each thing that gave no result and is no error, such as an image in a folder.
	// The reason is a plural noun, to count by: "files that are not HTML". It is called from the loop's goroutine.
	Skipped func(name, reason string)

	// Header is sent with each request for a URL, but not to another host that it redirects to.
	Header http.Header
	// Timeout bounds one attempt at a URL's page, and the longest silence in a download. Zero means 30 seconds.
	Timeout time.Duration
	// Transport makes the requests. If it is nil, the proxy variables apply.
	Transport http.RoundTripper
}

// The command's defaults.
const (
	defaultTimeout = 30 * time.Second
	retries        = 3
	perHost        = 2
)

func (o *Options) workers() int {
	if o.Workers <= 0 {
		return runtime.GOMAXPROCS(0)
	}
	return o.Workers
}

func (o *Options) source() input.Options {
	return input.Options{
		Base:     fetch.Redact(o.Reading.Address),
		Encoding: o.Reading.Encoding,
		Limits:   o.Reading.Limits,
		Workers:  o.workers(),
		Stdin:    os.Stdin,
		Client: &fetch.Client{
			Timeout:   cmp.Or(o.Timeout, defaultTimeout),
			Retries:   retries,
			UserAgent: "itemgraph",
			Header:    o.Header,
			Gate:      &gate.Gate{PerHost: perHost},
			Transport: o.Transport,
		},
	}
}
