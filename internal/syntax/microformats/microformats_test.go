package microformats_test

import (
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph"
	"github.com/itemgraph/itemgraph/format"
	"github.com/itemgraph/itemgraph/internal/fixture/pagetest"
	"github.com/itemgraph/itemgraph/item"
)

var (
	byDefault = itemgraph.Options{Address: "https://h.example/", Syntax: item.Microformats}
	strictly  = itemgraph.Options{Address: "https://h.example/", Syntax: item.Microformats, Strict: true}
	tidily    = itemgraph.Options{Address: "https://h.example/", Syntax: item.Microformats, Tidy: true}
)

type testCase struct{ name, page, want string }

// brief writes items as type{name:value|value name:value}.
func brief(items ...*item.Item) string {
	var written []string
	for _, it := range items {
		var properties []string
		for _, p := range it.Properties {
			var values []string
			for _, v := range p.Values {
				if v.Item != nil {
					v.Text = brief(v.Item)
				}
				values = append(values, v.Text)
			}
			properties = append(properties, p.Name+":"+strings.Join(values, "|"))
		}
		written = append(written, strings.Join(it.Types, "+")+"{"+strings.Join(properties, " ")+"}")
	}
	shorten := strings.NewReplacer(item.MicroformatProfile, "", "https://h.example/", "~/")
	return shorten.Replace(strings.Join(written, " "))
}

func check(t *testing.T, options itemgraph.Options, cases []testCase) {
	t.Helper()
	for _, c := range cases {
		if got := brief(pagetest.Extract(t, c.page, options).Items...); got != c.want {
			t.Errorf("%s:\ngot  %s\nwant %s", c.name, got, c.want)
		}
	}
}

func TestRoots(t *testing.T) {
	check(t, byDefault, []testCase{
		{"modern", `<a class="h-card" href=/a><img src=b alt=Ann></a>`, "h-card{name:Ann photo:~/b url:~/a}"},
		{"classic", `<p class=vcard><a class="fn url" href=/a>Ann</a>`, "h-card{name:Ann url:~/a}"},
		{"several", `<p class="h-x h-card h-x">Ann`, "h-card+h-x{name:Ann}"},
		{"modern wins", `<p class="hentry h-card"><b class=entry-title>A</b> <b class=p-org>B</b>`, "h-card{org:B}"},
		{"a child", `<div class=h-feed><p class=h-entry>A</p><b class=p-name>B`, "h-feed{name:B} h-entry{name:A}"},
		{"a property", `<p class=hentry><b class="author vcard"><i class=fn>Ann`, "h-entry{author:h-card{name:Ann}}"},
		{"white space", "<p class='a\nvcard\tb'><b class='c\nfn'>Ann", "h-card{name:Ann}"},
		{"escaped spaces", `<p class="a&#x20;vcard&#x20;b"><b class=fn>Ann`, "h-card{name:Ann}"},
		{"letter case", `<p class="vCard H-card h-Card"><b class=fn>Ann`, ""},
		{"a list's item", `<ul class=vcard><li class=item><b class=fn>Ann`, "h-card{name:Ann}"},
		{"a review's item", `<ul class=hreview><li class=item><b class=fn>Tea`, "h-review{item:h-item{name:Tea}}"},
		{"a template", `<template class=h-card><p class=h-card>Ann</template>`, ""},
		{"a later body tag", `<body><p class=fn>Ann</p><body class=vcard>`, "h-card{name:Ann}"},
	})
}

func TestTheDefaultDropsNoise(t *testing.T) {
	for _, c := range []struct{ name, page, byDefault, strictly string }{
		{"a height", `<p class="h-full h-4">A`, "", "h-full{name:A}"},
		{"a height with padding", `<p class=h-screen><b class=p-px>A`, "", "h-screen{px:A}"},
		{
			"a height inside a root", `<div class=h-card><p class=h-auto><b class=p-name>A`,
			"h-card{name:A}", "h-card{} h-auto{name:A}",
		},
		{"unknown and implied", `<p class=h-wrap>A`, "", "h-wrap{name:A}"},
		{"unknown and explicit", `<p class=h-wine><b class=p-year>1`, "h-wine{year:1}", "h-wine{year:1}"},
		{"empty", `<body class=hfeed><p class=h-card></p>`, "", "h-feed{} h-card{name:}"},
		{"a bare root", `<p class=hentry><b class="author vcard">A`, "h-entry{author:A}", "h-entry{author:h-card{}}"},
		{"no source", `<p class=vcard><img class=photo>`, "", "h-card{photo:~/}"},
	} {
		check(t, byDefault, []testCase{{c.name, c.page, c.byDefault}})
		check(t, strictly, []testCase{{c.name + ", strictly", c.page, c.strictly}})
	}
}

