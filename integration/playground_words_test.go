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
	p.catchCopies()
	p.click("#share")
	p.expectPart(statusLine, "The link is copied")
	p.typePage("<p>")
	p.expect(statusLine, "")
	p.drop("lamp.html", fixture.Product("Lamp"))
	p.expectPart(statusLine, "Opened lamp.html")
	p.typePage("<p>")
	p.expect(statusLine, "")

	// A page with no address is told what that costs, and how to get one.
	p.set("#source", `<link rel=canonical href=https://example.org/a><p itemscope><a itemprop=url href=/b></a>`)
	p.shows("1 relative URL cannot be resolved")
	p.click(".link")
	p.view("items", "https://example.org/b")
	p.eval(`($("#source").select(), $("#source").dispatchEvent(new Event("paste")))`)
	p.expect(`$("[name=base]").value`, "")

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
	p.catchCopies()
	p.click("#copy")
	p.expect(statusLine, "Copied.")
	p.expect(`$("#status").getBoundingClientRect().bottom <= innerHeight`, "true")
}
