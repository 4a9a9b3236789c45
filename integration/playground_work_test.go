//go:build integration

package integration

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/itemgraph/itemgraph/internal/fixture"
)

const versionTitles = `$$("#versions[open] .version .type").map((title) => title.textContent)`

// titled returns a page that the list of versions calls by a name.
func titled(name string) string { return "<title>" + name + "</title>" + fixture.Product(name) }

// typePage replaces the text by typing, and leaves the caret at its end.
func (b browser) typePage(text string) {
	b.expect(`$("#source").readOnly`, "false")
	b.eval(`($("#source").focus(), $("#source").select())`)
	b.insert(text)
}

// typeMore types at the end of the text.
func (b browser) typeMore(text string) {
	b.expect(`$("#source").readOnly`, "false")
	b.focus("#source")
	b.press(kb.End, chromedp.ModifierCtrl)
	b.press(text)
}

// openVersion checks the titles in the list of versions, and opens one by its place, from 1.
func (b browser) openVersion(titles string, place int) {
	b.t.Helper()
	b.click("#show-versions")
	b.expect(versionTitles, titles)
	b.click(fmt.Sprintf("#versions li:nth-child(%d) .version", place))
	b.expectPart(statusLine, "Opened the version of")
}

func (b browser) deleteOtherVersions() {
	b.eval(`window.confirm = () => true`)
	b.click("#show-versions")
	b.click("#delete-versions")
}

// awaitStored waits until the database has a page that ends in a text, as a user's pause would.
func (b browser) awaitStored(end string) {
	b.t.Helper()
	b.eval(fmt.Sprintf(`(async () => {
		window.isStored = false;
		const {transact, resultOf} = await import("./playground/database.js");
		while (!isStored) {
			await new Promise((resolve) => setTimeout(resolve, 50));
			const states = await transact("readonly", ({states}) => resultOf(states.getAll()));
			isStored = states.some(({page}) => page.endsWith(%q));
		}
	})()`, end))
	b.expect("window.isStored", "true")
}

func (b browser) close() { fixture.Must(0, chromedp.Cancel(b.ctx)) }

func testReload(t *testing.T, p playground) {
	mine := titled("Mine")
	p.set("[name=base]", "https://example.org/mine")
	p.view("items", "Harbour Lamp")
	p.typePage(mine)
	p.do(chromedp.Reload()) // at once, with no pause
	p.shows("name: Mine")
	p.expect(`$("[name=base]").value`, "https://example.org/mine")

	// Each tab has its own page after a reload.
	other := p.newTab(t, p.address)
	other.expect(sourceText, mine)
	other.typePage(titled("Other"))
	other.awaitStored(titled("Other"))
	p.toFront()
	p.do(chromedp.Reload())
	p.expect(sourceText, mine)
	p.expect(`Object.keys(localStorage)`, "")
}

func testRefusedStorage(_ *testing.T, p playground) {
	const mayLeave = `dispatchEvent(new Event("beforeunload", {cancelable: true}))`
	const refuseDatabase = `IDBFactory.prototype.open = () => { throw new Error("refused") }`
	p.eval(refuseDatabase)
	p.typePage(titled("Parked"))
	p.expect(mayLeave, "true")
	p.do(chromedp.Reload())
	p.expect(sourceText, titled("Parked"))

	// With no store at all, the user is told, and the list lasts as long as the tab.
	p.eval(refuseDatabase)
	p.eval(`Storage.prototype.setItem = () => { throw new Error("full") }`)
	p.typePage(titled("First"))
	p.typePage(titled("Second"))
	p.expectPart(statusLine, "a reload would lose it")
	p.expect(mayLeave, "false")
	p.click("#show-versions")
	p.expectPart(versionTitles, "Second,First")
}

