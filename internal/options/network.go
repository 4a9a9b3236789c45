package options

import (
	"errors"
	"net/http"
	"strings"
	"time"
)

// Network says how to fetch inputs.
type Network struct {
	Header    http.Header
	UserAgent string
	Timeout   time.Duration
	Retries   int
}

func networkRows() []Option {
	const section = "Network"
	return []Option{{
		Name: "header", Short: "H", Placeholder: "'NAME: VALUE'", Section: section,
		Help:     "A header to send to each input's own host. Repeat for more.",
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
		Help:     "Further attempts after a lost connection, a 429 or a 5xx.",
		Value:    countValue(func(v *Values) *int { return &v.Network.Retries }),
		Commands: reading,
	}}
}

func addHeader(v *Values, line string) error {
	name, value, ok := strings.Cut(line, ":")
	if !ok {
		return errors.New("a header has the form 'Name: value'") // the line may be a secret, so it is not repeated
	}
	if v.Network.Header == nil {
		v.Network.Header = http.Header{}
	}
	v.Network.Header.Add(strings.TrimSpace(name), strings.TrimSpace(value))
	return nil
}
