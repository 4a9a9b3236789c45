package page

import (
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/internal/text/lexical"
)

// languages remembers each node's language, so that no ancestor is asked twice.
type languages struct {
	ofNode []int32 // an index into tags, plus 1; 0 until known
	tags   []string
}

func (l *languages) reset() {
	l.ofNode = l.ofNode[:0]
	l.tags = append(l.tags[:0], "")
}

// Language returns the nearest lang attribute as a well-formed tag, or "".
func (p *Page) Language(n html.NodeID) string {
	l := &p.languages
	nodes := p.Tree.Nodes
	if len(l.ofNode) == 0 {
		l.ofNode = slices.Grow(l.ofNode, len(nodes))[:len(nodes)]
		clear(l.ofNode)
		l.ofNode[html.Root] = 1
	}
	source := n
	for ; l.ofNode[source] == 0; source = nodes[source].Parent {
		if attrs := p.Tree.Attrs(source); attrs.Has(html.AttrLang) {
			written := p.Tree.Value(attrs, html.AttrLang)
			tag := ""
			if p.Work(len(written)) {
				tag = LanguageTag(p.Strings.Of(written))
			}
			l.tags = append(l.tags, tag)
			l.ofNode[source] = int32(len(l.tags))
			break
		}
	}
	for ; n != source; n = nodes[n].Parent {
		l.ofNode[n] = l.ofNode[source]
	}
	return l.tags[l.ofNode[source]-1]
}

// LanguageTag repairs the underscore of a locale name, and gives "" for a tag that is still ill-formed.
func LanguageTag(written string) string {
	if tag := strings.ReplaceAll(written, "_", "-"); lexical.IsLanguageTag(tag) {
		return tag
	}
	return ""
}
