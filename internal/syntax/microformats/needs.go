package microformats

import (
	"bytes"
	"math"
	"strings"
	"sync"

	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/internal/html/scan"
	"github.com/itemgraph/itemgraph/internal/page"
	"github.com/itemgraph/itemgraph/item"
)

// Needs say how much of a page the reader must see.
var Needs = page.Needs{
	Words:   rootWords,
	Confirm: startsRoot,
	Content: wantsContent,
	Whole:   hasInclude,
	MayGive: mayGive,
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

// includeWords are the class and the attributes of the include pattern.
var includeWords = []string{"include", "itemref", "headers"}

// The bytes that can stand around a token in an attribute. A space may be written as a character reference.
const (
	beforeToken = html.Space + `"'=;`
	afterToken  = html.Space + `"'>&`
)

var (
	rootSearch    = sync.OnceValue(func() *scan.Words { return scan.NewWords(rootWords...) })
	includeSearch = sync.OnceValue(func() *scan.Words { return scan.NewWords(includeWords...) })
)

// longestClass bounds how far startsRoot looks each way, which keeps the search linear.
const longestClass = 512

// startsRoot reports whether one of the rootWords may start a whole token of a class attribute, and that a root's.
func startsRoot(text []byte, at int, reading page.Reading) bool {
	if text[at+2] == '-' {
		at++
	}
	return startsRootClass(text, at, reading)
}

func startsRootClass(text []byte, at int, reading page.Reading) bool {
	token, isWhole := tokenAt(text, at)
	return token != nil && (!isWhole || rootOf(token, reading).exists()) && mayBeInClass(text, at)
}

// tokenAt returns the token that starts at an offset, or as much of it as is looked at. It is nil if none starts there.
func tokenAt(text []byte, at int) (token []byte, isWhole bool) {
	if at == 0 || strings.IndexByte(beforeToken, text[at-1]) < 0 {
		return nil, false
	}
	token = text[at:min(at+longestClass, len(text))]
	if end := bytes.IndexAny(token, afterToken); end >= 0 {
		return token[:end], true
	}
	return token, false
}

// mayBeInClass reports whether a class attribute may be open at an offset.
// A quoted value cannot hold its own quote, so the last of either kind is the only one that could have opened it.
func mayBeInClass(text []byte, at int) bool {
	before := text[max(at-longestClass, 0):at]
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

var searchesByName sync.Map // of a modern root's name, to the *scan.Words for it and its classic roots

// mayGive spares a table the entries and cards of every blog, unless it is of those.
func mayGive(text []byte, itemType string) bool {
	_, name, _ := strings.Cut(itemType, strings.TrimPrefix(item.MicroformatProfile, "http:"))
	if !strings.HasPrefix(name, "h-") {
		return false
	}
	search, ok := searchesByName.Load(name)
	if !ok {
		if !isName([]byte(name[len("h-"):])) {
			return false
		}
		search = scan.NewWords(append(classicRootsOf(name), name)...)
		searchesByName.Store(name, search)
	}
	for _, at := range search.(*scan.Words).Backward(text) {
		if startsRootClass(text, at, page.Reading{}) {
			return true
		}
	}
	return false
}

func classicRootsOf(name string) (roots []string) {
	for _, v := range vocabularies {
		if v.itemType == item.MicroformatProfile+name {
			roots = append(roots, v.root)
		}
	}
	return roots
}

// wantsContent is true of a root, since its properties have no words to search for.
func wantsContent(open html.Open, reading page.Reading) bool {
	return reading.HoldsImages(open.Node) || rootOf(open.Value(open.Attrs(), attrClass), reading).exists()
}

// hasInclude reports whether a page may use the include pattern, which can name any element.
func hasInclude(p *page.Page) bool {
	from, found := classicRootsStart(p)
	for stretch := range p.Tree.Markup() {
		if found && stretch.To > from && mayInclude(p.Tree.Source[max(stretch.From, from):stretch.To]) {
			return true
		}
	}
	return false
}

// classicRootsStart returns an offset that no member of a classic root comes before, if there is such a root.
func classicRootsStart(p *page.Page) (from int32, found bool) {
	from = math.MaxInt32
	for _, id := range p.ElementsWith(rootSearch()) {
		node := &p.Tree.Nodes[id]
		if node.Flags&html.Cloned != 0 { // its original is a root too, and reading a long class again would cost
			continue
		}
		if rootOf(p.Tree.Value(p.Tree.Attrs(id), attrClass), p.Reading).classic == 0 {
			continue
		}
		if node.Is(html.HTML) || node.Is(html.Body) { // whose tags can come late
			return 0, true
		}
		from = min(from, node.Source.From)
	}
	return from, from < math.MaxInt32
}

func mayInclude(text []byte) bool {
	for word, at := range includeSearch().Backward(text) {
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
