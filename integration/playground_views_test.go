//go:build integration

package integration

import (
	"strconv"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func testRealPage(t *testing.T, p playground) {
	for _, example := range []string{"loop.html", "duplicate.html", "ordered.html"} {
		p.set("#examples", example)
	}
	p.expect(`$$(".changed").length`, "0")
	p.set("#source", largeRecipe(t))
	p.view("overview", "The Recipe at ")
	p.expectPart(`$("#view h2").textContent`, "recipe Basic + Awesome Broccoli Cheese Soup")
	p.expectPart(`$(".verdict").textContent`, "Qualifies Recipe")
	p.expect(`$$("dt").find((dt) => dt.textContent === "rating").getBoundingClientRect().bottom < innerHeight`, "true")
	p.expectPart(`$(".syntax-chips").textContent`, "jsonld")

	// A count leads to its items.
	p.click(`[data-key="type:AggregateRating"]`)
	p.shows("ratingValue")
	p.expect(`$("#filter").value`, "type:AggregateRating")
	p.set("#filter", "DUTCH oven")
	p.shows("text: In a large soup pot")

	// The main thing is first and open, all else is folded, and each tree is one Tab stop.
	p.set("#filter", "")
	p.shows("What the page is about")
	p.expect(`$$("[role=treeitem][aria-expanded=true] .type").map((type) => type.textContent.trim())`, "Recipe")
	p.expect(`$$("[role=treeitem]").length < 60`, "true")
	p.expect(`$$("#view [tabindex='0']").length`, "2")
	p.focus(`.group[data-key$=recipeIngredient]`)
	p.press(kb.ArrowRight + kb.ArrowRight)
	p.expectPart("document.activeElement.textContent", "butter")
}

// overlaps counts the pairs of boxes that touch.
const overlaps = `$$(".node").map((node) => node.getBoundingClientRect()).flatMap((a, i, all) =>
	all.slice(0, i).filter((b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom)).length`

func testGraph(t *testing.T, p playground) {
	p.set("#source", largeRecipe(t))
	p.view("graph", "ratingValue: ")
	p.expect(`$(".node .type").textContent`, "Recipe")
	p.expect(`$(".graph").offsetHeight < 1000`, "true")
	p.expect(`$$(".node").filter((node) => node.children.length < 2).length`, "0")
	p.expect(overlaps, "0")

	const steps = `$$(".node .type").filter((type) => type.textContent === "HowToStep").length > 0`
	p.expect(steps, "false")
	p.click(`.port[title=recipeInstructions]`)
	p.expect(steps, "true")
	p.expect(overlaps, "0")
	p.click(`[aria-label="Start from this AggregateRating"]`)
	p.expect(`$(".node .type").textContent`, "AggregateRating")
	p.shows("aggregateRating of")
}

func testLoops(_ *testing.T, p playground) {
	p.set("#examples", "loop.html")
	p.shows("are pruned")
	p.expect(`$$(".edge.loop").length`, "2")
	p.set("[name=loops]", "reject")
	p.shows("rejected an itemref loop")
	p.view("lint", "itemref-loop")

	// Pruning cuts the Gallery off.
	p.set("#source", `<div itemscope itemref=a><b itemprop=name>Museum</b></div>
		<div id=a itemprop=next itemscope itemref=b><b itemprop=name>Hall</b></div>
		<div id=b itemprop=next itemscope itemref=a><b itemprop=name>Gallery</b></div>`)
	p.click("#tab-graph")
	for policy, fate := range map[string]string{"prune": "are pruned", "keep": "are kept"} {
		p.set("[name=loops]", policy)
		p.shows(fate)
		p.expect(`$$(".node .text").map((caption) => caption.textContent)`, "Museum,Hall,Gallery")
		p.expect(viewText+`.includes("only in a loop")`, strconv.FormatBool(policy == "prune"))
	}
}

func testGraphThroughEdits(_ *testing.T, p playground) {
	const start = `$(".node .text").textContent`
	page := func(people string) string {
		return `<script type="application/ld+json">{"@context": "https://schema.org", "@type": "Recipe",
			"name": "Soup", "recipeIngredient": ["leek", "salt", "water"], "author": [` + people + `]}</script>`
	}
	person := func(name string) string { return `{"@type": "Person", "name": "` + name + `"},` }
	p.set("#source", page(person("Ann")+person("Bea")))
	p.view("graph", "3 recipeIngredient: leek · salt · water")
	p.click(`.node:last-child .centre`)
	p.expect(start, "Bea")
	for _, edit := range []struct{ people, want string }{
		{person("Cy") + person("Ann") + person("Bea"), "Bea"},
		{person("Cy") + person("Ann") + person("Beatrix"), "Beatrix"},
		{person("Cy") + person("Ann"), "Soup"},
		{person("Beatrix") + person("Cy") + person("Ann"), "Beatrix"},
	} {
		p.set("#source", page(edit.people))
		p.shows(edit.want)
		p.expect(start, edit.want)
	}
}
