package html

import (
	"bytes"
	"iter"

	"github.com/itemgraph/itemgraph/internal/html/scan"
)

// DeclaredEncodings yields the encoding labels of the page's meta elements.
//
// https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-inhead
func (t *Tree) DeclaredEncodings() iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := range t.Nodes {
			if !t.Nodes[i].Is(Meta) {
				continue
			}
			attrs := t.Attrs(NodeID(i))
			if attrs.Has(AttrCharset) && !yield(string(t.Value(attrs, AttrCharset))) {
				return
			}
			isHeader := scan.EqualFold(t.Value(attrs, AttrHTTPEquiv), "content-type")
			if isHeader && !yield(charsetParameter(t.Value(attrs, AttrContent))) {
				return
			}
		}
	}
}

// https://html.spec.whatwg.org/multipage/urls-and-fetching.html#algorithm-for-extracting-a-character-encoding-from-a-meta-element
func charsetParameter(content []byte) string {
	for at := range content {
		if !scan.HasPrefixFold(content[at:], "charset") {
			continue
		}
		rest, ok := bytes.CutPrefix(bytes.TrimLeft(content[at+len("charset"):], Space), []byte("="))
		if !ok {
			continue
		}
		rest = bytes.TrimLeft(rest, Space)
		if len(rest) > 0 && (rest[0] == '"' || rest[0] == '\'') {
			if label, _, closed := bytes.Cut(rest[1:], rest[:1]); closed {
				return string(label)
			}
			return ""
		}
		if end := bytes.IndexAny(rest, Space+";"); end >= 0 {
			rest = rest[:end]
		}
		return string(rest)
	}
	return ""
}
