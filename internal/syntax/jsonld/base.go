package jsonld

import (
	"strings"

	"github.com/itemgraph/itemgraph/internal/text/weburl"
)

// json-gold drops the empty segments of a path, as in an archive's /2020/https://site.example/, and fails
// on bases such as urn:a. With no base it leaves references as they are, so where one base
// holds for a whole block, the reader resolves them itself.

// divideBases returns the base for json-gold and the one for the reader, where "" is the page's.
// It removes from the input a @base that the reader takes on.
func (r *Reader) divideBases(input []any, contexts int) (processors, readers string) {
	hasBase := false
	for v := none + 1; v+1 < r.json.next(); v++ {
		hasBase = hasBase || r.json.is(v, "@base")
		if r.json.is(v, "@vocab") && !weburl.IsAbsolute(r.json.string(v+1)) {
			return r.page.Doc.Base, ""
		}
	}
	if !hasBase {
		return "", ""
	}
	top, _ := input[0].(map[string]any)
	context, _ := top["@context"].(map[string]any)
	base, _ := context["@base"].(string)
	if len(input) > 1 || contexts > 1 || !weburl.IsAbsolute(base) {
		return r.page.Doc.Base, ""
	}
	delete(context, "@base")
	return "", base
}

// join resolves a reference against a @base. Unlike a browser, it changes nothing that it need not.
//
// https://www.rfc-editor.org/rfc/rfc3986#section-5.2
func join(base, reference string) string {
	if weburl.IsAbsolute(reference) {
		return reference
	}
	base, _, _ = strings.Cut(base, "#")
	path, tail := cutBefore(reference, "?#")
	if path == "" && !strings.HasPrefix(tail, "?") {
		return base + tail
	}
	base, _ = cutBefore(base, "?")
	scheme, rest, _ := strings.Cut(base, ":")
	authority, basePath := cutAuthority(rest)
	switch {
	case path == "":
		return base + tail
	case strings.HasPrefix(path, "//"):
		authority, path = cutAuthority(path)
	case path[0] == '/':
	case authority != "" && basePath == "":
		path = "/" + path
	default:
		path = basePath[:strings.LastIndexByte(basePath, '/')+1] + path
	}
	return scheme + ":" + authority + withoutDots(path) + tail
}

func cutBefore(s, chars string) (before, rest string) {
	if at := strings.IndexAny(s, chars); at >= 0 {
		return s[:at], s[at:]
	}
	return s, ""
}

// cutAuthority keeps the two slashes with the authority.
func cutAuthority(s string) (authority, path string) {
	rest, found := strings.CutPrefix(s, "//")
	if !found {
		return "", s
	}
	host, path := cutBefore(rest, "/")
	return "//" + host, path
}

func withoutDots(path string) string {
	relative := strings.TrimPrefix(path, "/")
	segments := strings.Split(relative, "/")
	var kept []string
	for i, segment := range segments {
		if segment == ".." && len(kept) > 0 {
			kept = kept[:len(kept)-1]
		}
		if segment != "." && segment != ".." {
			kept = append(kept, segment)
		} else if i == len(segments)-1 {
			kept = append(kept, "")
		}
	}
	return path[:len(path)-len(relative)] + strings.Join(kept, "/")
}
