package weburl

import (
	"math"
	"net/netip"
	"strings"
)

// An Outcome says what [Base.AppendSimple] made of a URL.
type Outcome uint8

// The outcomes, from the worst to the best.
const (
	NeedsParser Outcome = iota // it is none of the common kinds
	Resolved                   // but it has characters that [ToIRI] must encode
	ResolvedIRI                // and it is also a valid IRI
)

// AppendSimple resolves the common URLs, which need only joining to the base, the removal of dot segments and
// percent-encoding, in a hundredth of the parser's time. FuzzResolve holds it to the parser's answers.
func (b *Base) AppendSimple(dst []byte, ref string) ([]byte, Outcome) {
	ref = Trim(ref)
	start := len(dst)
	if slashes := httpPrefix(ref); slashes > 0 {
		return appendFromHost(append(dst, ref[:slashes]...), ref[slashes:], slashes == len("https://"))
	}
	switch {
	case IsAbsolute(ref):
		return appendOpaque(dst, ref)
	case b.origin == 0:
		return dst, NeedsParser
	case strings.HasPrefix(ref, "//"):
		dst = append(dst, b.href[:b.scheme+len("//")]...)
		return appendFromHost(dst, ref[len("//"):], b.scheme == len("https:"))
	case ref == "" || ref[0] == '#':
		return appendQueryAndFragment(append(dst, b.href...), ref, ResolvedIRI)
	case ref[0] == '?':
		return appendQueryAndFragment(append(dst, b.href[:b.path]...), ref, ResolvedIRI)
	case ref[0] == '/':
		return appendFromPath(append(dst, b.href[:b.origin+1]...), start+b.origin, ref[1:])
	}
	return appendFromPath(append(dst, b.href[:b.folder]...), start+b.origin, ref)
}

// appendOpaque takes a URL such as data:, mailto: or javascript: in which the parser would change nothing.
func appendOpaque(dst []byte, ref string) ([]byte, Outcome) {
	scheme, rest, _ := strings.Cut(ref, ":")
	switch scheme {
	case "data", "mailto", "tel", "javascript", "urn":
	default:
		return dst, NeedsParser
	}
	if strings.HasPrefix(rest, "/") {
		return dst, NeedsParser
	}
	for i := range len(rest) {
		if c := rest[i]; chars[c]&unchanged == 0 && c != '/' && c != '\'' && !isEscape(rest[i:]) {
			return dst, NeedsParser
		}
	}
	return append(dst, ref...), ResolvedIRI
}

// appendFromHost appends what follows "//".
func appendFromHost(dst []byte, ref string, secure bool) ([]byte, Outcome) {
	end := simpleHostLength(ref)
	if end == 0 {
		return dst, NeedsParser
	}
	end += portLength(ref[end:], secure)
	dst = append(dst, ref[:end]...)
	rest := ref[end:]
	if rest != "" && rest[0] != '/' && rest[0] != '?' && rest[0] != '#' {
		return dst, NeedsParser
	}
	return appendFromPath(append(dst, '/'), len(dst), strings.TrimPrefix(rest, "/"))
}

// simpleHostLength measures a leading lower-case domain that IDNA leaves alone, or an IPv4
// address in its standard spelling. It gives 0 for any other host.
func simpleHostLength(s string) int {
	end := 0
	label := 0
	for ; end < len(s); end++ {
		if c := s[end]; c == '.' && end > label {
			label = end + 1
		} else if c == '-' && s[label:end] == "xn-" {
			return 0
		} else if c-'a' >= 26 && c-'0' >= 10 && c != '-' {
			break
		}
	}
	// A last label that starts with a letter is no number, so the host is no IPv4 address.
	if label < end && s[label]-'a' < 26 || isIPv4(s[:end]) {
		return end
	}
	return 0
}

func isIPv4(host string) bool {
	address, err := netip.ParseAddr(host)
	return err == nil && address.Is4()
}

// portLength measures a leading colon and port that the parser would keep as they are.
func portLength(s string, secure bool) int {
	if len(s) < 2 || s[0] != ':' || s[1] == '0' {
		return 0
	}
	end := 1
	port := 0
	for ; end < len(s) && s[end]-'0' < 10 && port <= math.MaxUint16; end++ {
		port = 10*port + int(s[end]-'0')
	}
	isDefault := secure && port == 443 || !secure && port == 80
	if port == 0 || port > math.MaxUint16 || isDefault {
		return 0
	}
	return end
}
