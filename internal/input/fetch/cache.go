package fetch

import (
	"context"
	"net/http"
	"net/url"
	"time"
)

// A Cache keeps the replies to the requests that are [Request.Cacheable].
type Cache interface {
	// Resume returns a reply that needs no request, or nil.
	Resume(*http.Request) *http.Response
	// Ask sends a request. If the server says that nothing has changed, it returns the reply that it has.
	Ask(*http.Request, Sender) (*http.Response, error)
	// Finish says that the run has come to its end.
	Finish()
}

// A Sender makes one attempt at a request.
type Sender func(*http.Request) (*http.Response, error)

// AnsweredHeader is added to each reply. The server's own Date may be wrong, or that of a copy in a proxy.
const AnsweredHeader = "Itemgraph-Answered"

// Answered returns when the server last answered for the reply with this header, by this machine's clock.
func Answered(header http.Header) time.Time {
	answered, _ := time.Parse(time.RFC3339Nano, header.Get(AnsweredHeader)) // every reply has it
	return answered
}

func (f *fetch) usesCache(request *http.Request) bool {
	return f.client.Cache != nil && f.Cacheable && isWeb(request.URL) && request.Header.Get("Range") == ""
}

// resume returns the cache's reply if that needs no request, and so no turn at the host. Otherwise it returns nil.
func (f *fetch) resume(ctx context.Context, address *url.URL) (*http.Response, error) {
	if f.client.Cache == nil {
		return nil, nil
	}
	request := f.httpRequest(ctx, address)
	if !f.usesCache(request) {
		return nil, nil
	}
	response := f.client.Cache.Resume(request)
	if response == nil || f.read == nil {
		return response, nil
	}
	return response, f.read(response)
}

// exchange sends a request, through the cache if there is one. The watch times the body as it arrives.
func (f *fetch) exchange(request *http.Request, watch *watch) (*http.Response, error) {
	send := func(request *http.Request) (*http.Response, error) {
		response, err := f.client.send(request)
		if err != nil {
			return nil, err
		}
		response.Header.Set(AnsweredHeader, time.Now().Format(time.RFC3339Nano))
		response.Body = watch.receive(response.Body)
		f.jar.SetCookies(request.URL, response.Cookies())
		return response, nil
	}
	if f.usesCache(request) {
		return f.client.Cache.Ask(request, send)
	}
	return send(request)
}
