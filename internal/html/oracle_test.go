package html

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	xhtml "golang.org/x/net/html"

	"github.com/itemgraph/itemgraph/internal/fixture"
)

// forComparison drops the doctype, which a copied tree does not have; the text of comments, in
// which x/net/html decodes character references; and empty comments, which it also makes of "</>".
func forComparison(tree *Tree) string {
	for i := range tree.Nodes {
		node := &tree.Nodes[i]
		isEmptyComment := node.Kind == Comment && node.Source.From == node.Source.To
		if node.Kind == Doctype || node.Kind == Comment {
			node.Source = Range{}
		}
		if node.Kind == Doctype || isEmptyComment {
			node.Kind = Text
		}
	}
	return dump(tree)
}

// bothTrees returns a page's tree from this parser and from x/net/html's.
func bothTrees(t *testing.T, page string) (ours, theirs string) {
	ours = forComparison(parse(t, page))
	root, err := xhtml.ParseWithOptions(strings.NewReader(page), xhtml.ParseOptionEnableScripting(false))
	if err != nil {
		return ours, err.Error()
	}
	var copied Tree
	fixture.Must(0, copied.FromNode(root, Options{Mark: testMark}))
	checkOrder(t, &copied)
	return ours, forComparison(&copied)
}

func agrees(t *testing.T, page string) bool {
	ours, theirs := bothTrees(t, page)
	return ours == theirs
}

var tokenLike = regexp.MustCompile(`<[^<>]*>?|[^<]+`)

// shrink drops from a page every token without which the parsers still differ.
func shrink(t *testing.T, page string) string {
	tokens := tokenLike.FindAllString(page, -1)
	for before := -1; before != len(tokens); {
		before = len(tokens)
		for i := len(tokens) - 1; i >= 0; i-- {
			if fewer := slices.Concat(tokens[:i], tokens[i+1:]); !agrees(t, strings.Join(fewer, "")) {
				tokens = fewer
			}
		}
	}
	return strings.Join(tokens, "")
}

// compareWithOracle reports whether the trees are the same. If not, the few tokens
// that make the difference must be a known departure of x/net/html's.
func compareWithOracle(t *testing.T, page string) (same bool) {
	if agrees(t, page) {
		return true
	}
	if cause := shrink(t, page); !departures.MatchString(cause) {
		ours, theirs := bothTrees(t, cause)
		t.Errorf("%q, from %q\nours:\n%s\nx/net/html's:\n%s", cause, page, ours, theirs)
	}
	return false
}

func TestRealPagesMatchOracle(t *testing.T) {
	for _, page := range fixture.Pages(t) {
		if !agrees(t, string(page.HTML)) {
			t.Errorf("%s differs", page.Name)
		}
	}
}

func TestSoupMatchesOracle(t *testing.T) {
	for _, c := range []struct{ tokens, pages, percent int }{{15, 5000, 99}, {50, 2000, 97}} {
		same := 0
		for seed := range uint64(c.pages) {
			if compareWithOracle(t, fixture.Soup(fixture.Bytes(seed, 3*c.tokens))) {
				same++
			}
		}
		if 100*same < c.percent*c.pages {
			t.Errorf("at %d tokens, only %d of %d trees are the same; want %d%%", c.tokens, same, c.pages, c.percent)
		}
	}
}

const formattingTag = `<(a|b|big|code|em|font|i|nobr|s|small|strike|strong|tt|u)[\s/>]`

// departures match the pages on which x/net/html departs from the standard.
// The test against Chromium, under integration/, covers most of them.
var departures = regexp.MustCompile(`(?is)` + strings.Join([]string{
	// It applies no patches.
	`<\?(marker|start).*<template`,
	// Its comment for "</>" splits a run of text, or is the token after a pre.
	`<(table|template|pre|listing).*</>`,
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
	`<(svg|math).*<(t[dhr]|tbody|tfoot|caption|colgroup|frameset|html).*<table`,
	`<(svg|math).*<(r[bpt]|opt).*</form`,
	// In a template, white space in a table reopens formatting elements.
	`<template.*<(t[dhr]|tbody|tfoot|caption).*(\s|&#|&Tab|&NewLine)`,
	// In a script, any other "<" after "<!--" ends the escaped state.
	`<script.*<!--.*<([^a-z/].*)?<script`,
	// A "</" at the very end is a separate run of text.
	`<table.*</$`,
	// Its adoption agency keeps a formatting element that is more than three above the furthest block.
	formattingTag + `.*` + formattingTag + `(.*<[a-z]){4}.*(</|<a|<nobr)`,
}, "|"))

// FuzzTree checks that the tree equals x/net/html's, but where that departs from the standard.
func FuzzTree(f *testing.F) {
	f.Add([]byte(`<!DOCTYPE html><p a='1' b=2 itemscope>x<b>y<div>z</b>&notin;<table>w<td>`+
		`<svg><![CDATA[v]]></svg><!--u--><script><!--<script></script>--></script>`), false)
	f.Add(fixture.Bytes(1, 90), true)
	f.Fuzz(func(t *testing.T, data []byte, soup bool) {
		// Shrinking is quadratic, and x/net/html refuses deep pages.
		page := string(data[:min(len(data), 450)])
		if soup {
			page = fixture.Soup([]byte(page))
		}
		if utf8.ValidString(page) {
			compareWithOracle(t, page)
		}
	})
}
