package weburl

import (
	"bytes"
	"strings"
)

// The shortcut's handling of a path, a query and a fragment.

// appendFromPath appends a relative path, with what follows it, to a URL that ends in a slash.
// Root is the offset of the URL's first slash after its host, which ".." cannot remove.
func appendFromPath(dst []byte, root int, ref string) ([]byte, Outcome) {
	outcome := ResolvedIRI
	dst, ref = applyDotSegments(dst, root, ref)
	from := 0 // of what is still to be copied
	for i := 0; i < len(ref); i++ {
		c := ref[i]
		switch {
		case chars[c]&unchanged != 0 || c == '\'':
		case c == '/' && i+1 < len(ref) && ref[i+1] == '.':
			dst, ref = applyDotSegments(append(dst, ref[from:i+1]...), root, ref[i+1:])
			from = 0
			i = -1
		case c == '/':
		case c == '?' || c == '#':
			return appendQueryAndFragment(append(dst, ref[from:i]...), ref[i:], outcome)
		case c == '%' && isEscapedDot(ref[i:]):
			return dst, NeedsParser // it may be part of a dot segment
		case c == '%' && isEscape(ref[i:]):
		case c == '%' || c == '[' || c == ']':
			outcome = Resolved
		case isAlwaysEncoded(c):
			dst = appendEscape(append(dst, ref[from:i]...), c)
			from = i + 1
		default:
			return dst, NeedsParser
		}
	}
	return append(dst, ref[from:]...), outcome
}

// applyDotSegments takes each leading "." and ".." off a relative path, and for ".." a segment off the URL.
func applyDotSegments(dst []byte, root int, ref string) ([]byte, string) {
	for {
		rest := strings.TrimLeft(ref[:min(len(ref), len("..."))], ".")
		dots := min(len(ref), len("...")) - len(rest)
		endsSegment := rest == "" || rest[0] == '/' || rest[0] == '?' || rest[0] == '#'
		if dots == 0 || dots > len("..") || !endsSegment {
			return dst, ref
		}
		if dots == len("..") && len(dst)-1 > root {
			dst = dst[:bytes.LastIndexByte(dst[:len(dst)-1], '/')+1]
		}
		ref = strings.TrimPrefix(ref[dots:], "/")
	}
}

func isEscapedDot(s string) bool { return len(s) > 2 && s[1] == '2' && s[2]|0x20 == 'e' }

// isAlwaysEncoded reports whether the parser percent-encodes a byte in a path, a query and a fragment alike.
func isAlwaysEncoded(c byte) bool { return c >= 0x80 || c == ' ' || c == '"' || c == '<' || c == '>' }

// appendQueryAndFragment appends what is empty or starts with "?" or "#".
func appendQueryAndFragment(dst []byte, tail string, outcome Outcome) ([]byte, Outcome) {
	from := 0
	inFragment := false
	for i := range len(tail) {
		c := tail[i]
		switch {
		case chars[c]&unchanged != 0 || c == '/' || c == '?' || c == '\'' && inFragment:
		case c == '#' && !inFragment:
			inFragment = true
		case c == '%' && isEscape(tail[i:]):
		case strings.IndexByte("%#[]|{}^", c) >= 0:
			outcome = Resolved
		case isAlwaysEncoded(c) || c == '\'':
			dst = appendEscape(append(dst, tail[from:i]...), c)
			from = i + 1
		default:
			return dst, NeedsParser
		}
	}
	return append(dst, tail[from:]...), outcome
}
