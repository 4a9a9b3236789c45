package microformats

import (
	"bytes"
	"strings"
	"sync"

	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/internal/html/scan"
	"github.com/itemgraph/itemgraph/internal/page"
)

// Needs say how much of a page the reader must see.
var Needs = page.Needs{
	Words:   rootWords,
	Confirm: startsRoot,
	Content: wantsContent,
	Whole:   hasInclude,
	// Most blogs have an hentry and a vcard, and say the same in another syntax. These roots are written on purpose.
	Signs: []string{
		`"h-card`, `"h-entry`, `"h-event`, `"h-product`, `"h-recipe`, `"h-review`,
		`"hproduct`, `"hrecipe`, `"hreview`, `"vevent`,
	},
}

// rootWords start the class of every root, unless its letters are written as character references.
// "h-" alone is too short and too common to search for, so it comes with each of [beforeToken].
var rootWords = []string{
	`"h-`, " h-", "'h-", "=h-", ";h-", "\th-", "\nh-", "\fh-", "\rh-",
	"adr", "geo", "hentry", "hfeed", "hnews", "hproduct", "hrecipe", "hresume", "hreview", "vcard", "vevent",
}

// The bytes that can stand around a token in an attribute. A space may be written as a character reference.
const (
	beforeToken = html.Space + `"'=;`
	afterToken  = html.Space + `"'>&`
)

var (
	rootSearch    = sync.OnceValue(func() *scan.Words { return scan.NewWords(rootWords...) })
	includeSearch = sync.OnceValue(func() *scan.Words { return scan.NewWords("include", "itemref", "headers") })
)

// longestClass bounds how far startsRoot looks each way, which keeps the search linear.
const longestClass = 512

// startsRoot reports whether one of the rootWords may start a whole token of a class attribute, and that a root's.
func startsRoot(text []byte, at int, reading page.Reading) bool {
	if text[at+2] == '-' {
		at++
	}
	if at == 0 || strings.IndexByte(beforeToken, text[at-1]) < 0 {
		return false
	}
	token := text[at:min(at+longestClass, len(text))]
	end := bytes.IndexAny(token, afterToken)
	if end < 0 {
		return true
	}
	return rootOf(token[:end], reading).exists() && mayBeInClass(text[max(at-longestClass, 0):at])
}

// mayBeInClass reports whether a class attribute may be open at the end of some text.
// A quoted value cannot hold its own quote, so the last of either kind is the only one that could have opened it.
func mayBeInClass(before []byte) bool {
	if before[len(before)-1] == ';' || opensClass(before) {
		return true // it may have no quotes
	}
	double := bytes.LastIndexByte(before, '"')
	if double < 0 && len(before) == longestClass || double >= 0 && opensClass(before[:double]) {
		return true
	}
	single := bytes.LastIndexByte(before, '\'')
	return single >= 0 && opensClass(before[:single])
}

// opensClass reports whether text ends in "class=", or in a part of that.
func opensClass(text []byte) bool {
	const name = "class"
	text = bytes.TrimRight(text, html.Space)
	text, hasEquals := bytes.CutSuffix(text, []byte("="))
	text = bytes.TrimRight(text, html.Space)
	shown := min(len(text), len(name))
	return len(text) == 0 || hasEquals && scan.EqualFold(text[len(text)-shown:], name[len(name)-shown:])
}

// wantsContent is true of a root, since its properties have no words to search for.
func wantsContent(open html.Open, reading page.Reading) bool {
	return reading.HoldsImages(open.Node) || rootOf(open.Value(open.Attrs(), attrClass), reading).exists()
}

// hasInclude reports whether any element could matter, since an include can name any.
func hasInclude(p *page.Page) bool {
	for node := range p.ElementsWith(includeSearch()) {
		if !p.Work(int(p.Tree.Nodes[node].Source.To - p.Tree.Nodes[node].Source.From)) {
			return false
		}
		if len(includedIDs(&p.Tree, node)) > 0 {
			return true
		}
	}
	return false
}