func testTwoTabs(t *testing.T, p playground) {
	shared := titled("Shared")
	p.typePage(shared)
	p.click("#share")
	p.expectPart(statusLine, "The link is copied")
	second := p.chromium.newTab(t, p.clipboard())
	second.expectPart(statusLine, "Opened the link")
	p.toFront()
	p.typeMore("newest")
	p.close()
	second.toFront()
	second.set("[name=reading]", "tidy")
	second.view("items", "Shared")
	second.close()

	third := p.chromium.newTab(t, p.address)
	third.expect(sourceText, shared+"newest")

	// Two tabs that go on from one version both keep their typing.
	fourth := third.newTab(t, p.address)
	fourth.typeMore(" fourth")
	fourth.awaitStored(" fourth")
	third.toFront()
	third.typeMore(" third")
	third.openVersion("Shared,Shared,Shared,Shared", 2)
	third.expect(sourceText, shared+"newest fourth")

	// A page that another tab has deleted from the list is put back when it is replaced.
	third.typePage(titled("Third"))
	third.awaitStored(titled("Third"))
	third.deleteOtherVersions()
	third.expect(versionTitles, "Third")
	fourth.toFront()
	fourth.typePage(titled("Fourth"))
	fourth.openVersion("Fourth,Third,Shared", 3)
	fourth.expect(sourceText, shared+"newest fourth")
}

func testUndo(_ *testing.T, p playground) {
	mine := titled("Mine")
	p.typePage(mine)
	p.set("#examples", "loop.html")
	p.shows("Lamp Museum")
	p.expectPart(statusLine, "under Versions")
	example := p.eval(sourceText)

	// Ctrl+Z is the editor's alone: it stops at the example, and never joins two pages.
	p.typeMore("edit")
	for range 8 {
		p.press("z", chromedp.ModifierCtrl)
	}
	p.expect(sourceText, example)
	for range 8 {
		p.press("y", chromedp.ModifierCtrl)
	}
	p.expect(sourceText, example+"edit")
	p.click("#show-versions")
	p.expectPart(versionTitles, ",Mine")
	p.click("#versions li:last-child .version")
	p.expect(sourceText, mine)
}

func testBackAndForward(_ *testing.T, p playground) {
	mine := titled("Mine")
	p.typePage(mine)
	p.awaitStored(mine)
	p.shows("Mine") // a request under way could keep the page out of the cache
	p.eval(`window.isFirstVisit = true`)
	p.do(chromedp.Navigate(p.address+elsewhere), chromedp.Navigate(p.address))
	p.typeMore("newer")
	p.eval("setTimeout(() => history.back())")
	p.expect("location.pathname", elsewhere)
	p.eval("setTimeout(() => history.back())")
	p.expect("window.isFirstVisit", "true") // so it came from the back/forward cache
	p.expect(sourceText, mine+"newer")
	p.do(chromedp.Reload())
	p.expect(sourceText, mine+"newer")
}

func testReplacedPages(t *testing.T, p playground) {
	p.typePage(titled("Typed"))
	p.pastePage(titled("Pasted"))
	p.expectPart(statusLine, "under Versions")

	// This one is more than the browser's small stores hold.
	large := "<title>Large</title>" + strings.Repeat("<!--"+strings.Repeat(" ", 5500)+"-->\n", 1000)
	p.do(chromedp.SetUploadFiles(chromedp.CSS("#file"), []string{newShell(t).write("large.html", large)}))
	p.awaitStored("-->\n")
	p.do(chromedp.Reload())
	p.expect(sourceText+".length", fmt.Sprint(len(large)))
	p.openVersion("Large,Pasted,Typed", 3)
	p.expect(sourceText, titled("Typed"))

	// To delete much of a page keeps it too, and a text stands in the list once.
	p.eval(`($("#source").focus(), $("#source").setSelectionRange("<title>Typed</title>".length, 1000))`)
	p.press(kb.Delete)
	p.openVersion("Typed,Typed,Large,Pasted", 2)
	p.expect(sourceText, titled("Typed"))
}

