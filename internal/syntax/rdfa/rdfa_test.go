package rdfa_test

import (
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph"
	"github.com/itemgraph/itemgraph/format"
	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/internal/fixture/pagetest"
	"github.com/itemgraph/itemgraph/internal/pipeline"
	"github.com/itemgraph/itemgraph/item"
)

const address = "https://h.example/"

var (
	plain  = itemgraph.Options{Address: address, Syntax: item.RDFa}
	strict = itemgraph.Options{Address: address, Syntax: item.RDFa, Strict: true}
	tidy   = itemgraph.Options{Address: address, Syntax: item.RDFa, Tidy: true}
)

type example struct{ name, page, want string }

func checkItems(t *testing.T, options itemgraph.Options, examples []example) {
	t.Helper()
	for _, e := range examples {
		got := pagetest.Brief(t, pagetest.Extract(t, e.page, options))
		got = strings.ReplaceAll(got, address, "/")
		if got != e.want {
			t.Errorf("%s:\ngot  %s\nwant %s", e.name, got, e.want)
		}
	}
}

// thing returns an island of type Thing with this content.
func thing(content string) string {
	return `<div vocab="https://schema.org/" typeof="Thing">` + content + `</div>`
}

func TestItemsNestAsTheMarkupDoes(t *testing.T) {
	checkItems(t, plain, []example{
		{
			"property with typeof",
			thing(`<p property=author typeof=Person><b property=name>Ann</b></p>`),
			`{type:[s:Thing],{author:[{type:[s:Person],{name:[Ann]}}]}}`,
		},
		{
			"one blank node completes a rel once",
			thing(`<p rel=author><b property=name>Ann</b><b property=email>a</b></p>`),
			`{type:[s:Thing],{author:[{{name:[Ann],email:[a]}}]}}`,
		},
		{
			"rev",
			thing(`<p rev=owns resource=#a><b property=name>Ann</b></p>`),
			`{type:[s:Thing],{},reverse:{owns:[{id:/#a,{name:[Ann]}}]}}`,
		},
		{
			"a list stays in one run",
			thing(`<b property=step inlist>1</b><b property=step>x</b><b property=step inlist>2</b>`),
			`{type:[s:Thing],{step:[1,2,x]}}`,
		},
		{
			"later statements join their subject",
			`<p about=#a typeof=schema:Thing></p><p about=#a property=schema:name>A</p>`,
			`{type:[http://schema.org/Thing],id:/#a,{name:[A]}}`,
		},
		{
			"so does a title in a link",
			`<p about=/a typeof=foaf:Document><a href=/a rel=bookmark><b property=foaf:name>A</b></a></p>`,
			`{type:[http://xmlns.com/foaf/0.1/Document],id:/a,{name:[A]}}`,
		},
		{
			"a reused identifier keeps two things apart",
			`<p about="" typeof=x:T property=x:n>A</p><p about="" typeof=x:T property=x:n>B</p>`,
			`{type:[x:T],id:/,{x:n:[A]}},{type:[x:T],id:/,{x:n:[B]}}`,
		},
		{
			"a pattern that holds its own copy",
			`<p typeof=x:T><link property=rdfa:copy resource=_:p></p><div typeof=rdfa:Pattern resource=_:p>
				<p property=x:part typeof=x:Part><link property=rdfa:copy resource=_:p></p></div>`,
			`{type:[x:T],{x:part:[{type:[x:Part],id:_:rdfa1,{x:part:[_:rdfa1]}}]}}`,
		},
	})
}

func TestNamesAreShortInTheItemsVocabulary(t *testing.T) {
	checkItems(t, plain, []example{
		{
			"schema.org comes first",
			`<p prefix="s: https://schema.org/" typeof="foaf:Person s:Person">
				<b property="s:name https://schema.org/email foaf:nick">A</b></p>`,
			`{type:[http://xmlns.com/foaf/0.1/Person,s:Person],` +
				`{name:[A],email:[A],http://xmlns.com/foaf/0.1/nick:[A]}}`,
		},
		{
			"a missing slash",
			`<p vocab="https://schema.org" typeof=Thing><b property=name>A</b></p>`,
			`{type:[s:Thing],{name:[A]}}`,
		},
		{
			"a prefix ends with its element",
			`<p about=#a><i prefix="X: http://x.example/" property=x:a>1</i><i property=x:b>2</i></p>`,
			`{id:/#a,{a:[1],x:b:[2]}}`,
		},
		{
			"a scheme is no prefix",
			`<p about=#a prefix="http: http://x.example/" property="http://y.example/a">1</p>`,
			`{id:/#a,{a:[1]}}`,
		},
	})
}

func TestOnlyIslandsAreReadByDefault(t *testing.T) {
	const tags = `<meta property="og:title" content="T"><link rel="dc:creator" href="/me">`
	checkItems(t, plain, []example{
		{"role", `<nav role=navigation><a rel=license href=/l>about = us</a></nav>`, ``},
		{"tags", tags, ``},
		{"tags in an island", `<html vocab="https://schema.org/">` + tags + `<nav role=main>`, ``},
		{"link types", thing(`<a rel="nofollow noopener author" href=/a>A</a>`), `{type:[s:Thing],{author:[/a]}}`},
		{"no equals sign", `<p typeof><b property=schema:name>A</b></p>`, ``},
		{
			"context from outside",
			`<div prefix="x: http://x.example/" resource=#a property=x:out><p vocab="" property=x:in>1</p></div>`,
			`{id:/,{in:[1]}}`,
		},
		{"a bad URL", thing(`<a property=url href="http://[">A</a>`), `{type:[s:Thing],{url:[http://[]}}`},
	})
	checkItems(t, strict, []example{
		{"tags", `<meta property="og:title" content="T"><nav role=main>`, `{id:/,{title:[T]}}`},
		{"no word of an island", `<a rel=license href=/l>A</a>`, `{id:/,{license:[/l]}}`},
		{"no equals sign", `<p typeof><b property=schema:name>A</b></p>`, `{{name:[A]}}`},
	})
}

