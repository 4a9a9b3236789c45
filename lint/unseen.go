package lint

import (
	"slices"

	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/internal/html/scan"
	"github.com/itemgraph/itemgraph/internal/syntax/jsonld"
	"github.com/itemgraph/itemgraph/internal/text/robotstag"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/lint/internal/markup"
	"github.com/itemgraph/itemgraph/schemaorg"
)

// The rules about markup that a consumer may never see, however sound it is.

// googlebot is the name by which pages address Google's crawler.
const googlebot = "googlebot"

var crawlerNames = scan.NewWords("robots", googlebot)

// checkIndexing changes no verdict, since a staging site says noindex on every page.
func (c *checker) checkIndexing() {
	isShown := func(v Verdict) bool { return !v.Retired }
	if !slices.ContainsFunc(c.verdicts, isShown) {
		return
	}
	report := func(span item.Span, where string) {
		c.add(noindex, span, "", func() words {
			return words{
				where + " tells search engines not to index the page",
				c.profile.Consumer + " leaves it out of its results, whatever its markup qualifies for",
				`remove "noindex", or "none", before the page goes live`,
			}
		})
	}
	crawler := []string{googlebot}
	for id, node := range c.tree.Tagged(html.Meta) {
		// Most pages have dozens, and a search of the tag is quicker than reading its attributes.
		if !crawlerNames.In(c.page.Text()[node.Source.From:node.Source.To]) {
			continue
		}
		if robotstag.NoIndex.InMeta(c.tree.Attr(id, html.AttrName), c.tree.Attr(id, html.AttrContent), crawler) {
			report(c.span(id), "this element")
			return
		}
	}
	if robotstag.NoIndex.InHeaders(c.options.RobotsHeaders, crawler) {
		report(wholePage, "the header X-Robots-Tag")
	}
}

var blockType = scan.NewWords("ld+json")

// checkScripts looks for JSON-LD in other scripts. Frameworks repeat in their data what they have already rendered,
// so only a type that the page lacks counts. Without a profile, the script must also show that it writes JSON-LD.
func (c *checker) checkScripts() {
	var known map[*schemaorg.Term]bool
	for id, node := range c.tree.Tagged(html.Script) {
		text, _ := c.tree.ScriptText(id)
		mayCount := len(text) > 0 && (c.options.hasProfile() || blockType.In(text))
		if !mayCount || c.explained[node.Source.From] || jsonld.IsBlock(c.tree, id) {
			continue
		}
		for _, name := range jsonld.InScript(text, new(scan.Census)) {
			if known == nil {
				known = c.typesInPage()
			}
			term := schemaorg.Find(name, schemaorg.Type)
			if term == nil || known[term] {
				continue
			}
			known[term] = true
			c.add(markupInScript, c.span(id), term.Name, func() words {
				return words{
					"this script holds JSON-LD of type " + term.Name + ", which the page's HTML lacks",
					"only consumers that run scripts can see it, so a verdict on it needs the rendered page",
					"put it in the HTML that the server sends, or check the page as a browser has rendered it",
				}
			})
		}
	}
}

func (c *checker) typesInPage() map[*schemaorg.Term]bool {
	types := map[*schemaorg.Term]bool{}
	for _, it := range c.items {
		for _, term := range markup.Types(it) {
			types[term] = true
		}
	}
	return types
}
