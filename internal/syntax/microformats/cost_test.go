package microformats_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph"
	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/internal/page"
	"github.com/itemgraph/itemgraph/internal/pipeline"
	"github.com/itemgraph/itemgraph/internal/syntax/microformats"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/limit"
)

// numbered repeats a pattern, with each number from 0 as its first argument and the next as its second.
func numbered(pattern string, n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, pattern, i, i+1)
	}
	return text.String()
}

// workOf returns what the meter counts for reading a page.
func workOf(t *testing.T, text string, reading page.Reading) int {
	run := fixture.Must(pipeline.Inspect(t.Context(), &pipeline.Source{Bytes: []byte(text)}, item.Microformats))
	defer run.Release()
	room := run.Page.Room()
	fixture.Must(run.Read(&pipeline.Request{Syntaxes: item.Microformats, Reading: reading}))
	return room - run.Page.Room()
}

func TestWorkIsLinear(t *testing.T) {
	for name, shape := range map[string]func(n int) string{
		"children":      func(n int) string { return strings.Repeat(`<div class=h-card><i class=p-name>a</i>`, n) },
		"implied names": func(n int) string { return strings.Repeat(`<div class=h-card>a`, n) },
		"nested items":  func(n int) string { return strings.Repeat(`<div class="agent vcard"><i class=fn>a</i>`, n) },
		"nested parts": func(n int) string {
			return `<p class=h-x><i class=p-a>` + strings.Repeat(`<i class=value>a`, n)
		},
		"many names": func(n int) string { return `<p class=h-x>` + numbered(`<i class=p-%d%d-a>a</i>`, n) },
		"a shared root": func(n int) string {
			address := `<p id=x class=adr>` + strings.Repeat(`<i class=region>a</i>`, n)
			return strings.Repeat(`<p class=vcard itemref=x>`, n) + address
		},
		"a cycle of roots": func(n int) string {
			return numbered(`<p class="agent vcard" id=i%d itemref="i%d i0">a`, n)
		},
	} {
		for _, reading := range []page.Reading{{}, {Strict: true}, {Tidy: true}} {
			small := workOf(t, shape(200), reading)
			large := workOf(t, shape(800), reading)
			if small == 0 || large > 5*small {
				t.Errorf("%s, %+v: the work grows from %d to %d", name, reading, small, large)
			}
		}
	}
}

// These shapes have a result, or need a search, that grows faster than the page. The meter counts all of that.
func TestCostlyPagesAreRefused(t *testing.T) {
	for name, shape := range map[string]func(n int) string{
		"nested content": func(n int) string {
			return `<div class=h-x>` + strings.Repeat(`<div class=e-a>some words`, n)
		},
		"nested nothing": func(n int) string { return `<div class=h-x>` + strings.Repeat(`<div class=p-a>`, n) },
		"many classes": func(n int) string {
			return `<p class=h-x><i class="` + strings.Repeat("p-a ", n) + `">` + strings.Repeat("<br>", n)
		},
		"a shared part": func(n int) string {
			return strings.Repeat(`<p class=vcard itemref=x>`, n) + `<p id=x>` + strings.Repeat(`<br>`, n)
		},
		"a chain of parts": func(n int) string {
			return `<p class=vcard itemref=i0>` + numbered(`<p id=i%d itemref=i%d>`, n)
		},
		"nested items": func(n int) string { return strings.Repeat(`<div class="p-a h-x">`, n) },
	} {
		for _, options := range []itemgraph.Options{byDefault, strictly, tidily} {
			options.Limits.ResultSize = 4 << 20
			pageOf := func(n int) error {
				_, err := itemgraph.Extract([]byte(shape(n)), options)
				return err
			}
			if small, large := pageOf(50), pageOf(5000); small != nil || !errors.As(large, new(*limit.Error)) {
				t.Errorf("%s: a small page gives %v, and a large one %v", name, small, large)
			}
		}
	}
}

func TestWhatOnlyLooksLikeARootNeedsNoTree(t *testing.T) {
	for text, want := range map[string]bool{
		`<p class="a h-full h-screen h-4 p-4">`:   false,
		`<style>.hentry, p .vcard {}</style>`:     false,
		`<script>a = {"geo": "adr"}</script>`:     false,
		`<p class="a" title="a vcard b">`:         false,
		`<p class="my-vcard geography">`:          false,
		`<p class="a">Download a vcard now`:       false,
		`<p class="a vcard">`:                     true,
		`<p class = h-card>`:                      true,
		`<p class="before:content-['a'] h-card">`: true,

		`<p class="` + strings.Repeat("a ", 1000) + `vcard">`: true,
	} {
		text = "<!doctype html>" + text
		got := false
		for at := range len(text) {
			for _, word := range microformats.Needs.Words {
				if strings.HasPrefix(text[at:], word) && microformats.Needs.Confirm([]byte(text), at, page.Reading{}) {
					got = true
				}
			}
		}
		if got != want {
			t.Errorf("%.80s: a root is suspected: %v", text, got)
		}
	}
}