func testVersionTitles(_ *testing.T, p playground) {
	p.typePage(`<title data-rh="true"> Ann&#39;s fish &amp; chips &#x2013; &nosuch;</title><svg><title>Icon</title>`)
	p.click("#show-versions")
	p.expect(versionTitles, "Ann's fish & chips – &nosuch;")
}

func testOldestVersionsGo(_ *testing.T, p playground) {
	p.eval(`Array.from({length: 103}, (_, i) => {
		$("#source").value = i + " is " + "ab"[i % 2].repeat(100);
		$("#source").dispatchEvent(new Event("input"));
	})`)
	p.awaitStored("102 is " + strings.Repeat("a", 100))
	p.click("#show-versions")
	const numbers = versionTitles + `.map((title) => parseInt(title))`
	p.expect("["+numbers+".length, "+numbers+"[0], "+numbers+".at(-1)]", "100,102,3")
}

func testLinks(_ *testing.T, p playground) {
	p.typePage(titled("Shared"))
	p.set("[name=reading]", "tidy")
	p.view("items", "Shared")
	p.eval(`navigator.clipboard.write = () => Promise.reject()`)
	p.click("#share")
	p.expectPart(statusLine, "in the address bar")
	link := p.eval("location.href")

	later := titled("Later")
	p.typePage(later)
	p.set("[name=reading]", "strict")
	p.view("graph", "Later")
	p.do(chromedp.Reload())
	p.shows("Later")

	p.do(chromedp.Navigate("about:blank"), chromedp.Navigate(link))
	p.shows("name: Shared")
	p.expect(`[$("[name=reading]").value, location.hash]`, "tidy,")
	p.openVersion("Shared,Later", 2)
	p.expect(sourceText, later)

	p.eval(`location.hash = "damaged"`)
	p.expectPart(statusLine, "damaged")
	p.expect(sourceText, later)
}

// The sample is what a browser held after a visit to the first release's playground. It is never regenerated.
func testFirstFormat(t *testing.T, p playground) {
	p.do(chromedp.Navigate(p.address + elsewhere))
	p.eval("sessionStorage.clear()")
	p.eval(fmt.Sprintf(`Object.entries(%s).forEach(([store, stored]) => Object.assign(window[store], stored))`,
		fixture.Must(os.ReadFile("testdata/playground-v1.json"))))
	const settings = `["base", "reading"].map((name) => $("[name=" + name + "]").value)`
	for range 2 {
		p.do(chromedp.Navigate(p.address))
		p.shows("name: This tab")
		p.expect(settings, "https://example.org/tab,tidy")
	}
	p.expect(`Object.keys(localStorage)`, "")

	other := p.newTab(t, p.address)
	other.expectPart(sourceText, "<title>Last left</title>")
	other.openVersion("Last left,This tab,Under Redo,Under Undo", 4)
	other.expect(sourceText, `<title>Under Undo</title><p itemscope><b itemprop=name>Under Undo</b> лампа 😀`)
}

func testKilledBrowser(t *testing.T) {
	address := serve(t)
	profile := chromedp.UserDataDir(t.TempDir())
	var process *exec.Cmd
	inGroup := chromedp.ModifyCmdFunc(func(command *exec.Cmd) {
		command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
		process = command
	})
	kill := func(b browser) {
		fixture.Must(0, syscall.Kill(-process.Process.Pid, syscall.SIGKILL))
		<-b.ctx.Done()
		chromedp.FromContext(b.ctx).Allocator.Wait()
	}

	first := newBrowser(t, profile, inGroup)
	tab := first.newTab(t, address)
	tab.typePage(titled("Mine"))
	tab.typeMore("last words")
	tab.awaitStored("last words")
	kill(first)

	second := newBrowser(t, profile, inGroup)
	defer kill(second) // or it would still be writing to its profile as that is removed
	second.newTab(t, address).expect(sourceText, titled("Mine")+"last words")
}
