//go:build integration

package integration

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/chromedp/cdproto/performance"
	"github.com/chromedp/chromedp"

	"github.com/itemgraph/itemgraph/internal/fixture"
)

// caretInHead puts the caret where typing moves every item and changes none.
const caretInHead = `((s) => {
	const at = s.value.indexOf("<head>") + "<head".length;
	s.setSelectionRange(at, at);
	s.focus();
})($("#source"))`

func testTypingWork(t *testing.T, p playground) {
	p.set("#source", largeRecipe(t))
	p.view("items", "Recipe")
	p.expect(`$("#numbers").textContent.split("\n").length < 50`, "true")
	p.eval(caretInHead)
	p.eval(`(window.redraws = 0, ["#view", "#numbers"].forEach((part) =>
		new MutationObserver(() => window.redraws++).observe($(part), {childList: true, subtree: true})))`)

	// The keys come in one task, so that no pause can fall between them.
	before := p.posts.Load()
	p.eval(`[..." lamp"].forEach((key) => document.execCommand("insertText", false, key))`)
	p.shows("Recipe")
	p.expect("window.redraws", "0")
	p.click(".value[data-key$='name 0']")
	p.expectPart(selection, "Broccoli Cheese Soup")
	p.view("graph", "Recipe")
	if posts := p.posts.Load() - before; posts != 1 {
		t.Errorf("five keys and a change of view made %d requests, want 1", posts)
	}

	p.eval(`$("#source").scrollTop = 1000 * 20`)
	p.expectPart(`$("#numbers").textContent`, "\n1001\n")
}

// BenchmarkTyping compares the playground with a bare textarea of the same size and font, on a page of 512 KB.
// It counts the processor time of each tab's main thread. A round is a word and then a pause, in which the
// playground brings its result up to date.
func BenchmarkTyping(b *testing.B) {
	page := largeRecipe(b)
	chromium := newBrowser(b)
	ours := openPlayground(b, chromium, serve(b)).browser
	style := ours.eval(`((s) => "font:" + s.font + ";width:" + s.width + ";height:" + s.height)(
		getComputedStyle($("#source")))`)
	// Chromium does more for each key on a page that was served than on about:blank, so both are served.
	plain := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, "<!DOCTYPE html><textarea id=source wrap=off spellcheck=false style='%s'></textarea>", style)
	}))
	defer plain.Close()
	bare := chromium.newTab(b, plain.URL)
	for _, tab := range []browser{ours, bare} {
		tab.toFront()
		tab.set("#source", page)
		tab.eval(caretInHead)
		params := performance.EnableParams{TimeDomain: performance.EnableTimeDomainThreadTicks}
		fixture.Must(chromedp.Call(tab.ctx, performance.Enable, params))
		tab.typeWord()
	}
	var oursSpent, bareSpent float64
	for b.Loop() {
		oursSpent += ours.typeWord()
		bareSpent += bare.typeWord()
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(1000*oursSpent/float64(b.N*len(typedWord)), "ms/key")
	b.ReportMetric(1000*bareSpent/float64(b.N*len(typedWord)), "bare-ms/key")
	b.ReportMetric(oursSpent/bareSpent, "x-bare")
}

const typedWord = " lamp"

// typeWord returns the seconds of work that a word and the pause after it took.
func (b browser) typeWord() float64 {
	b.toFront()
	start := b.taskSeconds()
	for _, key := range typedWord {
		b.press(string(key))
		time.Sleep(150 * time.Millisecond)
	}
	time.Sleep(time.Second)
	b.expect(`$("[aria-busy=true]")`, "null")
	return b.taskSeconds() - start
}

func (b browser) taskSeconds() float64 {
	for _, metric := range fixture.Must(chromedp.Call(b.ctx, performance.GetMetrics, struct{}{})).Metrics {
		if metric.Name == "TaskDuration" {
			return metric.Value
		}
	}
	b.t.Fatal("Chromium has no TaskDuration")
	return 0
}
