//go:build integration

package integration

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/itemgraph/itemgraph/internal/fixture"
)

// typePage replaces the text by typing, and leaves the caret at its end.
func (p playground) typePage(text string) {
	p.eval(`($("#source").focus(), $("#source").select())`)
	p.insert(text)
}

func testWorkIsKept(t *testing.T, p playground) {
	mine := fixture.Product("Mine")
	p.set("[name=base]", "https://example.org/mine")
	p.view("items", "Harbour Lamp")
	p.typePage(mine)
	p.do(chromedp.Reload()) // at once, with no pause
	p.shows("name: Mine")
	p.expect(`$("[name=base]").value`, "https://example.org/mine")

	p.typePage(mine + "more")
	p.do(chromedp.Navigate("about:blank"))
	p.eval("setTimeout(() => history.back())")
	p.expect(sourceText, mine+"more")

	other := p.newTab(t, p.address)
	other.expect(sourceText, mine+"more")

	// What cannot be stored is said to be at risk, and nothing older stands in for it.
	other.eval(`Storage.prototype.setItem = () => { throw new Error("full") }`)
	other.set("#source", mine)
	other.expectPart(statusLine, "a reload would lose it")
	other.expect(`dispatchEvent(new Event("beforeunload", {cancelable: true}))`, "false")
	other.expect(`JSON.stringify(sessionStorage).includes("more")`, "false")
}

func testUndo(_ *testing.T, p playground) {
	mine := fixture.Product("Mine")
	p.typePage(mine)
	p.focus("#examples")
	p.press(kb.ArrowDown + kb.ArrowDown)
	p.shows("Lamp Museum")
	p.expectPart(statusLine, "Undo brings back your page")
	p.press("z", chromedp.ModifierCtrl)
	p.expect(sourceText, mine)
	p.press("y", chromedp.ModifierCtrl)
	p.shows("Lamp Museum")
	p.click("#undo")
	p.expect(sourceText, mine)

	// Typing is undone first, then the replacement, and no two pages are ever joined.
	dropped := fixture.Product("Dropped")
	p.drop("a.html", dropped)
	p.expect(sourceText, dropped)
	p.focus("#source")
	p.insert("typed")
	for _, want := range []string{dropped, mine, mine} {
		p.press("z", chromedp.ModifierCtrl)
		p.expect(sourceText, want)
	}

	// The replaced page is kept through a reload.
	p.set("#examples", "duplicate.html")
	p.do(chromedp.Reload())
	p.shows("sea green")
	p.click("#undo")
	p.expect(sourceText, mine)
}

func testLinks(_ *testing.T, p playground) {
	shared := fixture.Product("Shared")
	p.typePage(shared)
	p.set("[name=reading]", "tidy")
	p.view("items", "Shared")
	p.eval(`navigator.clipboard.writeText = () => Promise.reject()`)
	p.click("#share")
	p.expectPart(statusLine, "in the address bar")
	link := p.eval("location.href")

	later := fixture.Product("Later")
	p.typePage(later)
	p.set("[name=reading]", "strict")
	p.view("graph", "Later")
	p.do(chromedp.Reload())
	p.shows("Later")

	p.do(chromedp.Navigate("about:blank"), chromedp.Navigate(link))
	p.shows("name: Shared")
	p.expect(`[$("[name=reading]").value, location.hash]`, "tidy,")
	p.click("#undo")
	p.expect(sourceText, later)

	p.eval(`location.hash = "damaged"`)
	p.expectPart(statusLine, "damaged")
	p.expect(sourceText, later)
}
