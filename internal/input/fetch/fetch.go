package fetch

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"

	"golang.org/x/net/publicsuffix"

	"github.com/itemgraph/itemgraph/internal/input/gate"
)

const maxRedirects = 10

// ErrRedirects is the error of a fetch that is redirected without end.
var ErrRedirects = fmt.Errorf("more than %d redirects", maxRedirects)

// A fetch follows one request through its redirects.
type fetch struct {
	Request
	client *Client
	gate   *gate.Gate
	read   func(*http.Response) error // nil if the caller takes the body
	jar    *cookiejar.Jar
	named  *url.URL // what the user's headers and password are for
}

func (c *Client) newFetch(request Request, read func(*http.Response) error) *fetch {
	jar, _ := cookiejar.New(&cookiejar.Options{PublicSuffixList: publicsuffix.List}) // it never fails
	return &fetch{Request: request, client: c, gate: cmp.Or(c.Gate, new(gate.Gate)), read: read, jar: jar}
}

func (f *fetch) run(ctx context.Context) (*http.Response, error) {
	address, err := f.parseNamed(f.URL)
	if err != nil {
		return nil, err
	}
	f.named, err = f.parseNamed(cmp.Or(f.client.NamedBy, f.URL))
	if err != nil {
		return nil, err
	}
	for range maxRedirects + 1 {
		if address.Host == "" {
			return nil, errors.New("the URL has no host")
		}
		if f.client.Allow != nil {
			if err := f.client.Allow(ctx, address); err != nil {
				return nil, err
			}
		}
		response, err := f.hop(ctx, address)
		if err != nil {
			return nil, err
		}
		if !f.redirects(response) {
			return response, f.readFailure(response)
		}
		address, err = parse(address, response.Header.Get("Location"))
		if err != nil {
			return nil, fmt.Errorf("a redirect leads to no URL: %w", err)
		}
		if !isWeb(address) {
			return nil, fmt.Errorf("a redirect leads to a URL of the scheme %.20q", address.Scheme)
		}
	}
	return nil, ErrRedirects
}

func (f *fetch) parseNamed(input string) (*url.URL, error) {
	if IsS3(input) {
		return s3Address(input), nil
	}
	return parse(nil, input)
}

func isWeb(address *url.URL) bool { return address.Scheme == "http" || address.Scheme == "https" }

func succeeded(response *http.Response) bool { return response.StatusCode/100 == 2 }

func (f *fetch) redirects(response *http.Response) bool {
	switch response.StatusCode {
	case http.StatusMovedPermanently, http.StatusFound, http.StatusSeeOther,
		http.StatusTemporaryRedirect, http.StatusPermanentRedirect:
		return isWeb(response.Request.URL) && response.Header.Get("Location") != ""
	}
	return false
}

// readFailure passes the last reply to the read function if it is not a success. A success was read in its attempt.
func (f *fetch) readFailure(response *http.Response) error {
	if f.read == nil || succeeded(response) {
		return nil
	}
	return f.read(response)
}

// hop requests one URL until it has a reply that another attempt would not change, or has no attempts left.
func (f *fetch) hop(ctx context.Context, address *url.URL) (*http.Response, error) {
	response, err := f.resume(ctx, address)
	if response != nil {
		return response, err
	}
	attempt := func() (err error) {
		response, err = f.attempt(ctx, address)
		return err
	}
	if f.read != nil {
		err = f.gate.Do(ctx, HostOf(address), f.client.Retries, attempt)
	} else {
		var leave func()
		leave, err = f.gate.Hold(ctx, HostOf(address), f.client.Retries, attempt)
		if err == nil && succeeded(response) {
			response.Body = heldBody{response.Body, leave}
		} else if err == nil {
			leave()
		}
	}
	failure, exhausted := errors.AsType[*gate.Failure](err)
	switch {
	case exhausted && failure.Cause == gate.Lost:
		return nil, failure.Err
	case err != nil && !exhausted:
		return nil, err
	}
	return response, nil
}

// A heldBody keeps a turn at its host until it is closed.
type heldBody struct {
	io.ReadCloser
	leave func()
}

func (b heldBody) Close() error {
	defer b.leave()
	return b.ReadCloser.Close()
}

// attempt sends the request once. It leaves the body open only for a caller that takes it.
func (f *fetch) attempt(ctx context.Context, address *url.URL) (*http.Response, error) {
	watch := f.client.newWatch(ctx, f.read == nil)
	request := f.httpRequest(watch.ctx, address)
	response, err := f.exchange(request, watch)
	if err != nil {
		err = watch.explain(err)
		watch.stop()
		return nil, cmp.Or(watch.brokeOff(), lostUnlessFinal(err))
	}
	response.Request = request
	if !succeeded(response) {
		return response, f.retryable(response, keepStart(response))
	}
	if f.read == nil {
		return response, nil
	}
	defer response.Body.Close()
	err = f.read(response)
	switch {
	case err != nil && watch.broke != nil:
		return nil, watch.brokeOff()
	case errors.Is(err, io.ErrUnexpectedEOF): // a body of no stated length shows a cut only in its compression
		return nil, &gate.Failure{Cause: gate.Lost, Err: err}
	}
	return response, err
}

// keepStart replaces a body with its first bytes, which may explain an error, and so frees the connection.
func keepStart(response *http.Response) []byte {
	const enough = 16 << 10
	start, _ := io.ReadAll(io.LimitReader(response.Body, enough)) // the status stands without them
	response.Body.Close()
	response.Body = io.NopCloser(bytes.NewReader(start))
	return start
}

// httpRequest makes the request of one attempt. It has no Referer, which would give away the query of the hop before.
func (f *fetch) httpRequest(ctx context.Context, address *url.URL) *http.Request {
	header := http.Header{"User-Agent": {f.client.UserAgent}}
	maps.Copy(header, f.Header)
	trusted := isWeb(address) && sharesSecrets(f.named, address)
	for name, values := range f.client.Header {
		isNoSecret := name == "User-Agent" || strings.HasPrefix(name, "Accept")
		goesToAnyHost := isNoSecret && isWeb(address)
		if trusted || goesToAnyHost {
			header[name] = values
		}
	}
	request := &http.Request{
		Method: cmp.Or(f.Method, http.MethodGet),
		URL:    address,
		Header: header.Clone(),
		Host:   header.Get("Host"),
	}
	user := address.User
	if user == nil && trusted {
		user = f.named.User
	}
	if user != nil && header.Get("Authorization") == "" {
		password, _ := user.Password()
		request.SetBasicAuth(user.Username(), password)
	}
	for _, cookie := range f.jar.Cookies(address) {
		request.AddCookie(cookie)
	}
	return request.WithContext(ctx)
}
