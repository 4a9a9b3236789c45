//go:build integration

package integration

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph/internal/fixture"
)

func jsonLD(members string) string {
	return `<script type="application/ld+json">{"@context": "https://schema.org", ` + members + "}</script>\n"
}

const lampMembers = `"@type": "Product", "name": "Lamp", ` +
	`"offers": {"@type": "Offer", "price": 5, "priceCurrency": "EUR"}`

func testVerdicts(_ *testing.T, p playground) {
	p.set("#source", `<script type="application/ld+json">{`+lampMembers+`}</script>`)
	p.shows("This may be why:")
	p.shows("JSON-LD with no @context")
	p.click(".message")
	p.expect(selection, "{")

	// A verdict on something else does not put the cause out of sight.
	p.set("#source", p.eval(sourceText)+jsonLD(`"@type": "VideoObject", "name": "Clip"`))
	p.shows("1 fault may hide markup from Google:")
	p.shows("JSON-LD with no @context")

	page := jsonLD(lampMembers) + `<p itemscope itemtype="https://schema.org/Product"><b itemprop="name">Lamp</b></p>`
	for i := range 50 {
		page += jsonLD(fmt.Sprintf(`"@type": "VideoObject", "name": "Clip %d"`, i))
	}
	p.set("#source", page)
	p.shows("Qualifies Product snippet Product in jsonld, line 1")
	p.shows("Does not qualify Product snippet Product in microdata, line 2")
	p.shows("More, for 50 items (50 not qualifying)")
}

const rowHeading = `$("#view[aria-busy=false] h2")?.textContent`

// newsPage has what could pass for its name or its subject: an id, its newspaper, and a product that it advertises.
var newsPage = "<title>Fish &amp; chips – The Daily Ladle</title>\n<h1>Fish &amp; chips</h1>\n" +
	`<meta property="og:image" content="https://news.example/fish.jpg">` + "\n" +
	jsonLD(`"@type": "NewsArticle", "name": "0b9e7c1a-5f7e-4c52-9d35-3e1f6f2a8c44", "headline": "Fish &amp; chips",
		"publisher": {"@type": "NewsMediaOrganization", "name": "The Daily Ladle"}, "datePublished": "soon",
		"keywords": ["the North Sea's fisheries", "potatoes and their prices", "vinegar", "salt"]`) +
	`<aside itemscope itemtype="https://schema.org/Product"><a itemprop="url" href="https://shop.example/fryer">` +
	`<b itemprop="name">Fryer</b></a></aside>`

func testRow(t *testing.T, p playground) {
	p.set("#source", newsPage)
	p.expect(rowHeading, "article Fish & chips")
	p.click(".subject")
	p.expect(selection, "{")
	p.click(".nulls summary")
	p.shows(`published"soon" at 5:`)

	// Copy gives the command's row.
	p.click("#copy")
	p.expect(statusLine, "Copied.")
	copied := p.clipboard()
	for _, want := range []string{`"kind": "article"`, `"headline": "Fish & chips"`} {
		if !strings.Contains(copied, want) {
			t.Errorf("the clipboard lacks %s: %s", want, copied)
		}
	}
}

// caretPosition is the line and column at which the selection starts.
const caretPosition = `((lines) => lines.length + ":" + ([...lines.at(-1)].length + 1))(
	$("#source").value.slice(0, $("#source").selectionStart).split("\n"))`

func testCellSources(t *testing.T, p playground) {
	for _, page := range []string{p.eval(sourceText), newsPage, largeRecipe(t)} {
		subject, sources := explainRow(t, page)
		p.set("#source", page)
		p.shows(subject)
		p.expect(`$$("[data-key^='cell ']").length`, fmt.Sprint(len(sources)))
		for column, from := range sources {
			position := fmt.Sprintf("%d:%d", from.Line, from.Column)
			p.click(fmt.Sprintf("[data-key='cell %s']", column))
			p.expect(statusLine, fmt.Sprintf("%s: from %s in %s at %s.", column, from.Path, from.Syntax, position))
			p.expect(caretPosition, position)
		}
	}
	p.expect(`$$("[data-key='cell ingredients'] + ol li").length > 5`, "true")

	p.set("#source", fixture.Product("Lamp"))
	p.set("[name=base]", "https://example.org/lamp")
	p.shows("https://example.org/lamp")
	p.click("[data-key='cell url']")
	p.expect(statusLine, "url: from Page address.")
}

type cellSource struct {
	Syntax, Path string
	Line, Column int
}

// explainRow returns what the command says of a page's row.
func explainRow(t *testing.T, page string) (subject string, sources map[string]cellSource) {
	s := newShell(t)
	output := s.run("itemgraph", "--table=auto", "--explain", "-f", "jsonl", s.write("page.html", page))
	var row struct{ Explain map[string]json.RawMessage }
	fixture.Must(0, json.Unmarshal([]byte(output), &row))
	fixture.Must(0, json.Unmarshal(row.Explain["subject"], &subject))
	delete(row.Explain, "subject")
	fixture.Must(0, json.Unmarshal(fixture.Must(json.Marshal(row.Explain)), &sources))
	return subject, sources
}

func testEmptyRow(_ *testing.T, p playground) {
	p.set("#source", "<p>Some words.")
	p.shows("The page has no value for any column.")
	p.shows("No items.")
	p.expect(rowHeading, "preview ")

	p.set("#source", "<title>Lamps</title>"+fixture.Product("Harbour")+fixture.Product("Desk")+fixture.Product("Floor"))
	p.expect(rowHeading, "listing Lamps")
	p.shows("singles one out")
	p.shows("noteslisting")
}
