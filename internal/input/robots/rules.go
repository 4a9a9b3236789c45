package robots

import (
	"net/url"
	"slices"
	"strconv"
	"strings"
)

// Rules are what one robots.txt says to one crawler. With none, everything is allowed.
type Rules []rule

type rule struct {
	allow    bool
	parts    []string // of the pattern, between its wildcards
	anchored bool     // it must match to the end
	length   int      // the longest rule that matches decides
}

func newRule(allow bool, pattern string) rule {
	r := rule{allow: allow}
	pattern, r.anchored = strings.CutSuffix(pattern, "$")
	for part := range strings.SplitSeq(pattern, "*") {
		part = Normalize(part)
		r.parts = append(r.parts, part)
		r.length += len(part) + 1
	}
	if r.anchored {
		r.length++
	}
	return r
}

// Allow reports whether a URL may be fetched.
func (rules Rules) Allow(address *url.URL) bool {
	target := Normalize(address.RequestURI())
	if target == "/robots.txt" {
		return true
	}
	if strings.Contains(address.Path, "..") && !rules.allow(asDecoded(address)) {
		return false
	}
	return rules.allow(target)
}

// asDecoded returns what a URL is to a server that decodes slashes before it removes dot segments, as nginx does.
func asDecoded(address *url.URL) string {
	decoded := &url.URL{Path: strings.ReplaceAll(address.Path, `\`, "/"), RawQuery: address.RawQuery}
	return Normalize(decoded.ResolveReference(decoded).RequestURI())
}

func (rules Rules) allow(target string) bool {
	spellings := spellingsOf(target)
	best := rule{allow: true}
	for _, r := range rules {
		winsTie := r.length == best.length && r.allow
		wouldWin := r.length > best.length || winsTie
		if wouldWin && slices.ContainsFunc(spellings, r.matches) {
			best = r
		}
	}
	return best.allow
}

// spellingsOf adds the other ways to write a URL inside a query, which the RFC's examples treat as the same.
func spellingsOf(target string) []string {
	path, query, found := strings.Cut(target, "?")
	if !found {
		return []string{target}
	}
	plain := strings.ReplaceAll(strings.ReplaceAll(query, "%3A", ":"), "%2F", "/")
	escaped := strings.ReplaceAll(strings.ReplaceAll(query, ":", "%3A"), "/", "%2F")
	return slices.Compact([]string{path + "?" + plain, target, path + "?" + escaped})
}

// matches takes each part at its first place, which leaves the most for the others, so it never has to go back.
func (r rule) matches(target string) bool {
	rest, ok := strings.CutPrefix(target, r.parts[0])
	for i := 1; ok && i < len(r.parts); i++ {
		if r.anchored && i == len(r.parts)-1 {
			return strings.HasSuffix(rest, r.parts[i])
		}
		_, rest, ok = strings.Cut(rest, r.parts[i])
	}
	stopsShort := r.anchored && rest != ""
	return ok && !stopsShort
}

// Normalize gives each octet one spelling. Only a reserved character means something else when it is escaped, and a
// pattern has no other way to write * and $.
func Normalize(text string) string {
	const reserved, digits = ":/?#[]@!&'()+,;=", "0123456789ABCDEF"
	var normal strings.Builder
	for i := 0; i < len(text); i++ {
		c := text[i]
		keep := strings.IndexByte(reserved, c) >= 0
		if c == '%' && i+2 < len(text) {
			if octet, err := strconv.ParseUint(text[i+1:i+3], 16, 8); err == nil {
				c = byte(octet)
				i += 2
			}
		}
		if keep || isAlphanumeric(c) || strings.IndexByte("-._~", c) >= 0 {
			normal.WriteByte(c)
		} else {
			normal.Write([]byte{'%', digits[c>>4], digits[c&15]})
		}
	}
	return normal.String()
}

func isAlphanumeric(c byte) bool {
	return ('a' <= c && c <= 'z') || ('A' <= c && c <= 'Z') || ('0' <= c && c <= '9')
}
