package profile

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/internal/paths"
	"github.com/itemgraph/itemgraph/internal/pipeline"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/limit"
)

// judged returns each verdict of one feature on some JSON-LD as its type and gaps, such as "Product(offers.price)".
// A value is unusable if it is "bad".
func judged(t *testing.T, feature, members string) string {
	p := fixture.Must(load(fstest.MapFS{"p/f.toml": {Data: []byte(feature)}}, "p", "P"))
	members = strings.NewReplacer("'", `"`, "is:", `"@type":`).Replace(members)
	page := `<script type="application/ld+json">{"@context":"https://schema.org",` + members + `}</script>`
	source := &pipeline.Source{Bytes: []byte(page)}
	doc := fixture.Must(pipeline.Extract(t.Context(), source, &pipeline.Request{Syntaxes: item.JSONLD}))
	usable := func(_ string, v *item.Value) bool { return v.Text != "bad" }
	var all []string
	for verdicts := range p.Judge(doc, paths.NewWalker(doc, limit.Set{}), usable) {
		var gaps []string
		for _, gap := range verdicts[0].Gaps {
			gaps = append(gaps, gap.Way+strings.Join(gap.Names, "|"))
		}
		all = append(all, fmt.Sprintf("%s(%s)", verdicts[0].Type, strings.Join(gaps, " ")))
	}
	return strings.Join(all, " ")
}

func TestWhichItemsARootIsFor(t *testing.T) {
	const related = `'@graph':[{is:'Product','isRelatedTo':{'@id':'#b'}},{is:'Car','@id':'#b'}]`
	for _, c := range []struct{ root, members, want string }{
		{``, `is:'Car'`, "Car()"},
		{`except = ["Vehicle"]`, `is:'Car'`, ""},
		{``, `is:'WebPage','about':{is:'Product'}`, ""},
		{``, `is:'WebPage','mainEntity':{is:'Product'}`, "Product()"},
		{`under = ["about"]`, `is:'WebPage','about':{is:'Product'}`, "Product()"},
		{`anywhere = true`, `is:'WebPage','about':{is:'Product'}`, "Product()"},
		{`nested = true`, `is:'Product'`, ""},
		{``, related, "Product() Car()"},
		{`not-just = ["isRelatedTo"]`, related, "Product()"},
		{`not-just = ["isRelatedTo"]`, strings.Replace(related, "},", ",'model':{'@id':'#b'}},", 1), "Product() Car()"},
		{`when = "offers"`, `is:'Product'`, ""},
		{`unless = "offers"`, `is:'Product','offers':{'price':1}`, ""},
	} {
		feature := "shapes.a = {}\n[[roots]]\ntypes = ['Product']\nshape = 'a'\n" + c.root
		if got := judged(t, feature, c.members); got != c.want {
			t.Errorf("%s on %s gives %q", c.root, c.members, got)
		}
	}
}

func TestWhatAShapeFindsLacking(t *testing.T) {
	const start = `roots = [{ types = ["Product"], shape = "a" }]
		shapes.review = { types = ["Review"], required = ["author"] }
		shapes.crumb = { types = ["ListItem"], required = [{ path = "item", form = "link", except-last = true }] }
		[shapes.a]
	`
	const reviews = `parts = [{ path = "review", shapes = ["review"], alternative = true }]`
	const crumbs = `parts = [{ path = "itemListElement", shapes = ["crumb"] }]`
	for _, c := range []struct{ shape, members, want string }{
		{`required = ["name", "sku|gtin"]`, `'gtin':'1'`, "name"},
		{`required = ["name"]`, `'name':'bad'`, "name"},
		{`recommended = ["name"]`, `'name':'bad'`, ""},
		{`required = [{ path = "sku", when = "offers" }]`, `'name':'A'`, ""},
		{`required = [{ path = "image", count = 2 }]`, `'image':['a','bad']`, "image"},
		{`required = [{ path = "name", longest = 2 }]`, `'name':'éé'`, ""},
		{`required = [{ path = "name", longest = 2 }]`, `'name':'abc'`, "name"},
		{`required = [{ path = "weight", form = "positive" }]`, `'weight':0`, "weight"},
		{`required = [{ path = "sku", all = "distinct" }]`, `'sku':['a',' a']`, "sku"},
		{`required = [{ path = "color", all = "equal" }]`, `'color':['a','b']`, "color"},
		{`required = ["name"]` + "\n" + `inherits = "isVariantOf"`, `'isVariantOf':{'name':'G'}`, ""},
		{reviews, `'review':[{'name':'A'},{'author':'B'}]`, ""},
		{reviews, `'review':{'name':'A'}`, "review.author"},
		{reviews, `'review':{is:'Person'}`, "review"},
		{reviews + "\n" + `enough = "offers"`, `'review':{'name':'A'},'offers':{'price':1}`, ""},
		{crumbs, `'itemListElement':[{'position':2},{'position':1,'item':'/a'}]`, ""},
		{crumbs, `'itemListElement':[{'position':2,'item':'/a'},{'position':1}]`, "itemListElement.item"},
	} {
		if got := judged(t, start+c.shape, `is:'Product',`+c.members); got != "Product("+c.want+")" {
			t.Errorf("%s on %s gives %s", c.shape, c.members, got)
		}
	}
}
