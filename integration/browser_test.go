//go:build integration

package integration

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/limit"
)

var screenshots = flag.String("screenshots", "", "a `folder` in which to save pictures of the playground")

type browser struct {
	t   *testing.T
	ctx context.Context
}

func newBrowser(t *testing.T) browser {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.DisableGPU, chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"), chromedp.WSURLReadTimeout(time.Minute))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox) // it will not start as root otherwise
	}
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	return browser{t, ctx}
}

func (b browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.t.Fatal(err)
	}
}

func (b browser) eval(expression string) string {
	b.t.Helper()
	result, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("String("+expression+")"))
	if err != nil {
		b.t.Fatal(err)
	}
	return result
}

// expect waits until an expression's value holds a text.
func (b browser) expect(expression, want string) {
	b.t.Helper()
	for deadline := time.Now().Add(20 * time.Second); !strings.Contains(b.eval(expression), want); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			b.t.Fatalf("%s is %.800q, want %q", expression, b.eval(expression), want)
		}
	}
}

func (b browser) shows(want string) {
	b.t.Helper()
	b.expect(`document.querySelector("#view[aria-busy=false]")?.textContent`, want)
}

func (b browser) click(selector string) { b.t.Helper(); b.do(chromedp.Click(chromedp.CSS(selector))) }

// set gives a control a value, as pasting or choosing does.
func (b browser) set(selector, value string) {
	b.eval(fmt.Sprintf(`((e) => { e.value = %s; for (const type of ["input", "change"]) e.dispatchEvent(new Event(type, {bubbles: true})) })(document.querySelector(%q))`,
		fixture.Must(json.Marshal(value)), selector))
}

const selection = `((s) => "«" + s.value.slice(s.selectionStart, s.selectionEnd) + "»")(document.getElementById("source"))`

func openPlayground(t *testing.T) (browser, string) {
	b, address := newBrowser(t), serve(t)
	b.do(chromedp.EmulateViewport(1280, 760), chromedp.Navigate(address))
	b.shows("Harbour Lamp")
	return b, address
}

func TestPlayground(t *testing.T) {
	t.Parallel()
	b, address := openPlayground(t)

	// Typing updates each view.
	b.set("#source", "<p>😀 日本 é</p>\n")
	b.shows("No items")
	b.do(chromedp.SendKeys(chromedp.CSS("#source"), `<p itemscope itemtype="https://schema.org/Product"><b itemprop="colour">teal</b>`))
	b.shows("colour: teal")
	for _, view := range [][2]string{
		{"graph", "Product"}, {"json", `"colour": ["teal"]`}, {"turtle", `schema:colour "teal"`}, {"jsonld", `"@type": "Product"`}, {"lint", `did you mean "color"`},
	} {
		b.click("#tab-" + view[0])
		b.shows(view[1])
	}

	// A message, a value and a box select their source, which comes after text that is not ASCII.
	b.click(".message")
	b.expect(selection, `«<b itemprop="colour">»`)
	b.click("#tab-graph")
	b.shows("teal")
	b.click(".node rect")
	b.expect(selection, `«<p itemscope itemtype="https://schema.org/Product">»`)

	// The keyboard does the same, and Escape goes back.
	b.do(chromedp.Focus(chromedp.CSS("#tab-graph")), chromedp.KeyEvent(kb.ArrowLeft))
	b.shows("colour: teal")
	b.do(chromedp.KeyEvent(strings.Repeat(kb.Tab, 5) + kb.Enter))
	b.expect(selection, `«<b itemprop="colour">»`)
	b.do(chromedp.KeyEvent(kb.Escape))
	b.expect("document.activeElement.className", "value")

	// The examples and the switches.
	b.set("#examples", "loop")
	b.shows("are pruned")
	b.expect(`document.querySelectorAll(".edge.loop").length`, "2")
	b.set("[name=loops]", "reject")
	b.shows("rejected an itemref loop")
	b.set("#examples", "duplicate")
	b.shows("sea green")
	b.set("#examples", "ordered")
	b.shows("recipeInstructions (")
	b.set("[name=mapping]", "w3c")
	b.shows(`"Boil the oats."@en,`)

	// A link brings back the page, the view and the switches.
	b.click("#share")
	b.expect("location.hash", "#")
	b.do(chromedp.Navigate(strings.Replace(b.eval("location.href"), "#", "?again#", 1)))
	b.shows(`"Boil the oats."@en,`)

	// A file in a legacy encoding can be opened, and one can be dropped.
	b.do(chromedp.SetUploadFiles(chromedp.CSS("#file"), []string{newShell(t).write("old.html", "<meta charset=windows-1251>"+fixture.Product("\xEB\xE0\xEC"))}))
	b.shows("лам")
	b.eval(`((dataTransfer) => { dataTransfer.items.add(new File(["<p itemscope><b itemprop=a>dropped"], "a.html")); dispatchEvent(new DragEvent("drop", {dataTransfer})) })(new DataTransfer())`)
	b.shows("dropped")

	// Copy and Download give the view's text.
	b.eval(`navigator.clipboard.writeText = async (text) => { window.copied = text }, URL.createObjectURL = (blob) => { blob.text().then((text) => window.saved = text); return "blob:none" }`)
	b.click("#copy")
	b.expect("window.copied", `"dropped"`)
	b.click("#download")
	b.expect("window.saved", `"dropped"`)

	b.do(chromedp.EmulateViewport(360, 740))
	b.expect("document.documentElement.scrollWidth <= 360", "true")
	b.expect(fmt.Sprintf(`performance.getEntriesByType("resource").every((r) => r.name.startsWith(%q))`, address), "true")
}

