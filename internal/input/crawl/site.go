package crawl

import (
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/publicsuffix"

	"github.com/itemgraph/itemgraph/internal/input/fetch"
)

// A Site is the hosts of one address, such as before and after its redirects.
type Site struct{ hosts, domains []string }

// With returns the site with the hosts of more URLs. What is not a URL adds none.
func (s Site) With(urls ...string) Site {
	for _, text := range urls {
		if address, err := fetch.Parse(text); err == nil && address.Host != "" {
			s.hosts = append(slices.Clip(s.hosts), bareHost(address))
			s.domains = append(slices.Clip(s.domains), domainOf(address))
		}
	}
	return s
}

// Has reports whether a URL is on one of the site's hosts, with or without "www.".
func (s Site) Has(address *url.URL) bool { return slices.Contains(s.hosts, bareHost(address)) }

// Owns reports whether a URL is under a domain that the site is under, as feeds.shop.example is under shop.example.
func (s Site) Owns(address *url.URL) bool {
	return s.Has(address) || slices.Contains(s.domains, domainOf(address))
}

func bareHost(address *url.URL) string { return strings.TrimPrefix(fetch.HostOf(address), "www.") }

// domainOf returns the name that a host's owner registered. An address in numbers, or a name such as localhost,
// has none and stands for itself, with its port.
func domainOf(address *url.URL) string {
	host := fetch.HostOf(address)
	if _, err := netip.ParseAddr(address.Hostname()); err == nil {
		return host
	}
	name, _, _ := strings.Cut(host, ":")
	domain, err := publicsuffix.EffectiveTLDPlusOne(name)
	if err != nil {
		return host
	}
	return domain
}
