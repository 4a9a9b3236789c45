//go:build integration

package integration

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const address = `$("[name=base]").value`

func shopPage(head string) string {
	return head + `<p itemscope itemtype="https://schema.org/Product"><b itemprop="name">Lamp</b>` +
		`<a itemprop="url" href="/lamp"></a>`
}

func testAddress(_ *testing.T, p playground) {
	first := shopPage(`<link rel="canonical" href="https://first.example/lamp">`)
	second := shopPage(`<link rel="canonical" href="https://second.example/lamp">`)
	for _, leave := range []func(){
		func() {},
		func() { p.do(chromedp.Reload()) },
		func() {
			p.focus("#source")
			p.press("a", chromedp.ModifierCtrl)
			p.press(kb.Delete)
			p.shows("No items")
		},
	} {
		p.pastePage(first)
		p.shows("1 relative URL cannot be resolved")
		p.click(".link")
		p.typeMore(" ") // an edit keeps the address
		p.shows("https://first.example/lamp")
		leave()
		p.expect(`$("#source").readOnly`, "false")
		p.pastePage(second)
		p.shows("1 relative URL cannot be resolved")
		p.expect(address, "")
	}

	// An address that was typed may be meant for the next page. It stays, with a note if it looks wrong.
	p.set("[name=base]", "https://typed.example/")
	p.pastePage(first)
	p.shows("is on typed.example, but the page says that it is on first.example")
	p.click(".link")
	p.expect(address, "https://first.example/lamp")
}

func testXHTML(_ *testing.T, p playground) {
	const markup = `$("[name=markup]").value`
	const page = `<html xmlns="http://www.w3.org/1999/xhtml"><head><script src="a.js"/></head>` +
		`<body><p itemscope=""><b itemprop="name">After the script</b></p></body></html>`
	p.click("#tab-items")
	p.drop("page.xhtml", page)
	p.shows("name: After the script")
	p.do(chromedp.Reload())
	p.view("formats", "After the script")
	p.pastePage("<p>")
	p.expect(markup, "html")

	p.drop("page.html", page)
	p.expect(sourceText, page)
	p.view("items", "No items")
	p.set("[name=markup]", "xhtml")
	p.shows("After the script")
}
