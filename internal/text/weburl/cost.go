package weburl

import "strings"

// Cost bounds the full parser's work on a URL, in bytes. The parser copies the
// base for every URL, and slowly, and its time is quadratic in the host and user name.
func (b *Base) Cost(ref string) int {
	const perBaseByte, longestHost = 8, 253
	cost := perBaseByte*len(b.href) + len(ref)
	if len(ref) > longestHost {
		n := min(len(authorityOf(ref)), 1<<16) // so that the square fits 32 bits
		cost += n / 4 * n
	}
	return cost
}

var ignored = strings.NewReplacer("\t", "", "\n", "", "\r", "")

// authorityOf returns the part of a URL that may be read as its user name, host and port.
func authorityOf(ref string) string {
	ref = ignored.Replace(Trim(ref))
	scheme := schemeLength(ref)
	rest := strings.TrimLeft(ref[scheme:], `/\`)
	switch strings.ToLower(ref[:scheme]) {
	case "http:", "https:", "ws:", "wss:", "ftp:": // these need no slashes
	default:
		if len(ref)-scheme-len(rest) < len("//") {
			return ""
		}
	}
	if end := strings.IndexAny(rest, "/?#"); end >= 0 {
		return rest[:end]
	}
	return rest
}
