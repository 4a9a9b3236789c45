package server

import (
	"cmp"
	"context"
	"errors"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"syscall"
	"time"

	"github.com/itemgraph/itemgraph/internal/input/body"
	"github.com/itemgraph/itemgraph/internal/input/fetch"
)

var errNotPublic = refusal(http.StatusForbidden, "the URL leads to an address that is not public")

// newFetcher returns a client that checks each address as it connects, which
// covers redirects and names that change their answer. It uses no proxy, which would connect unchecked.
func newFetcher(allowed func(netip.Addr) bool, userAgent string) *fetch.Client {
	dialer := &net.Dialer{Control: func(_, address string, _ syscall.RawConn) error {
		if target, err := netip.ParseAddrPort(address); err != nil || !allowed(target.Addr()) {
			return errNotPublic
		}
		return nil
	}}
	return &fetch.Client{UserAgent: userAgent, Transport: &http.Transport{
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

// fetch fills page from a URL, whose final form is the job's base unless it has one.
func (s *service) fetch(ctx context.Context, address string, page *upload, j *job) error {
	switch {
	case !s.AllowFetch:
		return refusal(http.StatusForbidden, "fetching is off; start the service with --allow-fetch, or POST the page")
	case !fetch.IsHTTP(address):
		return refusal(http.StatusBadRequest, "url: only http and https can be fetched")
	}
	response, err := s.client.Page(ctx, address)
	if _, unresolved := errors.AsType[*net.DNSError](err); unresolved && ctx.Err() == nil {
		return refusal(http.StatusBadGateway, "the URL's host was not found") // the error names our resolver
	} else if _, unreached := errors.AsType[*net.OpError](err); unreached && !errors.Is(err, errNotPublic) && ctx.Err() == nil {
		return refusal(http.StatusBadGateway, "the URL's host could not be reached") // and this one our address
	} else if err != nil {
		return problemOf(err, http.StatusBadGateway)
	}
	defer response.Body.Close()
	final, _, err := body.CheckResponse(response, s.Limits)
	if err != nil {
		return problemOf(err, http.StatusBadGateway)
	}
	j.Base, page.header, page.fetched = cmp.Or(j.Base, final), response.Header, true
	return s.receive(page, response.Body, response.ContentLength, http.StatusBadGateway)
}
