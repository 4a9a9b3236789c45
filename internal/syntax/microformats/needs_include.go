package microformats

import (
	"bytes"
	"math"
	"strings"

	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/internal/html/scan"
	"github.com/itemgraph/itemgraph/internal/page"
)

// includeWords are the class and the attributes of the include pattern.
var includeWords = []string{"include", "itemref", "headers"}

var includeSearch = scan.NewWords(includeWords...)

// hasInclude reports whether a page may use the include pattern, which can name any element.
func hasInclude(p *page.Page) bool {
	from, found := classicRootsStart(p)
	for stretch := range p.Tree.Markup() {
		if found && stretch.To > from && mayInclude(p, max(stretch.From, from), stretch.To) {
			return true
		}
	}
	return false
}

// classicRootsStart returns an offset that no member of a classic root comes before, if there is such a root.
func classicRootsStart(p *page.Page) (from int32, found bool) {
	from = math.MaxInt32
	for _, id := range p.ElementsWith(rootSearch, startsRoot) {
		node := &p.Tree.Nodes[id]
		if node.Flags&html.Cloned != 0 { // its original is a root too, and reading a long class again would cost
			continue
		}
		if rootOf(p.Tree.Value(p.Tree.Attrs(id), attrClass), p.Reading).classic == 0 {
			continue
		}
		if node.TakesLaterTags() {
			return 0, true
		}
		from = min(from, node.Source.From)
	}
	return from, from < math.MaxInt32
}

func mayInclude(p *page.Page, from, to int32) bool {
	text := p.Tree.Source
	for word, at := range p.Census.Forward(includeSearch, text, int(from), int(to)) {
		if includeWords[word] != "include" {
			if mayNameAttribute(text, at, at+len(includeWords[word])) {
				return true
			}
		} else if token, _ := tokenAt(text, at); string(token) == "include" && mayBeInClass(text, at) {
			return true
		}
	}
	return false
}

// mayNameAttribute reports whether text[from:to] stands as the name of an attribute with a value does.
func mayNameAttribute(text []byte, from, to int) bool {
	startsName := from > 0 && strings.IndexByte(html.Space+`"'/`, text[from-1]) >= 0
	return startsName && bytes.HasPrefix(bytes.TrimLeft(text[to:], html.Space), []byte("="))
}
