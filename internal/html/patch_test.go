package html

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/limit"
)

// The results are Chromium's. A test under integration/ compares many more with it.
func TestPatches(t *testing.T) {
	const (
		marker = `<?marker name="p">`
		kept   = `<!--?marker name="p"-->`
		patch  = `<template for="p">N</template>`
	)
	for _, c := range []struct{ page, want string }{
		{"<p>a" + marker + "b</p>" + patch, "<p>aNb</p>"},
		{`<p><?start name='p'?>a<?start>b<?end>c<?end>d</p>` + patch, "<p>Nd</p>"},
		{`<?start name="&#112;">a` + patch + "b", "Nb"},
		{marker + `.<template for=p>1` + marker + `</template>` + patch + patch, "1N." + patch},
		{marker + `.<template for=p>1<?marker name="q">2<template for=q>3</template>4</template>`, "1324."},
		{"<table>" + marker + "</table><template for=p><tr><td>1</template>", "<table><tr><td>1</td></tr></table>"},
		{"<template>" + marker + patch + "</template>", "<template>N</template>"},
		{"<p>" + marker + "</p><p>" + patch, "<p>" + kept + "</p><p>" + patch + "</p>"},
		{"<template>" + marker + "</template>" + patch, "<template>" + kept + "</template>" + patch},
		{patch + marker, patch + kept},
		{kept + patch, kept + patch},
		{"<?marker name=p>" + patch, "<!--?marker name=p-->" + patch},
		{`<?marker name="p" name="p">` + patch, `<!--?marker name="p" name="p"-->` + patch},
		{`<?markers name="p">` + patch, `<!--?markers name="p"-->` + patch},
	} {
		tree := parse(t, "<body>"+c.page)
		if got := tree.InnerHTML(tree.First(Body), 1<<20); got != c.want {
			t.Errorf("%s gives %s, want %s", c.page, got, c.want)
		}
	}
}

func TestPatchPastTheHorizon(t *testing.T) {
	wantsNothing := &Horizon{WantsContent: func(Open) bool { return false }}
	const start = "<title>t</title><body><p>a"
	rest := "<i itemscope></i></p>" + strings.Repeat("<br>", 500) + "<template for=p></template>"
	if !parseWith(t, start+rest, Options{Horizon: wantsNothing}).Partial() {
		t.Error("with no marker, the parser did not stop")
	}
	page := start + `<?start name="p">` + rest
	wantsNothing.Offset = strings.Index(page, "itemscope")
	if tree := parseWith(t, page, Options{Horizon: wantsNothing}); len(tree.Marked) > 0 {
		t.Error("the placeholder was kept")
	}
}

func TestManyPatchesAreWithinTheLimits(t *testing.T) {
	const patches = 5000
	var markers, templates strings.Builder
	for i := range patches {
		fmt.Fprintf(&markers, `<p><?marker name="%d"></p>`, i)
		fmt.Fprintf(&templates, "<template for=%d><i itemscope></i></template>", i)
	}
	limits := limit.Set{Nodes: 5 * patches}
	tree := parseWith(t, "<body>"+markers.String()+templates.String(), Options{Limits: limits})
	if len(tree.Marked) != patches {
		t.Errorf("%d patches were applied", len(tree.Marked))
	}

	// Each of these templates must look at every marker.
	page := "<body>" + strings.Repeat(`<?marker name="p">`, patches) + "<p>" +
		strings.Repeat("<template for=p></template>", patches)
	if _, refused := errors.AsType[*limit.Error](new(Tree).Parse([]byte(page), limits)); !refused {
		t.Error("a quadratic page was not refused")
	}
}

// FuzzPatches checks that <template for> leaves a sound tree.
func FuzzPatches(f *testing.F) {
	for seed := range uint64(200) {
		f.Add(fixture.Bytes(seed, 40), fixture.Bytes(seed+1, int(seed%30)))
	}
	f.Fuzz(func(t *testing.T, patched, misnested []byte) {
		page := fixture.PatchedSoup(patched)
		parse(t, page+fixture.Soup(misnested)+page)
		parse(t, fixture.Soup(misnested)+strings.ReplaceAll(page, "<body>", "</body>"))
	})
}
