package rdfa

import (
	"bytes"

	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/internal/html/scan"
	"github.com/itemgraph/itemgraph/internal/page"
	"github.com/itemgraph/itemgraph/internal/paths"
)

var (
	attrAbout    = html.NewAttrKey("about")
	attrDatatype = html.NewAttrKey("datatype")
	attrInlist   = html.NewAttrKey("inlist")
	attrPrefix   = html.NewAttrKey("prefix")
	attrProperty = html.NewAttrKey("property")
	attrResource = html.NewAttrKey("resource")
	attrRev      = html.NewAttrKey("rev")
	attrTypeof   = html.NewAttrKey("typeof")
	AttrVocab    = html.NewAttrKey("vocab")
	attrXMLLang  = html.NewAttrKey("xml:lang")
)

var (
	islandWords  = []string{"typeof", "about", "vocab"}
	islandAttrs  = [...]html.AttrKey{attrTypeof, attrAbout, AttrVocab}
	islandSearch = scan.NewWords(islandWords...)
)

// Needs say how much of a page the reader must see.
var Needs = page.Needs{
	Words:      islandWords,
	Confirm:    isAssignedAttribute,
	Content:    wantsContent,
	Everything: func(reading page.Reading) bool { return reading.Strict },
	Signs:      []string{` typeof="`, ` vocab="`, ` vocab='`},
}

// isAssignedAttribute reports whether the word at an offset could be an attribute's name with a value.
// The equals sign tells it from "about" in prose and from "typeof" in a script.
func isAssignedAttribute(text []byte, at int, _ page.Reading) bool {
	if at == 0 {
		return false
	}
	if before := text[at-1]; !html.IsSpace(before) && before != '"' && before != '\'' && before != '/' {
		return false
	}
	for _, word := range islandWords {
		if scan.HasPrefixFold(text[at:], word) {
			rest := bytes.TrimLeft(text[at+len(word):], html.Space)
			return len(rest) > 0 && rest[0] == '='
		}
	}
	return false
}

// startsIsland is true only of elements that the search for [Needs] confirms.
func (r *Reader) startsIsland(id html.NodeID) bool {
	tag := r.tree.Nodes[id].Source
	attrs := r.tree.Attrs(id)
	if !hasIslandAttr(attrs) || !r.page.Work(int(tag.To-tag.From)) {
		return false
	}
	for _, name := range islandAttrs {
		if len(r.tree.Value(attrs, name)) > 0 {
			return true
		}
	}
	for _, at := range r.page.Census.Forward(islandSearch, r.tree.Source, int(tag.From), int(tag.To)) {
		if isAssignedAttribute(r.tree.Source, at, r.Reading) {
			return true
		}
	}
	return false
}

func hasIslandAttr(attrs html.Attrs) bool {
	return attrs.Has(attrTypeof) || attrs.Has(attrAbout) || attrs.Has(AttrVocab)
}

// wantsContent is true of a whole island, since the search does not look for its properties.
func wantsContent(open html.Open, _ page.Reading) bool { return hasIslandAttr(open.Attrs()) }

// MayFind is true of any page with an island. Few have one, and a type can be given in many ways.
func (r *Reader) MayFind(p *page.Page, _ *paths.Clues) bool {
	return p.Reading.Strict || len(p.ElementsWith(islandSearch, isAssignedAttribute)) > 0
}