func TestValueParts(t *testing.T) {
	start := func(parts ...string) string {
		return `<p class=h-x><i class=p-name></i><i class=dt-a><b class=value>` +
			strings.Join(parts, `</b><b class=value>`)
	}
	for want, parts := range map[string][]string{
		"2020-01-02 19:00":        {"7pm", "2020-01-02"},
		"2020-01-02 00:30":        {"2020-01-02", "12:30 a.m."},
		"2020-01-02 12:00":        {"2020-01-02", "12PM"},
		"2020-033 07:05:09-0500":  {"2020-033", "7:05:09", "-05:00"},
		"2020-01-02 08:00Z":       {"2020-01-02", "08:00z", "2021-01-01", "09:00"},
		"2020-01-02T03:04:05+01":  {"2020-01-02T03:04:05+01", "09:00"},
		"2020-01-02":              {"2020-01-02", "noon"},
		"PT1H":                    {"PT1H"},
		"the first of some month": {"the first of some month"},
	} {
		check(t, byDefault, []testCase{{want, start(parts...), "h-x{name: a:" + want + "}"}})
	}
	check(t, byDefault, []testCase{
		{"text", `<p class=vcard><i class=tel>Tel <b class=value>1</b>-<abbr class=value title=2>`, "h-card{tel:12}"},
		{"a title", `<p class=hproduct><i class=price><b class=value-title title=9></b>nine`, "h-product{price:9}"},
		{
			"an end with no date",
			`<p class=vevent><i class=dtend>9pm</i><time class=dtstart datetime=2020-01-02T19:00>`,
			"h-event{end:2020-01-02 21:00 start:2020-01-02T19:00}",
		},
	})
}

func TestIncludes(t *testing.T) {
	far := strings.Repeat("<br>", 1000)
	check(t, byDefault, []testCase{
		{
			"far after",
			`<title>t</title><p class=vcard><a class=include href=#x>y</a></p>` + far + `<b id=x class=fn>Ann</b>`,
			"h-card{name:Ann}",
		},
		{"itself", `<p class=vcard id=x itemref="x y y"><b class=fn id=y>Ann`, "h-card{name:Ann}"},
		{"an ancestor", `<div id=x><b class=org>O</b><p class=vcard itemref=x><b class=fn>Ann`, "h-card{name:Ann}"},
		{
			"a cycle of parts",
			`<p class=vcard itemref=x><p id=x itemref=y class=fn>Ann<p id=y itemref=x class=org>O`,
			"h-card{name:Ann org:O}",
		},
		{
			"a cycle of roots",
			`<p class="agent vcard" id=x itemref=y>Ann<p class="agent vcard" id=y itemref=x>Bo`,
			"h-card{agent:h-card{agent:Ann}} h-card{agent:Ann}",
		},
		{"as text", `<p class=vcard><b class=fn><a class=include href=#x></a></b><p id=x>Ann`, "h-card{name:Ann}"},
		{"not in a modern root", `<p class=h-card itemref=x>Ann<p id=x class=p-org>O`, "h-card{name:Ann}"},
	})
}

func TestTidyReading(t *testing.T) {
	check(t, tidily, []testCase{
		{"text", `<div class=h-entry><div class=e-content><p>A  b<img src=c><p>d<script>e`, "h-entry{content:A b\nd}"},
		{"only an image", `<p class=vcard><b class=fn><img alt="Ann  Lee">`, "h-card{name:Ann Lee}"},
		{"a late image", `<p class=vcard><img class=photo src=blank.gif data-src=a.jpg>`, "h-card{photo:~/a.jpg}"},
		{
			"no URL is invented",
			`<p class=vcard><b class=email>a@b.example</b><b class=url>/a</b>`,
			"h-card{email:a@b.example url:~/a}",
		},
		{"a date", `<p class=hentry><b class=updated>March 4, 2020</b>`, "h-entry{updated:2020-03-04}"},
	})
}

func TestItemsAreOrdinary(t *testing.T) {
	const page = "<p class=h-event lang=de>\n<a class='p-name u-url' href=/a>Fest</a><b class=dt-start>2020-01-02</b>"
	doc := pagetest.Extract(t, page, tidily)
	name := doc.Items[0].Get("name")
	if name.Span.String() != "2:1" || !name.Visible || !name.LaidOut || doc.Items[0].Span.String() != "1:1" {
		t.Errorf("the name is %+v, in an item at %v", name, doc.Items[0].Span)
	}
	triples := pagetest.Write(t, format.NTriples, doc)
	for _, want := range []string{
		`#type> <http://microformats.org/profile/h-event>`,
		`<http://microformats.org/profile/name> "Fest"@de`,
		`<http://microformats.org/profile/url> <https://h.example/a>`,
		`<http://microformats.org/profile/start> "2020-01-02"^^<http://www.w3.org/2001/XMLSchema#date>`,
	} {
		if !strings.Contains(triples, want) {
			t.Errorf("no %s in\n%s", want, triples)
		}
	}
	options := byDefault
	options.InnerHTML = true
	doc = pagetest.Extract(t, `<p class=h-entry><i class=e-content>A<b>b`, options)
	if got := doc.Items[0].Get("content").HTML(); got != "A<b>b</b>" {
		t.Errorf("the inner HTML is %q", got)
	}
}