func TestPlaygroundKeepsPageTextAsText(t *testing.T) {
	t.Parallel()
	b, _ := openPlayground(t)
	const markup = `<img src=x onerror="window.ran=1"><script>window.ran=1</script>`
	escaped := strings.NewReplacer("<", "&lt;", `"`, "&quot;").Replace(markup)
	b.set("#source", markup+`<p itemscope itemtype="`+escaped+`"><b itemprop="name">`+escaped+`</b><a itemprop="url" href="javascript:window.ran=1">x</a>`)
	for _, view := range []string{"graph", "json", "turtle", "jsonld", "lint", "items"} {
		b.click("#tab-" + view)
		b.shows("<img")
		b.expect(`"elements: " + document.querySelectorAll("#view :is(img, script, a)").length + ", ran: " + window.ran`, "elements: 0, ran: undefined")
	}
	// The policy would stop a slip in the code, too.
	b.expect(`(() => { try { document.getElementById("view").innerHTML = "<b>" } catch (error) { return error.message } })()`, "TrustedHTML")
}

func TestScreenshots(t *testing.T) {
	if *screenshots == "" {
		t.Skip("give -screenshots FOLDER to take them")
	}
	b, _ := openPlayground(t)
	for _, shot := range []struct {
		name, example, view, scheme string
		width                       int64
	}{
		{"playground", "loop", "graph", "light", 1280}, {"items", "product", "items", "dark", 1280}, {"lint", "loop", "lint", "light", 1280}, {"phone", "loop", "items", "dark", 375},
	} {
		fixture.Must(chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: shot.scheme}}}))
		b.do(chromedp.EmulateViewport(shot.width, 680))
		b.set("#examples", shot.example)
		b.shows("Lamp")
		b.click("#tab-" + shot.view)
		b.shows("e")
		b.eval(`[...document.querySelectorAll("#view .row, #view .node")].at(-1).dispatchEvent(new Event("click"))`)
		fixture.Must(0, os.WriteFile(filepath.Join(*screenshots, shot.name+".png"), fixture.Must(chromedp.Run(b.ctx, chromedp.FullScreenshot(100))), 0o644))
	}
}

// chromiumDepartures match the pages on which Chromium departs from the standard:
// in templates, in CDATA at an integration point, and in not reopening
// formatting elements for white space after the body.
var chromiumDepartures = regexp.MustCompile(`(?s)<template|<(svg|math).*<!\[CDATA|<(a|b|i|font|nobr)\b.*</(body|html)>`)

func TestTreeIsChromiums(t *testing.T) {
	t.Parallel()
	var pairs [][2]string
	var tree html.Tree
	for seed := range uint64(20_000) {
		// The doctype keeps Chromium from taking a shortcut meant for fragments.
		if page := "<!DOCTYPE html>" + fixture.Soup(fixture.Bytes(seed, 12+int(seed%120))); !chromiumDepartures.MatchString(page) {
			fixture.Must(0, tree.Parse([]byte(page), limit.Set{}))
			pairs = append(pairs, [2]string{page, tree.InnerHTML(tree.First(html.HTML), 1<<20)})
		}
	}
	differences := newBrowser(t).eval(fmt.Sprintf(`JSON.stringify(%s.map(([page, ours]) => [page, ours, new DOMParser().parseFromString(page, "text/html").documentElement.innerHTML])
		.filter(([, ours, theirs]) => ours !== theirs).slice(0, 3))`, fixture.Must(json.Marshal(pairs))))
	if differences != "[]" || len(pairs) < 10_000 {
		t.Errorf("of %d pages, these differ: %s", len(pairs), differences)
	}
}
