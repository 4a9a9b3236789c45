//go:build integration

package integration

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/itemgraph/itemgraph/internal/fixture"
)

func testExamples(_ *testing.T, p playground) {
	const stirs = viewText + `?.split("Stir.").length - 1`
	p.set("#examples", "ordered.html")
	p.shows("@prefix")
	p.expect(stirs, "1")
	p.set("#format", "jsonld")
	p.shows("@context")
	p.expect(stirs, "1")
	p.set("[name=mapping]", "ordered")
	p.expect(stirs, "2")

	p.set("#examples", "duplicate.html")
	p.shows("color: sea green")
	p.expect(viewText+`?.split("sea green").length - 1`, "1")
	p.view("lint", "shade")
}

func testMessages(_ *testing.T, p playground) {
	// The status line is cleared by the next change.
	p.click("#share")
	p.expectPart(statusLine, "The link is copied")
	p.typePage("<p>")
	p.expect(statusLine, "")
	p.drop("lamp.html", fixture.Product("Lamp"))
	p.expectPart(statusLine, "Opened lamp.html")
	p.typeMore(" ")
	p.expect(statusLine, "")

	// Errors name the screen's controls, and no flags.
	p.set("[name=base]", "example")
	p.shows(`Page address: "example" is not an absolute URL`)
	p.set("[name=base]", "")
	p.set("[name=reading]", "strict")
	p.view("snippet", "always tidy")
	for page, want := range map[string]string{
		strings.Repeat("<div>", 11_000):           "tree depth limit",
		strings.Repeat("<p itemprop=a></p>", 300): "more messages were left out",
		"https://example.org/":                    "not its address",
	} {
		p.set("#source", page)
		p.view("lint", want)
		p.expect(viewText+`.includes("--")`, "false")
	}
}

func testPhone(t *testing.T, p playground) {
	p.do(chromedp.EmulateViewport(360, 640))
	p.set("#source", largeRecipe(t))
	for _, view := range views {
		p.click("#tab-" + view)
		p.expect(`$("#view").ariaBusy`, "false")
		p.expect(`[document.documentElement.scrollWidth, document.documentElement.scrollHeight]`, "360,640")
	}
	p.click("#copy")
	p.expect(statusLine, "Copied.")
	p.expect(`$("#status").getBoundingClientRect().bottom <= innerHeight`, "true")
}

func testPhoneEditor(_ *testing.T, p playground) {
	const lines = `Math.floor($("#source").clientHeight / 20)`
	p.do(chromedp.EmulateViewport(320, 568))
	p.expect(lines+" >= 7", "true")
	p.click("#enlarge")
	p.expect(lines+" >= 15", "true")
	p.click("#enlarge")

	// Lines wrap, and a selection far down in them comes into sight.
	p.set("#source", strings.Repeat("<p>Some words.</p> ", 500)+tealProduct)
	p.view("items", "colour: teal")
	p.click(".value")
	p.expect(`((s) => [s.scrollWidth <= s.clientWidth, s.scrollTop + s.clientHeight > s.scrollHeight - 60])(
		$("#source"))`, "true,true")

	p.set("#source", strings.Repeat("<p itemprop=a></p>", 150))
	p.expect(`$("#lint-count").textContent.length`, "3")
	p.expect(`$("#tab-formats").offsetTop === $("#tab-overview").offsetTop`, "true")
	p.click("#options")
	p.expect(`$$("header :is(input, select, button), .bar :is(button, select)")
		.filter((control) => control.getBoundingClientRect().right > innerWidth - 8).length`, "0")
	p.expect("document.documentElement.scrollWidth", "320")
}
