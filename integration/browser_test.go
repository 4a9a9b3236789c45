//go:build integration

package integration

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/itemgraph/itemgraph/internal/fixture"
)

// patience only ends a step that has failed.
const patience = time.Minute

// A browser drives one tab of Chromium.
type browser struct {
	t   testing.TB
	ctx context.Context
}

// newBrowser starts a Chromium that can reach only loopback.
func newBrowser(t testing.TB, more ...chromedp.ExecAllocatorOption) browser {
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-background-networking", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-sync", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
		chromedp.WSURLReadTimeout(time.Minute),
	)
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox) // it will not start as root otherwise
	}
	ctx, cancel := chromedp.NewExecAllocator(context.Background(), append(options, more...)...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	fixture.Must(0, chromedp.Do(ctx)) // the browser lasts as long as the context of its first step
	return browser{t, ctx}
}

// newTab opens an address in a tab that closes with the test.
func (b browser) newTab(t testing.TB, address string) browser {
	ctx, cancel := chromedp.NewContext(b.ctx)
	t.Cleanup(cancel)
	fixture.Must(0, chromedp.Do(ctx))
	tab := browser{t, ctx}
	tab.do(chromedp.EmulateViewport(1280, 760), chromedp.Navigate(address))
	tab.toFront()
	return tab
}

func (b browser) toFront() { fixture.Must(chromedp.Call(b.ctx, page.BringToFront, struct{}{})) }

func (b browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	if err := chromedp.Do(ctx, steps...); err != nil {
		b.t.Fatal(err)
	}
}

// asText returns a script that gives an expression's value as text. In the expression, $ and $$ find elements.
func asText(expression string) string {
	return fmt.Sprintf(`(($, $$) => String((%s)))(
		(s) => document.querySelector(s), (s) => [...document.querySelectorAll(s)])`, expression)
}

func (b browser) try(expression string) (string, error) {
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	return chromedp.Run(ctx, chromedp.Evaluate[string](asText(expression)))
}

func (b browser) eval(expression string) string {
	b.t.Helper()
	result, err := b.try(expression)
	if err != nil {
		b.t.Fatalf("%.200s: %v", expression, err)
	}
	return result
}

// await waits until an expression's value passes a test. It may fail meanwhile, as while a page loads.
func await(t testing.TB, expression, want string, passes func(got, want string) bool, try func() (string, error)) {
	t.Helper()
	deadline := time.Now().Add(patience)
	for {
		got, err := try()
		if err == nil && passes(got, want) {
			return
		}
		if time.Now().After(deadline) {
			t.Fatalf("%s is %.800q, want %.800q (error: %v)", expression, got, want, err)
		}
		time.Sleep(20 * time.Millisecond)
	}
}

// expect waits until an expression has a value.
func (b browser) expect(expression, want string) {
	b.t.Helper()
	equals := func(got, want string) bool { return got == want }
	await(b.t, expression, want, equals, func() (string, error) { return b.try(expression) })
}

// expectPart waits until an expression's value holds a text.
func (b browser) expectPart(expression, want string) {
	b.t.Helper()
	await(b.t, expression, want, strings.Contains, func() (string, error) { return b.try(expression) })
}

func (b browser) click(selector string) {
	b.t.Helper()
	b.do(chromedp.Click(chromedp.CSS(selector)))
}

func (b browser) focus(selector string) {
	b.t.Helper()
	b.eval(fmt.Sprintf("$(%q).focus()", selector))
}

// press sends a key's text with its keydown, as a keyboard does, so that a page can cancel it.
func (b browser) press(keys string, modifiers ...chromedp.Modifier) {
	for _, key := range keys {
		events := kb.Encode(key)
		down := events[0]
		up := events[len(events)-1]
		if len(events) > 2 && len(modifiers) == 0 {
			down.Text = events[1].Text
		}
		for _, event := range []*input.DispatchKeyEventParams{down, up} {
			chromedp.KeyModifiers(modifiers...)(event)
			fixture.Must(chromedp.Call(b.ctx, input.DispatchKeyEvent, *event))
		}
	}
}

// insert types text at the caret, in one step.
func (b browser) insert(text string) {
	fixture.Must(chromedp.Call(b.ctx, input.InsertText, input.InsertTextParams{Text: text}))
}

// set gives a control a value, as pasting or choosing does.
func (b browser) set(selector, value string) {
	b.t.Helper()
	b.eval(fmt.Sprintf(`((control) => {
		control.value = %s;
		for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, {bubbles: true}));
	})($(%q))`, fixture.Must(json.Marshal(value)), selector))
}
