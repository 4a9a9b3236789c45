package job

import (
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/internal/options"
)

func TestOptionsBecomeBytes(t *testing.T) {
	const loop = `<p itemscope itemref=a><p id=a itemprop=a itemscope itemref=b><p id=b itemprop=a itemscope itemref=a>`
	for _, c := range []struct {
		command         options.Command
		given           map[string]any
		html            string
		mediaType, want string
		diagnostics     int
	}{
		{options.ExtractCommand, nil, loop, "application/json", `{"items":[`, 1},
		{
			options.ExtractCommand, map[string]any{"fields": "name", "encoding": "windows-1251"},
			fixture.Product("\xEB\xE0\xEC"), "application/jsonl", `{"page":"-","name":["лам"]}`, 0,
		},
		{
			options.LintCommand, map[string]any{"base": "https://h.example/"},
			"<b itemprop=a>", "application/json", `[{"page":"https://h.example/"`, 0,
		},
		{options.LintCommand, map[string]any{"format": "text"}, "<b itemprop=a>", "text/plain", "-:1:1: error", 0},
	} {
		plan := Extraction
		if c.command == options.LintCommand {
			plan = Lint
		}
		v := fixture.Must(options.For(c.command, options.Python).FromJSON(c.given))
		j := fixture.Must(plan(v))
		var out strings.Builder
		diagnostics := fixture.Must(j.Run(t.Context(), Input{Page: v.Page, HTML: []byte(c.html)}, &out))
		if j.MediaType != c.mediaType || !strings.HasPrefix(out.String(), c.want) || len(diagnostics) != c.diagnostics {
			t.Errorf("%v gives %s, %s and %v", c.given, j.MediaType, &out, diagnostics)
		}
	}
}

func TestOptionsAreCheckedBeforeAnyPage(t *testing.T) {
	for _, given := range []map[string]any{
		{"strict": true, "tidy": true},
		{"type": "Recipy"},
		{"fields": "name,name"},
		{"fields": "name", "format": "turtle"},
	} {
		v := fixture.Must(options.For(options.ExtractCommand, options.Python).FromJSON(given))
		if _, err := Extraction(v); err == nil {
			t.Errorf("%v is accepted", given)
		}
	}
}
