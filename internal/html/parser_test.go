package html

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/limit"
)

// Each is a page on which x/net/html is no oracle, or on which we once failed.
func TestCorners(t *testing.T) {
	for _, c := range []struct{ page, want string }{
		{"a</>b", "ab"},
		{"<table>a</> </table>", "a <table></table>"},
		{"<pre></>\nx", "<pre>x</pre>"},
		{"<pre></b>\nx", "<pre>\nx</pre>"},
		{"<pre>&#13;x", "<pre>\rx</pre>"},
		{"<svg><![CDATA[&amp;]]>", "<svg>&amp;amp;</svg>"},
		{"<table><caption><th>", "<table><caption></caption><tbody><tr><th></th></tr></tbody></table>"},
		{"<svg><path d=a/><path d='a'/>x", `<svg><path d="a/"><path d="a"></path>x</path></svg>`},
		{`<p a=b="c>">`, `<p a="b=&quot;c">"&gt;</p>`},
		{"<body><script><!--<<script a></script>", "<script><!--<<script a></script></script>"},
		{"<body><script><!--<!x><script></script>", "<script><!--<!x><script></script></script>"},
		{
			"<font><i><g><ruby><option><div></font></div><div>",
			"<font><i><g><ruby><option></option></ruby></g></i></font><div><font></font></div><div></div>",
		},
		{
			"<body><template><b itemprop=a><object></template>x",
			`<template><b itemprop="a"><object></object></b></template><b itemprop="a">x</b>`,
		},
	} {
		// Padding lets the vector code see the same tags.
		for _, padding := range []string{"", "<!--" + strings.Repeat("-", 80) + "-->"} {
			if strings.Contains(c.page, "<script") && padding != "" {
				continue
			}
			tree := parse(t, c.page+padding)
			if got := strings.ReplaceAll(tree.InnerHTML(tree.First(Body), 1<<20), padding, ""); got != c.want {
				t.Errorf("%q gives %q, want %q", c.page, got, c.want)
			}
		}
	}
}

func TestReuseGivesTheSameTree(t *testing.T) {
	var reused Tree
	for seed := range uint64(2000) {
		page := fixture.Soup(fixture.Bytes(seed, 150))
		_ = reused.Parse([]byte(page), limit.Set{Depth: 3}) // a refusal must leave nothing behind either
		if err := reused.Parse([]byte(page), limit.Set{}); err != nil || dump(&reused) != dump(parse(t, page)) {
			t.Fatalf("%q differs in a reused tree (%v)", page, err)
		}
	}
}

func TestKnownNamesAreFound(t *testing.T) {
	for key := NoAttr + 1; int(key) < len(attrNames); key++ {
		tree := parse(t, "<p x=0 "+strings.ToUpper(key.String())+"='a&amp;b' "+key.String()+"=2>")
		if got := tree.Attr(tree.First(P), key); got != "a&b" {
			t.Errorf("%v is %q", key, got)
		}
	}
	for tag := noTag + 1; tag < knownTags; tag++ {
		if name := tags[tag].name; len(name) < 8 {
			if got, _ := shortTagName([]byte(name+">        "), 0); got != tag {
				t.Errorf("%s has lost its slot", name)
			}
		}
	}
}

func TestLimits(t *testing.T) {
	for _, c := range []struct {
		page   string
		limits limit.Set
		want   limit.Kind
	}{
		{strings.Repeat("<div>", 20), limit.Set{Depth: 10}, limit.Depth},
		{strings.Repeat("<br>", 20), limit.Set{Nodes: 10}, limit.Nodes},
		{"</body>" + strings.Repeat("<!---->", 20), limit.Set{Nodes: 10}, limit.Nodes},
		{"<b>" + strings.Repeat("<div>", 900) + strings.Repeat("</b>", 900), limit.Set{Nodes: 5000}, limit.Nodes},
	} {
		err := new(Tree).Parse([]byte(c.page), c.limits)
		if refusal, ok := errors.AsType[*limit.Error](err); !ok || refusal.Kind != c.want {
			t.Errorf("%.20s gives %v, want the %v limit", c.page, err, c.want)
		}
	}
}

func TestDeclaredEncodings(t *testing.T) {
	tree := parse(t, `<meta name=charset><meta http-equiv=Content-Type content="text/html; CharSet = 'gbk'">`+
		`<p><meta charset=koi8-r>`)
	if got := slices.Collect(tree.DeclaredEncodings()); !slices.Equal(got, []string{"gbk", "koi8-r"}) {
		t.Errorf("got %q", got)
	}
}
