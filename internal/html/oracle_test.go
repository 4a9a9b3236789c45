package html

import (
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	xhtml "golang.org/x/net/html"

	"github.com/itemgraph/itemgraph/internal/fixture"
)

// forComparison drops the doctype, which a copied tree does not have, and the
// text of comments, in which x/net/html decodes character references.
func forComparison(tree *Tree) string {
	for i := range tree.Nodes {
		switch node := &tree.Nodes[i]; node.Kind {
		case Doctype:
			node.Kind, node.Source = Text, Range{}
		case Comment:
			node.Source = Range{}
		}
	}
	return dump(tree)
}

func compareWithOracle(t *testing.T, page string) {
	if !utf8.ValidString(page) {
		return
	}
	ours := parse(t, page)
	if departures.MatchString(page) {
		return
	}
	root, err := xhtml.ParseWithOptions(strings.NewReader(page), xhtml.ParseOptionEnableScripting(false))
	if err != nil {
		return // it refuses deep pages
	}
	var theirs Tree
	if err := theirs.FromNode(root, Options{Mark: testMark}); err != nil {
		t.Fatal(err)
	}
	checkOrder(t, &theirs)
	if got, want := forComparison(ours), forComparison(&theirs); got != want {
		t.Fatalf("%q\nours:\n%s\nx/net/html's:\n%s", page, got, want)
	}
}

const formattingTag = `<(a|b|big|code|em|font|i|nobr|s|small|strike|strong|tt|u)[\s/>]`

// departures match the pages on which x/net/html departs from the standard.
// The test against Chromium, under integration/, covers most of them.
var departures = regexp.MustCompile(`(?is)` + strings.Join([]string{
	// It makes a comment of this, where the standard emits nothing.
	`</>`,
	// It skips a referenced CR as it would a line feed, and skips one that is not the very next token.
	`<(pre|listing|textarea).*&#(0*13|x0*d)`, `<(pre|listing)[^>]*>.*[>\x00](\n|\r|&#|&NewLine)`,
	// A tag that is ignored still starts raw text.
	`<frameset.*<(title|script|style|textarea|plaintext|xmp|iframe|noembed|noframes|noscript)`,
	// It keeps white space and raw text where a template of columns drops text.
	`<template.*<col`,
	// It decodes references in CDATA, and replaces NUL there even at an integration point.
	`<!\[CDATA\[.*[&\x00]`,
	// A th does not close a caption.
	`<caption.*<th`,
	// It gives up on a template inside foreign content.
	`<(svg|math).*<template`,
	// A doctype after the body goes back to "in body".
	`</(body|html).*<!doctype`,
	// In the head, it moves a noscript's leading white space out with the text after it.
	`<noscript[^>]*>(.*>)?(\s|&#|&Tab|&NewLine)`,
	// It takes foreign elements for HTML ones when it resets the mode or implies end tags.
	`<(svg|math).*<(t[dhr]|tbody|tfoot|caption|colgroup|frameset|html).*<table`, `<(svg|math).*<(r[bpt]|opt).*</form`,
	// In a template, white space in a table reopens formatting elements.
	`<template.*<(t[dhr]|tbody|tfoot|caption).*(\s|&#|&Tab|&NewLine)`,
	// In a script, any other "<" after "<!--" ends the escaped state.
	`<script.*<!--.*<([^a-z/].*)?<script`,
	// A "</" at the very end is a separate run of text.
	`<table.*</$`,
	// Its adoption agency keeps a formatting element that is more than three above the furthest block.
	formattingTag + `.*` + formattingTag + `(.*<[a-z]){4}.*(</|<a|<nobr)`,
}, "|"))

func FuzzTree(f *testing.F) {
	f.Add([]byte(`<!DOCTYPE html><p a='1' b=2 itemscope>x<b>y<div>z</b>&notin;<table>w<td><svg><![CDATA[v]]></svg><!--u--><script><!--<script></script>--></script>`), false)
	f.Add(fixture.Bytes(1, 90), true)
	f.Fuzz(func(t *testing.T, data []byte, soup bool) {
		if soup {
			compareWithOracle(t, fixture.Soup(data))
		} else {
			compareWithOracle(t, string(data))
		}
	})
}
