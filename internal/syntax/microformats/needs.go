package microformats

import (
	"bytes"
	"strings"

	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/internal/html/scan"
	"github.com/itemgraph/itemgraph/internal/page"
)

// Needs say how much of a page the reader must see.
var Needs = page.Needs{
	Words:        rootWords,
	InnerWords:   includeWords,
	Confirm:      startsRoot,
	Content:      wantsContent,
	Whole:        hasInclude,
	WordsOfTypes: rootsOf,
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

var rootSearch = scan.NewWords(rootWords...)

// longestClass bounds how far startsRoot looks each way, which keeps the search linear.
const longestClass = 512

// startsRoot reports whether one of the rootWords may start a whole token of a class attribute, and that a root's.
func startsRoot(text []byte, at int, reading page.Reading) bool {
	if text[at+2] == '-' {
		at++
	}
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

// wantsContent is true of a root, since its properties have no words to search for.
func wantsContent(open html.Open, reading page.Reading) bool {
	return rootOf(open.Value(open.Attrs(), attrClass), reading).exists()
}
