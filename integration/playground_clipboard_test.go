//go:build integration

package integration

import (
	"fmt"
	"sync"
	"testing"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"

	"github.com/itemgraph/itemgraph/internal/fixture"
)

// allowClipboard lets the tests' own scripts read and write the clipboard, which is the browser's own when headless.
func (b browser) allowClipboard() {
	for _, name := range []string{"clipboard-read", "clipboard-write"} {
		fixture.Must(chromedp.CallBrowser(b.ctx, cdpbrowser.SetPermission, cdpbrowser.SetPermissionParams{
			Permission: &cdpbrowser.PermissionDescriptor{Name: name},
			Setting:    cdpbrowser.PermissionSettingGranted,
		}))
	}
}

func (b browser) clipboard() string {
	b.t.Helper()
	b.eval(`(delete window.copied, navigator.clipboard.readText().then((text) => window.copied = text))`)
	b.expect("typeof window.copied", "string")
	return b.eval("window.copied")
}

// pastePage pastes a text over the whole page, with the keys.
func (b browser) pastePage(text string) {
	b.t.Helper()
	b.eval(fmt.Sprintf(`(window.isCopied = false,
		navigator.clipboard.writeText(%q).then(() => isCopied = true))`, text))
	b.expect("window.isCopied", "true")
	b.focus("#source")
	b.press("av", chromedp.ModifierCtrl)
	b.expect(sourceText, text)
}

func testEmptyCopy(t *testing.T, p playground) {
	p.pastePage("<p>No items")
	for _, view := range []string{"overview", "items", "graph", "snippet"} {
		p.view(view, "No items")
		for _, button := range []string{"#copy", "#download"} {
			p.eval(statusLine + ` = ""`)
			p.click(button)
			p.expectPart(statusLine, "This view is empty")
		}
	}
	if got := p.clipboard(); got != "<p>No items" {
		t.Errorf("the clipboard has %q", got)
	}
}

// testFirefox covers what Firefox does in its own way: the clipboard, undo and storage.
func testFirefox(t *testing.T) {
	g := newGate(t, serve(t))
	f := newFirefox(t)
	f.call("WebDriver:Navigate", arguments{"url": g.address})
	f.expectPart(viewText, "Harbour Lamp")

	// Firefox forgets a click after a while, so the service answers only once it has.
	g.hold.Lock()
	release := sync.OnceFunc(g.hold.Unlock)
	defer release()
	f.click("#copy")
	f.expectPart("navigator.userActivation.isActive", "false")
	release()
	f.expectPart(statusLine, "Copied.")
	f.press("#source", control+"av")
	f.expectPart(sourceText+`.replaceAll(" ", "")`, `"name":"HarbourLamp"`)
	row := f.eval(sourceText)

	f.press("#source", control+"a")
	f.press("#source", "<p>No items")
	f.click("#tab-snippet")
	f.expectPart(viewText, "No items")
	f.click("#copy")
	f.expectPart(statusLine, "This view is empty")
	f.press("#source", control+"av")
	f.expectPart(sourceText, row)

	f.click("option[value='loop.html']")
	f.press("#source", "edit"+control+"zzzz")
	f.expectPart(`$("#examples").value`, "loop.html")
	f.press("#source", control+shift+"zzzz")
	f.call("WebDriver:Refresh", nil)
	f.expectPart(sourceText, "edit")
	f.expectPart(viewText, "Lamp Museum")
	f.click("#show-versions")
	f.expectPart(versionTitles, "<p>No items")
}
