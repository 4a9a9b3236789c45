//go:build integration

package integration

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/itemgraph/itemgraph/internal/fixture"
)

// Expressions for what the playground shows.
const (
	sourceText = `$("#source").value`
	selection  = `((s) => s.value.slice(s.selectionStart, s.selectionEnd))($("#source"))`
	statusLine = `$("#status").textContent`
	viewText   = `$("#view[aria-busy=false]")?.textContent`
)

var views = []string{"overview", "items", "graph", "lint", "snippet", "formats"}

// A playground is a tab with a port of its own, and so with its own storage.
type playground struct {
	browser
	*gate
	chromium browser // outlasts the tab
}

func openPlayground(t testing.TB, b browser, service string) playground {
	g := newGate(b.t, service) // it lasts as long as the browser, or a later test could get its port and its storage
	p := playground{b.newTab(t, g.address), g, b}
	p.shows("Harbour Lamp")
	return p
}

// shows waits until the result is up to date and holds a text.
func (b browser) shows(want string) {
	b.t.Helper()
	b.expectPart(viewText, want)
}

func (b browser) view(name, want string) {
	b.t.Helper()
	b.click("#tab-" + name)
	b.shows(want)
}

func (b browser) drop(name, content string) {
	b.t.Helper()
	b.eval(fmt.Sprintf(`((dataTransfer) => {
		dataTransfer.items.add(new File([%q], %q));
		dispatchEvent(new DragEvent("drop", {dataTransfer}));
	})(new DataTransfer())`, content, name))
}

func largeRecipe(t testing.TB) string {
	return string(fixture.Read(t, "pages/recipe-pinchofyum.com-pinchofyum.html.gz"))
}

// TestPlayground runs its parts in turn, and most of them in one Chromium.
func TestPlayground(t *testing.T) {
	t.Parallel()
	t.Run("a killed browser loses nothing", testKilledBrowser)
	t.Run("Firefox copies and keeps", testFirefox)
	service := serve(t)
	b := newBrowser(t)
	b.allowClipboard()
	for name, test := range map[string]func(*testing.T, playground){
		"every view follows the text":     testViews,
		"results select their source":     testSelection,
		"files come in and go out":        testFiles,
		"page text stays text":            testTextStaysText,
		"work outlives a reload":          testReload,
		"refused storage is no secret":    testRefusedStorage,
		"no tab overwrites another":       testTwoTabs,
		"Ctrl+Z is the editor's":          testUndo,
		"Back shows the newest text":      testBackAndForward,
		"a replaced page is a version":    testReplacedPages,
		"a version has its page's title":  testVersionTitles,
		"the oldest versions go":          testOldestVersionsGo,
		"work in format 1 opens":          testFirstFormat,
		"an address goes with its page":   testAddress,
		"XHTML is read as XHTML":          testXHTML,
		"an empty view is not copied":     testEmptyCopy,
		"the graph keeps its start":       testGraphThroughEdits,
		"a phone has room to edit":        testPhoneEditor,
		"verdicts name items and causes":  testVerdicts,
		"the Overview is the auto row":    testRow,
		"a cell selects its source":       testCellSources,
		"an empty row says why":           testEmptyRow,
		"a link never hides later work":   testLinks,
		"a real page opens on its thing":  testRealPage,
		"the graph is a neighbourhood":    testGraph,
		"the graph names items in loops":  testLoops,
		"typing does little work":         testTypingWork,
		"a stopped service is waited for": testStoppedService,
		"a slow service misleads nobody":  testSlowService,
		"the examples say what is so":     testExamples,
		"messages fit the screen":         testMessages,
		"a phone shows the status":        testPhone,
	} {
		t.Run(name, func(t *testing.T) { test(t, openPlayground(t, b, service)) })
	}
}

const tealProduct = `<p itemscope itemtype="https://schema.org/Product"><b itemprop="colour">teal</b>`

func testViews(_ *testing.T, p playground) {
	p.set("#source", "")
	p.shows("No items")
	p.focus("#source")
	p.insert(tealProduct)
	p.shows("Does not qualify")
	p.view("items", "colour: teal")
	p.view("graph", "colour: teal")
	p.view("lint", `did you mean "color"`)
	p.view("snippet", `<script type="application/ld+json">`)
	p.view("formats", `"colour": ["teal"]`)
	p.set("#format", "turtle")
	p.shows(`schema:colour "teal"`)
	p.expect(`performance.getEntriesByType("resource").every((r) => r.name.startsWith(location.origin))`, "true")
}

func testSelection(_ *testing.T, p playground) {
	p.set("#source", "<p>😀 日本 é</p>\n"+tealProduct)
	p.view("lint", "did you mean")
	p.click(".messages > li:last-child .message")
	p.expect(selection, `<b itemprop="colour">`)
	p.view("graph", "teal")
	p.click(".node .type")
	p.expect(selection, `<p itemscope itemtype="https://schema.org/Product">`)

	// The keyboard does the same, and Escape goes back.
	p.focus("#tab-graph")
	p.press(kb.ArrowLeft)
	p.shows("colour: teal")
	p.focus("#view")
	p.press(kb.Tab + kb.ArrowDown + kb.Enter)
	p.expect(selection, `<b itemprop="colour">`)
	p.press(kb.Escape)
	p.expect("document.activeElement.textContent", "colour: teal")
	p.press(kb.ArrowLeft + kb.ArrowLeft)
	p.expect("document.activeElement.ariaExpanded", "false")
}

func testFiles(t *testing.T, p playground) {
	legacy := newShell(t).write("old.html", "<meta charset=windows-1251>"+fixture.Product("\xEB\xE0\xEC"))
	p.do(chromedp.SetUploadFiles(chromedp.CSS("#file"), []string{legacy}))
	p.shows("лам")
	p.drop("a.html", fixture.Product("dropped"))
	p.shows("dropped")

	p.click("#copy")
	p.expect(statusLine, "Copied.")
	if got := p.clipboard(); !strings.Contains(got, `"name": "dropped"`) {
		t.Errorf("the clipboard has %q", got)
	}
	p.view("snippet", "dropped")
	p.eval(`URL.createObjectURL = (blob) => { blob.text().then((text) => window.saved = text); return "blob:none" }`)
	p.click("#download")
	p.expectPart("window.saved", "<script")
}

func testTextStaysText(_ *testing.T, p playground) {
	const markup = `<img src=x onerror="window.ran=1"><script>window.ran=1</script>`
	escaped := strings.NewReplacer("<", "&lt;", `"`, "&quot;").Replace(markup)
	p.set("#source", markup+`<p itemscope itemtype="`+escaped+`"><b itemprop="name">`+escaped+`</b>`+
		`<a itemprop="url" href="javascript:window.ran=1">x</a>`)
	for _, view := range views {
		p.view(view, "img")
		p.expect(`[$$("#view :is(img, script, a)").length, typeof window.ran]`, "0,undefined")
	}
	// The policy would stop a slip in the code, too.
	p.expectPart(`(() => { try { $("#view").innerHTML = "<b>" } catch (error) { return error } })()`, "TrustedHTML")
}
