// Package robots obeys robots.txt.
//
// A group is the rules for the crawlers that its user-agent lines name. A product token is a crawler's name.
//
// https://www.rfc-editor.org/rfc/rfc9309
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

// Parse returns the rules for the first of the product tokens that has a group, or else those for every crawler.
func Parse(text string, tokens ...string) Rules {
	tokens = append(slices.Clip(tokens), "*")
	rules := make([]Rules, len(tokens))
	named := make([]bool, len(tokens))   // in the file
	current := make([]bool, len(tokens)) // in this group
	inRules := false
	for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' || r == '\r' }) {
		line, _, _ = strings.Cut(strings.TrimPrefix(line, "\uFEFF"), "#")
		key, value, found := strings.Cut(line, ":")
		key = strings.ToLower(strings.TrimSpace(key))
		value = strings.TrimSpace(value)
		switch {
		case found && key == "user-agent":
			if inRules {
				clear(current)
			}
			inRules = false
			if i := slices.IndexFunc(tokens, func(token string) bool { return names(value, token) }); i >= 0 {
				named[i] = true
				current[i] = true
			}
		case found && (key == "allow" || key == "disallow"):
			inRules = true
			if i := slices.Index(current, true); i >= 0 && value != "" {
				rules[i] = append(rules[i], newRule(key == "allow", value))
			}
		}
	}
	// A group that names two of the tokens gave its rules to the earlier, which is the only one that can be chosen.
	if i := slices.Index(named, true); i >= 0 {
		return rules[i]
	}
	return nil
}

// names reports whether the value of a user-agent line stands for a token. It may go on, as in "name/1.0".
func names(value, token string) bool {
	if token == "*" {
		return value == "*" || strings.HasPrefix(value, "* ")
	}
	return token != "" && strings.EqualFold(ProductToken(value), token)
}

// ProductToken returns the name at the start of a User-Agent.
func ProductToken(userAgent string) string {
	rest := strings.TrimLeftFunc(userAgent, func(r rune) bool {
		return r == '-' || r == '_' || r < 0x80 && isAlphanumeric(byte(r))
	})
	return userAgent[:len(userAgent)-len(rest)]
}

func newRule(allow bool, pattern string) rule {
	r := rule{allow: allow}
	pattern, r.anchored = strings.CutSuffix(pattern, "$")
	for part := range strings.SplitSeq(pattern, "*") {
		part = normalize(part)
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
	target := normalize(address.RequestURI())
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
	return normalize(decoded.ResolveReference(decoded).RequestURI())
}

func (rules Rules) allow(target string) bool {
	spellings := spellingsOf(target)
	best := rule{allow: true}
	for _, r := range rules {
		wouldWin := r.length > best.length || r.length == best.length && r.allow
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
	return ok && (!r.anchored || rest == "")
}

// normalize gives each octet one spelling. Only a reserved character means something else when it is escaped, and a
// pattern has no other way to write * and $.
func normalize(text string) string {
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
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9'
}
