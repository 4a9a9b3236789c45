package list

import (
	"net/netip"
	"net/url"
	"os"
	"slices"
	"strings"

	"golang.org/x/net/publicsuffix"

	"github.com/itemgraph/itemgraph/internal/input/sniff"
)

// StartsWithHost reports whether a text reads as a URL without its scheme, as "shop.example/lamp" does.
func StartsWithHost(text string) bool { return schemeFor(text) != "" }

// schemeFor returns the scheme that a browser would put before a text, or "" if the text starts with no host.
func schemeFor(text string) string {
	authority := text[:strings.IndexAny(text+"/", "/?#")]
	if !strings.ContainsAny(authority, ".:") || strings.ContainsAny(authority, `@\ `) {
		return ""
	}
	host := strings.ToLower((&url.URL{Host: authority}).Hostname())
	if _, err := netip.ParseAddr(host); err == nil || host == "localhost" {
		return "http://"
	}
	dot := strings.LastIndexByte(host, '.')
	if dot <= 0 || host[0] == '.' {
		return ""
	}
	top := host[dot+1:]
	_, isListed := publicsuffix.PublicSuffix(top)
	if isListed || slices.Contains([]string{"example", "test"}, top) {
		return "https://"
	}
	return ""
}

// lacksScheme reports whether a line that may be a path is rather a page's URL. A mirror has folders that are named
// after hosts, so there must be no such folder. An archive is never downloaded on a guess.
func lacksScheme(line string) bool {
	host, _, hasPath := strings.Cut(line, "/")
	mayBeFileName := !hasPath && !strings.HasPrefix(line, "www.") // as "notes.md" is
	if mayBeFileName || !StartsWithHost(line) {
		return false
	}
	if format := sniff.ByName(line); format != sniff.Unknown && format != sniff.Page {
		return false
	}
	_, err := os.Lstat(host)
	return err != nil
}