func TestRealPagesGiveNoNoise(t *testing.T) {
	items := 0
	for _, page := range fixture.Pages(t) {
		doc := pagetest.Extract(t, string(page.HTML), plain)
		items += len(doc.Items)
		for triple := range graphOf(t, doc) {
			if strings.Contains(triple[1], "ogp.me") || strings.Contains(triple[1], "#role") {
				t.Errorf("%s gives %q", page.Name, triple)
			}
		}
	}
	if items == 0 && !testing.Short() {
		t.Error("no page has RDFa")
	}
}

func TestTidiesAsMicrodataDoes(t *testing.T) {
	const content = `<b NAME=name> A <script>x</script>cup </b><img NAME=image src=blank.gif data-src=c.jpg>
		<picture NAME=logo><img src=l.png></picture><a NAME=sku href=/s>S1</a>
		<p lang=de NAME=offers TYPE=http://schema.org/Offer><b NAME=price>1.299,00</b>
		<link NAME=availability href="http://schema.org/InStock"><time NAME=validFrom>2012/10/10</time></p>`
	const page = `<div vocab=http://schema.org/ TYPE=http://schema.org/Product>` + content + `</div>`
	microdata := tidy
	microdata.Syntax = item.Microdata
	inMicrodata := strings.NewReplacer("NAME", "itemprop", "TYPE", "itemscope itemtype").Replace(page)
	inRDFa := strings.NewReplacer("NAME", "property", "TYPE", "typeof").Replace(page)
	want := graphOf(t, pagetest.Extract(t, inMicrodata, microdata))
	if difference := graphOf(t, pagetest.Extract(t, inRDFa, tidy)).Difference(want); difference != "" {
		t.Error(difference)
	}
	checkItems(t, tidy, []example{{
		"data-vocabulary.org",
		`<span typeof="v:Breadcrumb"><a rel="v:url" property="v:title" href="/a">A</a></span>`,
		`{type:[s:ListItem],{url:[/a],name:[A]}}`,
	}})
}

func TestLiterals(t *testing.T) {
	const xhtml = `xmlns="http://www.w3.org/1999/xhtml"`
	for _, e := range []example{
		{
			"XML",
			`<p xmlns:y=y: about=#a property=x:p datatype=rdf:XMLLiteral>1&lt;<b y:z='"' id=i><br><!--c--></b></p>`,
			`1&lt;<b ` + xhtml + ` xmlns:y="y:" id="i" y:z="&quot;"><br></br></b>`,
		},
		{
			"SVG",
			`<p about=#a property=x:p datatype=rdf:XMLLiteral><svg viewbox=0 /></p>`,
			`<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" viewBox="0"></svg>`,
		},
		{"an unbound prefix", `<p about=#a property=x:p datatype=rdf:XMLLiteral><o:p>1</o:p></p>`, ``},
		{"no XML name", `<p about=#a property=x:p datatype=rdf:XMLLiteral><b @click=f>1</b></p>`, ``},
		{"HTML", `<p about=#a property=x:p datatype=rdf:HTML>1<br>2</p>`, `1<br>2`},
	} {
		got := ""
		for _, it := range pagetest.Extract(t, e.page, plain).Items {
			got += it.Get("x:p").Text
		}
		if got != e.want {
			t.Errorf("%s:\ngot  %s\nwant %s", e.name, got, e.want)
		}
	}
}

func TestPlacesAndLanguages(t *testing.T) {
	doc := pagetest.Extract(t, "<html lang=en xml:lang=fr>\n"+thing("\n  <b property=name>A</b>"), plain)
	it := doc.Items[0]
	name := it.Get("name")
	if it.Syntax != item.RDFa || it.Vocabulary != "https://schema.org/" || it.Span.Line != 2 {
		t.Errorf("the item is %+v", it)
	}
	if name.Span.Line != 3 || name.Span.Column != 3 || name.Lang != "fr" {
		t.Errorf("the value is %+v", name)
	}
}

func TestBlankLabelsAreApartFromJSONLDs(t *testing.T) {
	page := pagetest.Script(`{"@context":"https://schema.org","@id":"_:a","name":"A"}`) +
		`<p about="_:a" property="schema:name">B</p>`
	doc := pagetest.Extract(t, page, itemgraph.Options{Syntax: item.AllSyntaxes})
	lines := strings.Split(pagetest.Write(t, format.NTriples, doc), "\n")
	if strings.Fields(lines[0])[0] == strings.Fields(lines[1])[0] {
		t.Errorf("one subject: %q", lines)
	}
}

func TestSigns(t *testing.T) {
	hasSigns := pipeline.SignsOf(item.RDFa)
	if !hasSigns([]byte(thing(""))) || hasSigns([]byte(`<meta property=og:title><script>typeof x</script> about`)) {
		t.Error("the signs do not tell an island from other pages")
	}
}
