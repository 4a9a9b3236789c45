package weburl

import (
	"fmt"
	"net/netip"
	"strings"
	"unicode/utf8"
)

// Fault says what keeps a URL that parses from being a valid URL string, or "".
// Browsers mend these faults, but other consumers may not. Resolved is what it parses to.
//
// https://url.spec.whatwg.org/#url-writing
func Fault(written, resolved string) string {
	written = strings.Trim(written, " \t\n\f\r")
	length := schemeLength(written)
	scheme, rest := strings.ToLower(written[:length]), written[length:]
	switch hasAuthority := strings.HasPrefix(rest, "//"); {
	case strings.Contains(rest, `\`):
		return "it has a backslash"
	case !hasAuthority && strings.Contains(" http: https: ftp: ws: wss: file: ", " "+scheme+" "):
		return fmt.Sprintf("%q is not followed by //", scheme)
	case scheme == "data:" && (!strings.Contains(rest, ",") || strings.HasPrefix(rest, "/")):
		return "a data: URL needs a media type, a comma and its data"
	case scheme == "data:" && strings.Contains(rest, "#"):
		return "a # cuts the data short; write %23"
	case hasAuthority:
		end := 2 + strings.IndexAny(rest[2:]+"/", "/?#")
		if fault := authorityFault(rest[2:end], resolved); fault != "" {
			return fault
		}
		rest = rest[end:]
	}
	path, fragment, _ := strings.Cut(rest, "#")
	if fault := characterFault(path); fault != "" {
		return fault
	}
	return characterFault(fragment)
}

func authorityFault(authority, resolved string) string {
	if strings.Contains(authority, "@") {
		return "it has a user name or password"
	}
	if strings.HasPrefix(authority, "[") {
		return characterFault(authority[strings.IndexByte(authority, ']')+1:])
	}
	_, parsed, _ := strings.Cut(resolved, "//")
	if host := parsed[:strings.IndexAny(parsed+"/", ":/")]; host != "" && host[len(host)-1]-'0' < 10 {
		if _, err := netip.ParseAddr(host); err == nil && !strings.HasPrefix(authority+":", host+":") {
			return "its host is an unusual way to write " + host
		}
	}
	return characterFault(authority)
}

func characterFault(s string) string {
	for at := 0; at < len(s); at++ {
		c := s[at]
		switch {
		case chars[c]&inTail != 0:
		case c == '%':
			if !isEscape(s[at:]) {
				return "it has a % that starts no escape; write %25"
			}
		case c < utf8.RuneSelf:
			return fmt.Sprintf("it has a raw %q; write %s", c, appendEscape(nil, c))
		default:
			r, width := utf8.DecodeRuneInString(s[at:])
			at += width - 1
			if r < 0xA0 || r >= 0xFDD0 && r <= 0xFDEF || r&0xFFFE == 0xFFFE {
				return fmt.Sprintf("it has the character %U", r)
			}
		}
	}
	return ""
}

// Plausible reports whether text is more likely a URL than words.
func Plausible(text string) bool {
	if IsHTTP(text) || strings.HasPrefix(text, "/") {
		return !strings.Contains(text, "\n")
	}
	return !strings.ContainsAny(text, " \t\n") && strings.ContainsAny(text, "/.#:?")
}
