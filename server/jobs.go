package server

import (
	"errors"
	"net/http"
	"net/url"

	"github.com/itemgraph/itemgraph/format"
	"github.com/itemgraph/itemgraph/internal/options"
	"github.com/itemgraph/itemgraph/internal/run/job"
	"github.com/itemgraph/itemgraph/lint"
)

// A planner turns a request's options into a job. Its errors are the client's.
type planner func(r *http.Request, v *options.Values) (*job.Job, error)

// maxMessages bounds what a client can ask of lint, since a report is held whole.
const maxMessages = 5000

// values returns a client's options, together with those that only the service's owner sets.
func (s *service) values(table options.Table, query url.Values) (*options.Values, error) {
	if query.Has("registry") {
		return nil, errors.New("registry: the service reads no files for a client; start it with --registry")
	}
	v, err := table.FromQuery(query)
	if err != nil {
		return nil, err
	}
	v.Limits = s.Limits
	v.Extraction.Registry.Parsed = s.Registry
	v.Lint.MaxMessages = min(v.Lint.MaxMessages, maxMessages)
	return v, nil
}

func planExtraction(r *http.Request, v *options.Values) (*job.Job, error) {
	if asked := &v.Extraction; asked.Format == "" {
		name, err := negotiate(r, extractionOffers(*asked), asked.DefaultFormat(false).Name)
		if err != nil {
			return nil, err
		}
		asked.Format = name
	}
	return job.Extraction(v)
}

// extractionOffers returns the formats that can write what is asked for.
func extractionOffers(asked options.Extraction) (offers []offer) {
	for _, f := range format.All() {
		asked.Format = f.Name
		if _, err := asked.ChooseFormat(false); err == nil {
			offers = append(offers, offer{f.Name, f.MediaType})
		}
	}
	return offers
}

func planLint(r *http.Request, v *options.Values) (*job.Job, error) {
	if v.Lint.Format == "" {
		name, err := negotiate(r, lintOffers(), job.LintFormat)
		if err != nil {
			return nil, err
		}
		v.Lint.Format = name
	}
	return job.Lint(v)
}

func lintOffers() (offers []offer) {
	for _, f := range lint.Formats() {
		// Some clients put HTML first in every request, and a reply here may have no styles. It is given only by name.
		if f.Name != "html" {
			offers = append(offers, offer{f.Name, f.MediaType})
		}
	}
	return offers
}
