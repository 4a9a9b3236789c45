package weburl

import (
	"net/netip"
	"strings"
	"unicode/utf8"
)

const (
	unchanged = 1 << iota // the URL parser keeps it in a path, a query and a fragment
	inHost                // RFC 3987 allows it in a host name
	inUser                // and in user information
	inTail                // and in a path, a query and a fragment
)

var chars = func() (table [256]uint8) {
	add := func(class uint8, members string) {
		for _, c := range []byte(members) {
			table[c] |= class
		}
	}
	add(unchanged|inHost|inUser|inTail, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._~!$&()*+,;=")
	add(inHost|inUser|inTail, "'")
	add(unchanged|inUser|inTail, ":")
	add(unchanged|inTail, "@")
	add(inTail, "/?")
	return table
}()

// IsIRI reports whether s is an absolute IRI that is valid under RFC 3987.
func IsIRI(s string) bool { return IsAbsolute(s) && ToIRI(s) == s }

// ToIRI percent-encodes whatever keeps s, which starts with a scheme, from being valid under RFC 3987.
func ToIRI(s string) string {
	e := escaper{s: s, at: schemeLength(s)}
	if strings.HasPrefix(s[e.at:], "//") {
		e.at += len("//")
		e.authority()
	}
	if hash := strings.IndexByte(s[e.at:], '#'); hash >= 0 {
		e.escapeTo(e.at+hash, inTail)
		e.at++
	}
	e.escapeTo(len(s), inTail)
	if e.out == nil {
		return s
	}
	return string(append(e.out, s[e.copied:]...))
}

// An escaper copies nothing until it has to change something.
type escaper struct {
	s          string
	at, copied int
	out        []byte
}

func (e *escaper) authority() {
	end := e.at
	userEnd := -1
	for ; end < len(e.s) && e.s[end] != '/' && e.s[end] != '?' && e.s[end] != '#'; end++ {
		if e.s[end] == '@' {
			userEnd = end
		}
	}
	if userEnd >= 0 {
		e.escapeTo(userEnd, inUser)
		e.at++
	}
	host := e.s[e.at:end]
	port := len(host)
	for port > 0 && host[port-1]-'0' < 10 {
		port--
	}
	if port > 0 && host[port-1] == ':' {
		host = host[:port-1]
	}
	if !isIPv6Literal(host) {
		e.escapeTo(e.at+len(host), inHost)
	}
	e.at = end
}

func isIPv6Literal(host string) bool {
	if len(host) < 2 || host[0] != '[' || host[len(host)-1] != ']' {
		return false
	}
	address, err := netip.ParseAddr(host[1 : len(host)-1])
	return err == nil && address.Is6() && address.Zone() == ""
}

func (e *escaper) escapeTo(end int, allowed uint8) {
	s := e.s[:end]
	for at := e.at; at < len(s); at++ {
		c := s[at]
		if chars[c]&allowed != 0 || isEscape(s[at:]) {
			continue
		}
		if r, width := utf8.DecodeRuneInString(s[at:]); isUCSChar(r) {
			at += width - 1
			continue
		}
		e.out = appendEscape(append(e.out, s[e.copied:at]...), c)
		e.copied = at + 1
	}
	e.at = end
}

// isUCSChar reports whether an IRI may hold a non-ASCII character anywhere.
func isUCSChar(r rune) bool {
	return r >= 0xA0 && r <= 0xD7FF || r >= 0xF900 && r <= 0xFDCF || r >= 0xFDF0 && r <= 0xFFEF ||
		r >= 0x10000 && r <= 0xEFFFD && r&0xFFFE != 0xFFFE && (r < 0xE0000 || r >= 0xE1000)
}

func isEscape(s string) bool { return len(s) > 2 && s[0] == '%' && isHex(s[1]) && isHex(s[2]) }

func isHex(c byte) bool { return c-'0' < 10 || c|0x20-'a' < 6 }

func appendEscape(dst []byte, c byte) []byte {
	const digits = "0123456789ABCDEF"
	return append(dst, '%', digits[c>>4], digits[c&15])
}

// EscapePath percent-encodes what would keep a file's path from being a URL's path.
func EscapePath(path string) string {
	var out []byte
	for _, c := range []byte(path) {
		if chars[c]&inTail != 0 && c != '?' {
			out = append(out, c)
		} else {
			out = appendEscape(out, c)
		}
	}
	return string(out)
}
