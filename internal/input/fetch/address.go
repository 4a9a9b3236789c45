package fetch

import (
	"cmp"
	"errors"
	"net/url"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/idna"

	"github.com/itemgraph/itemgraph/internal/text/weburl"
)

// IsHTTP reports whether an input is an http or https URL.
func IsHTTP(input string) bool {
	scheme, _, found := strings.Cut(input, "://")
	return found && (strings.EqualFold(scheme, "http") || strings.EqualFold(scheme, "https"))
}

// Redact removes the user name and password from an input, for messages and results.
func Redact(input string) string { return weburl.Redact(input) }

// Host returns the name by which the gate knows the host of a URL, or "" if the input is not a URL.
func Host(input string) string {
	if !Is(input) {
		return ""
	}
	address, err := parse(nil, input)
	if err != nil {
		return ""
	}
	return HostOf(address)
}

// HostOf returns a URL's host in lower case, with its port unless that is the scheme's own.
func HostOf(address *url.URL) string {
	host := strings.ToLower(address.Host)
	switch address.Scheme {
	case "http":
		return strings.TrimSuffix(host, ":80")
	case "https":
		return strings.TrimSuffix(host, ":443")
	}
	return host
}

// sharesSecrets reports whether what the user meant for one URL may be sent to another.
// A bucket is not the host of the same name.
func sharesSecrets(named, other *url.URL) bool {
	isAsSecure := other.Scheme == named.Scheme || (named.Scheme == "http" && other.Scheme == "https")
	return HostOf(named) == HostOf(other) && isAsSecure
}

var errRawPassword = errors.New("the user name or password in the URL has a character that must be " +
	"percent-encoded: write # as %23, / as %2F and ? as %3F")

// Parse reads a URL as it will be requested.
func Parse(input string) (*url.URL, error) { return parse(nil, input) }

// parse reads a URL, against a base if there is one. Lists and redirects hold URLs as a browser takes them: with a
// bare percent sign in the path, or with spaces and letters beyond ASCII in the query.
func parse(base *url.URL, reference string) (*url.URL, error) {
	if weburl.HasRawPassword(reference) {
		return nil, errRawPassword
	}
	beforeQuery := reference[:strings.IndexAny(reference+"?", "?#")]
	address, err := url.Parse(escapeBarePercents(beforeQuery) + reference[len(beforeQuery):])
	if err != nil {
		return nil, withoutURL(err)
	}
	address.Host = asciiHost(address)
	address.RawQuery = escapeQuery(address.RawQuery)
	if base == nil && !strings.Contains(address.Path, "/.") {
		return address, nil
	}
	// The server would remove dot segments, so robots.txt must be asked about the path without them.
	address.RawPath = plainDots(address)
	address.Path, _ = url.PathUnescape(address.RawPath) // it was escaped just now
	return cmp.Or(base, address).ResolveReference(address), nil
}

// asciiHost spells a host in punycode if it needs that, so that it has only one spelling.
func asciiHost(address *url.URL) string {
	name := address.Hostname()
	if !strings.ContainsFunc(name, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return address.Host
	}
	ascii, err := idna.Lookup.ToASCII(name)
	if err != nil {
		return address.Host // the request fails, and says why
	}
	return strings.Replace(address.Host, name, ascii, 1)
}

// plainDots returns a URL's escaped path, with each segment of dots spelled as "." or "..".
func plainDots(address *url.URL) string {
	segments := strings.Split(address.EscapedPath(), "/")
	for i, segment := range segments {
		if plain, _ := url.PathUnescape(segment); plain == "." || plain == ".." {
			segments[i] = plain
		}
	}
	return strings.Join(segments, "/")
}

func escapeBarePercents(path string) string {
	if !strings.Contains(path, "%") {
		return path
	}
	parts := strings.Split(path, "%")
	for i, part := range parts[1:] {
		if _, err := url.PathUnescape("%" + part); err != nil {
			parts[i+1] = "25" + part
		}
	}
	return strings.Join(parts, "%")
}

func escapeQuery(query string) string {
	var escaped strings.Builder
	for i := range len(query) {
		if c := query[i]; c <= ' ' || c > '~' || c == '"' || c == '<' || c == '>' {
			escaped.WriteString(url.PathEscape(query[i : i+1]))
		} else {
			escaped.WriteByte(c)
		}
	}
	return escaped.String()
}

// withoutURL drops the address from an error. The caller names the input, without its password.
func withoutURL(err error) error {
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		return wrapped.Err
	}
	return err
}
