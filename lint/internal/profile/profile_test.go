package profile

import (
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/itemgraph/itemgraph/internal/fixture"
)

func TestEveryFeatureIsSourcedAndDocumented(t *testing.T) {
	docs := string(fixture.ReadFile("../../../docs/rich-results.md"))
	month := regexp.MustCompile(`^\d{4}-\d\d$`)
	for _, name := range Names() {
		for _, f := range fixture.Must(Named(name)).Features {
			isSourced := strings.HasPrefix(f.Source, "https://") && month.MatchString(f.Read)
			if f.Title == "" || !isSourced || f.Roots == nil {
				t.Errorf("%s lacks a title, a source, a date or a root", f.Name)
			}
			if !strings.Contains(docs, "`"+f.Name+"`") {
				t.Errorf("%s is not in the docs", f.Name)
			}
		}
	}
}

func TestSlipsInAFileAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		`titel = "A"`:                                            "unknown key",
		`roots = [{ types = ["Porduct"] }]`:                      "no type",
		`roots = [{ shape = "b" }]`:                              "no shape",
		`shapes.a.required = ["nmae"]`:                           "no property",
		`shapes.a.required = [{ path = "name", wen = "url" }]`:   "unknown key",
		`shapes.a.required = [{ path = "name", form = "odd" }]`:  "unknown form",
		`shapes.a.parts = [{ path = "offers", shapes = ["a"] }]`: "needs types",
	} {
		_, err := load(fstest.MapFS{"p/f.toml": {Data: []byte(text)}}, "p", "P")
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v", text, err)
		}
	}
}
