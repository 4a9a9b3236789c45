//go:build integration

package integration

import (
	"fmt"
	"testing"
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

	page := jsonLD(lampMembers) + `<p itemscope itemtype="https://schema.org/Product"><b itemprop="name">Lamp</b></p>`
	for i := range 50 {
		page += jsonLD(fmt.Sprintf(`"@type": "VideoObject", "name": "Clip %d"`, i))
	}
	p.set("#source", page)
	p.shows("Qualifies Product snippet Product in jsonld, line 1")
	p.shows("Does not qualify Product snippet Product in microdata, line 2")
	p.shows("More, for 50 items (50 not qualifying)")
}
