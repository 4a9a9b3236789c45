package crawl

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/internal/input/fetch"
	"github.com/itemgraph/itemgraph/internal/pipeline"
	"github.com/itemgraph/itemgraph/internal/text/robotstag"
	"github.com/itemgraph/itemgraph/internal/text/weburl"
)

func TestPatterns(t *testing.T) {
	for _, c := range []struct{ pattern, matched, others string }{
		{"/products", "/products /products/ /products/a/b /products?a", "/ /productsale /en/products"},
		{"/products/", "/products/ /products/a", "/productsale"},
		{"/products/*", "/products/a /products/a/b", "/blog/a"},
		{"/products/**", "/products/a /products/a/b", "/blog/a"},
		{"/*/p-*", "/en/p-1", "/p-1 /a/b/p-1"},
		{"cart", "/cart /en/cart/add", "/cartridge"},
		{"*.html", "/a.html /a/b.html?c", "/a.htm"},
		{"*/tag/*", "/blog/tag/a", "/blog/a"},
		{"/{de,fr}", "/de/a /fr", "/en"},
		{"/bücher", "/b%C3%BCcher/1", "/bucher"},
		{"/b%C3%BCcher", "/bücher", "/bucher"},
		{"*?sort=*", "/a/b?sort=1 /?x=1&sort=a/b", "/a /a?resort=1"},
		{"?", "/?a /a/b?c", "/ /a"},
		{"/", "/ /a", ""},
	} {
		filter := fixture.Must(NewFilter([]string{c.pattern}, nil))
		for want, targets := range map[bool]string{true: c.matched, false: c.others} {
			for target := range strings.FieldsSeq(targets) {
				if got := filter.Judge(fixture.Must(fetch.Parse("http://a.example"+target))) == ""; got != want {
					t.Errorf("%s on %s should be %v", c.pattern, target, want)
				}
			}
		}
	}
	for _, pattern := range []string{"", "/[a", "https://a.example/*", "^/p/.*"} {
		if _, err := NewFilter(nil, []string{pattern}); err == nil {
			t.Errorf("%q is accepted", pattern)
		}
	}
}

func TestQueue(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var q queue
	var plain []string
	for range 50_000 {
		if len(plain) == 0 || random.IntN(5) < 3 {
			url := fmt.Sprint("http://a/", strings.Repeat("x", random.IntN(300)), random.IntN(100))
			q.push(url)
			plain = append(plain, url)
			continue
		}
		if got := q.pop(); got != plain[0] {
			t.Fatalf("got %s, want %s", got, plain[0])
		}
		plain = plain[1:]
		if q.isEmpty() != (len(plain) == 0) {
			t.Fatalf("isEmpty is wrong with %d left", len(plain))
		}
	}
}

var linkSamples = map[string]string{
	`<a href=" b?x=1&amp;y ">` + `<a href="#top"><a><area href=/c>`:              "/a/b?x=1&y /c",
	`<link rel=stylesheet href=s.css><link rel=next href=2>`:                     "/a/2",
	`<template><a href=t></a></template><!-- <a href=c> --><noscript><a href=n>`: "/a/n",
	`<meta http-equiv=Refresh content="0; URL='/en/'">`:                          "/en/",
	`<meta http-equiv=refresh content=300>`:                                      "",
	`<frameset><frame src=menu>`:                                                 "/a/menu",
	`<a href=b></a><meta name=robots content=none>`:                              "",
	`<meta name=mybot content="index nofollow"><a href=b>`:                       "",
	`<meta name=googlebot content=nofollow><a href=b>`:                           "/a/b",
	`<meta name=robots content="max-image-preview: none"><a href=b>`:             "/a/b",
}

func linksIn(t *testing.T, page string) ([]string, error) {
	return linksOf(t.Context(), &pipeline.Source{Bytes: []byte(page), Address: "http://h/a/"}, []string{"mybot"})
}

func TestLinks(t *testing.T) {
	for page, want := range linkSamples {
		if got := strings.Join(fixture.Must(linksIn(t, page)), " "); strings.ReplaceAll(got, "http://h", "") != want {
			t.Errorf("%s gives %s", page, got)
		}
	}
	for value, want := range map[string]bool{
		"noindex, nofollow": true, "none": true, "MyBot: nofollow": true, "max-snippet: 5, nofollow": true,
		"noindex": false, "googlebot: noindex, nofollow": false, "max-image-preview: none": false,
	} {
		if robotstag.NoFollow.InHeaders([]string{value}, []string{"mybot"}) != want {
			t.Errorf("X-Robots-Tag: %s should give %v", value, want)
		}
	}
}

func FuzzLinks(f *testing.F) {
	for page := range linkSamples {
		f.Add(page, "/a/*?b=*")
	}
	f.Fuzz(func(t *testing.T, page, pattern string) {
		filter, _ := NewFilter([]string{pattern}, nil)
		links, _ := linksIn(t, page)
		for _, link := range links {
			if !weburl.IsAbsolute(link) {
				t.Errorf("%q is not absolute", link)
			}
			address, err := fetch.Parse(link)
			if err != nil || !fetch.IsHTTP(link) {
				continue
			}
			filter.Judge(address)
			if again, err := fetch.Parse(address.String()); err == nil && KeyOf(again) != KeyOf(address) {
				t.Errorf("%s and %s are taken for two pages", link, address)
			}
		}
	})
}
