package weburl

import "strings"

// AppendSimple resolves the common URLs that need only joining to the base
// and percent-encoding, in a hundredth of the parser's time. It reports
// false for all others. What it gives is also a valid IRI. FuzzResolve holds it to the parser's answers.
func (b *Base) AppendSimple(dst []byte, ref string) ([]byte, bool) {
	ref = Trim(ref)
	slashes := httpPrefix(ref)
	switch {
	case slashes > 0:
	case isSimpleOpaque(ref):
		return append(dst, ref...), true
	case b.origin == 0 || IsAbsolute(ref):
		return dst, false
	case strings.HasPrefix(ref, "//"):
		dst, slashes = append(dst, b.href[:b.scheme]...), len("//")
	case ref == "" || ref[0] == '#':
		return appendTail(append(dst, b.href...), ref)
	case ref[0] == '?':
		return appendTail(append(dst, b.href[:b.path]...), ref)
	case ref[0] == '/':
		return appendTail(append(dst, b.href[:b.origin]...), ref)
	default:
		if startsWithDot(ref) {
			return dst, false
		}
		return appendTail(append(dst, b.href[:b.folder]...), ref)
	}
	end := slashes + simpleHostLength(ref[slashes:])
	dst, ref = append(dst, ref[:end]...), ref[end:]
	switch {
	case end == slashes:
		return dst, false
	case ref == "" || ref[0] == '?' || ref[0] == '#':
		dst = append(dst, '/')
	case ref[0] != '/':
		return dst, false
	}
	return appendTail(dst, ref)
}

// isSimpleOpaque reports whether ref is a data, mailto or tel URL with nothing to encode.
func isSimpleOpaque(ref string) bool {
	scheme, rest, found := strings.Cut(ref, ":")
	if !found || scheme != "data" && scheme != "mailto" && scheme != "tel" || strings.HasPrefix(rest, "/") {
		return false
	}
	for i := range len(rest) {
		if chars[rest[i]]&unchanged == 0 && rest[i] != '/' && !isEscape(rest[i:]) {
			return false
		}
	}
	return true
}

// simpleHostLength measures a leading lower-case domain that IDNA leaves alone
// and that cannot be an IPv4 address. It gives 0 for any other host.
func simpleHostLength(s string) int {
	end, label := 0, 0
	for ; end < len(s); end++ {
		if c := s[end]; c == '.' && end > label {
			label = end + 1
		} else if c == '-' && s[label:end] == "xn-" {
			return 0
		} else if c-'a' >= 26 && c-'0' >= 10 && c != '-' {
			break
		}
	}
	if label == end || s[label]-'a' >= 26 {
		return 0
	}
	return end
}

// appendTail appends a path, query and fragment in which the parser would only encode spaces and non-ASCII.
func appendTail(dst []byte, tail string) ([]byte, bool) {
	from, inPath, inFragment := 0, true, false
	for i := range len(tail) {
		switch c := tail[i]; {
		case chars[c]&unchanged != 0:
		case c == '/':
			if inPath && startsWithDot(tail[i+1:]) {
				return dst, false
			}
		case c == '?' || c == '#' && !inFragment:
			inPath, inFragment = false, inFragment || c == '#'
		case isEscape(tail[i:]):
		case c == ' ' || c >= 0x80:
			dst, from = appendEscape(append(dst, tail[from:i]...), c), i+1
		default:
			return dst, false
		}
	}
	return append(dst, tail[from:]...), true
}

// startsWithDot reports whether a path segment may be "." or "..", however spelled.
func startsWithDot(segment string) bool {
	return len(segment) > 0 && (segment[0] == '.' || len(segment) > 2 && segment[:2] == "%2" && segment[2]|0x20 == 'e')
}
