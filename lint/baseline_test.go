package lint_test

import (
	"testing"

	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/lint"
)

// recorded returns a baseline of some pages, as it is read from its file.
func recorded(t *testing.T, options lint.Options, pages map[string]string) *lint.Baseline {
	var baseline lint.Baseline
	for name, page := range pages {
		options.Known = baseline.Known(name)
		report := check(t, page, options)
		baseline.Record(name, report.Faults, report.Standing)
	}
	return fixture.Must(lint.ParseBaseline(baseline.Bytes()))
}

func TestBaselinePassesOverOnlyKnownFaults(t *testing.T) {
	const old = "<b itemprop=a></b><b itemprop=a></b>\n<b itemprop=b></b>"
	photo := func(name string) string { return block("Thing", `"image":"https://h.example/`+name+` 1.jpg"`) }
	baseline := recorded(t, lint.Options{}, map[string]string{
		"shop/old.html":           old,
		"shop/photo.html":         photo("lamp"),
		"shop/clean.html":         "<p>",
		"blog/clean.html":         "<p>",
		"https://h.example/a/old": old,
	})
	for _, c := range []struct {
		name, page string
		messages   int
	}{
		{"shop/old.html", "\n\n<div> " + old, 0},
		{"shop/old.html", "<b itemprop=b></b>", 0},
		{"shop/old.html", old + "<b itemprop=a></b>", 1},
		{"shop/old.html", "<b itemprop=c></b>", 1},
		{"shop/clean.html", "<b itemprop=b></b>", 1},
		{"shop/new.html", old + old + photo("shade"), 0},
		{"shop/2027/new.html", old, 0},
		{"shop/new.html", old + "<b itemprop=c></b>", 1},
		{"blog/new.html", "<b itemprop=b></b>", 1},
		{"https://h.example/b/new", old, 0},
		{"https://other.example/a/new", "<b itemprop=b></b>", 1},
	} {
		if report := check(t, c.page, lint.Options{Known: baseline.Known(c.name)}); len(report.Messages) != c.messages {
			t.Errorf("%+v gives %q", c, rulesOf(report))
		}
	}
}

func TestAddingARecommendedPropertyFailsNothing(t *testing.T) {
	options := google
	options.Known = recorded(t, google, map[string]string{"p": block("Organization", `"name":"H"`)}).Known("p")
	for members, want := range map[string]string{`"name":"H","url":"/"`: "", `"url":"/"`: "rich-result-recommended"} {
		if report := check(t, block("Organization", members), options); rulesOf(report) != want {
			t.Errorf("%s gives %s", members, textOf(report))
		}
	}
}

func TestVersion1SilencesWhatItDid(t *testing.T) {
	const file = `{"version": 1, "pages": {"a.html": [
		{"rule": "invalid-value", "subject": "datePublished", "count": 1},
		{"rule": "invalid-value", "subject": "dateModified", "count": 1},
		{"rule": "invalid-url", "subject": "url https://h.example/{{ id }}", "count": 1}]}}`
	page := block("Article", `"datePublished":"","dateModified":"{{ date }}","url":"https://h.example/{{ id }}"`)
	baseline := fixture.Must(lint.ParseBaseline([]byte(file)))
	// It does not list clean pages, so one that it lacks may be old, and must not take on a fault.
	for name, want := range map[string]int{"a.html": 0, "b.html": 3} {
		if report := check(t, page, lint.Options{Known: baseline.Known(name)}); len(report.Messages) != want {
			t.Errorf("%s gives %s", name, textOf(report))
		}
	}
}

func TestNotABaseline(t *testing.T) {
	for _, text := range []string{`{"version": 4, "pages": 7}`, `{}`, `<html>`} {
		if _, err := lint.ParseBaseline([]byte(text)); err == nil {
			t.Errorf("%s passed", text)
		}
	}
}

func TestAnUpgradeFailsNoPageThatHasNotChanged(t *testing.T) {
	page := block("FAQPage", `"datePublished":"2026-05-31T14:30:00"`)
	for entry, want := range map[string]string{
		`2, "pages": {"p": []}`:             "", // which predates the rule
		`3, "pages": {"p": {"faults": []}}`: "missing-time-zone",
		// The feature was retired after this was recorded.
		`3, "pages": {"p": {"qualifies": ["faq"], "faults": []}}`: "missing-time-zone",
	} {
		baseline := fixture.Must(lint.ParseBaseline([]byte(`{"version": ` + entry + `}`)))
		if report := check(t, page, lint.Options{Known: baseline.Known("p")}); rulesOf(report) != want {
			t.Errorf("version %s gives %s", entry, textOf(report))
		}
	}
}
