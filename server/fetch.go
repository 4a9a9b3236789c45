package server

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"syscall"
	"time"

	"github.com/itemgraph/itemgraph/internal/input/fetch"
	"github.com/itemgraph/itemgraph/internal/input/unpack"
)

// A notPublicError is the dialer's refusal of an address.
type notPublicError struct{}

func (notPublicError) Error() string { return "the URL leads to an address that is not public" }

// Final tells the client not to try again.
func (notPublicError) Final() {}

// newFetcher returns a client that checks each address as it connects, which covers redirects and names that change
// their answer. It uses no proxy, which would connect unchecked. It has no gate and keeps no cookies, so nothing
// that one client of the service does affects another.
func newFetcher(allowed func(netip.Addr) bool, userAgent string) *fetch.Client {
	dialer := &net.Dialer{Control: func(_, address string, _ syscall.RawConn) error {
		if target, err := netip.ParseAddrPort(address); err != nil || !allowed(target.Addr()) {
			return notPublicError{}
		}
		return nil
	}}
	return &fetch.Client{UserAgent: userAgent, Retries: 1, Transport: &http.Transport{
		DialContext: dialer.DialContext, ForceAttemptHTTP2: true,
		MaxIdleConns: 64, IdleConnTimeout: time.Minute, MaxResponseHeaderBytes: 256 << 10,
	}}
}

// specialRanges are the unicast ranges that are not on the public internet, or
// that carry another address inside them. Loopback and private ones are found by other means.
//
// https://www.iana.org/assignments/iana-ipv4-special-registry
// https://www.iana.org/assignments/iana-ipv6-special-registry
var specialRanges = []netip.Prefix{
	netip.MustParsePrefix("0.0.0.0/8"),
	netip.MustParsePrefix("100.64.0.0/10"),
	netip.MustParsePrefix("168.63.129.16/32"), // Azure's platform services
	netip.MustParsePrefix("192.0.0.0/24"),
	netip.MustParsePrefix("192.0.2.0/24"),
	netip.MustParsePrefix("192.88.99.0/24"),
	netip.MustParsePrefix("198.18.0.0/15"),
	netip.MustParsePrefix("198.51.100.0/24"),
	netip.MustParsePrefix("203.0.113.0/24"),
	netip.MustParsePrefix("240.0.0.0/4"),
	netip.MustParsePrefix("2001::/23"),
	netip.MustParsePrefix("2001:db8::/32"),
	netip.MustParsePrefix("2002::/16"),
	netip.MustParsePrefix("3fff::/20"),
}

var globalIPv6 = netip.MustParsePrefix("2000::/3")

func isPublic(address netip.Addr) bool {
	address = address.Unmap()
	return address.IsGlobalUnicast() && !address.IsPrivate() && (address.Is4() || globalIPv6.Contains(address)) &&
		!slices.ContainsFunc(specialRanges, func(p netip.Prefix) bool { return p.Contains(address) })
}

// fetch fills page from a URL, whose final form is the page's base unless it has one.
func (s *service) fetch(ctx context.Context, address string, page *upload) error {
	switch {
	case !s.AllowFetch:
		return refusal(http.StatusForbidden, "fetching is off; start the service with --allow-fetch, or POST the page")
	case !fetch.IsHTTP(address):
		return refusal(http.StatusBadRequest, "url: only http and https can be fetched")
	}
	err := s.client.ReadPage(ctx, fetch.Request{URL: address}, func(response *http.Response) error {
		source, err := unpack.CheckResponse(response, s.Limits)
		if err != nil {
			return err
		}
		page.release() // of an attempt that was cut
		page.source = source
		page.fetched = time.Now().UTC().Format(time.RFC3339)
		return s.receive(page, response.Body, response.ContentLength, http.StatusBadGateway)
	})
	if err != nil {
		return fetchProblem(err)
	}
	return nil
}

// fetchProblem words a failed fetch. The network's own errors would name our resolver and our address.
func fetchProblem(err error) *problem {
	if refused, ok := errors.AsType[notPublicError](err); ok {
		return refusal(http.StatusForbidden, refused.Error())
	}
	if _, unresolved := errors.AsType[*net.DNSError](err); unresolved {
		return refusal(http.StatusBadGateway, "the URL's host was not found")
	}
	if _, unreached := errors.AsType[*net.OpError](err); unreached {
		return refusal(http.StatusBadGateway, "the URL's host could not be reached")
	}
	return problemOf(err, http.StatusBadGateway)
}
