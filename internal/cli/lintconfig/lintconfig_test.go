package lintconfig

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/lint"
)

func load(t *testing.T, text string) (*Config, error) {
	t.Chdir(t.TempDir())
	fixture.Must(0, os.Mkdir("ci", 0o755))
	fixture.Must(0, os.WriteFile("ci/lint.toml", []byte(text), 0o644))
	return Load("ci/lint.toml")
}

func TestLaterChecksWin(t *testing.T) {
	const text = `baseline = "base.json"
rules = { superseded = "off", orphan-property = "off" }
[[paths]]
match = "../site/shop/**"
rules = { superseded = "error", orphan-property = "error" }
`
	for _, saved := range []string{text, "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n")} {
		c := fixture.Must(load(t, saved))
		if c.Baseline != filepath.Join("ci", "base.json") {
			t.Errorf("the baseline is %s", c.Baseline)
		}
		flags := Checks{Rules: lint.Severities{"orphan-property": lint.Warning}}
		for page, superseded := range map[string]lint.Severity{
			"site/a.html": lint.Off, "site/shop/a.html": lint.Error,
		} {
			want := lint.Severities{"superseded": superseded, "orphan-property": lint.Warning}
			if got := c.For(page, "", flags).Rules; !maps.Equal(got, want) {
				t.Errorf("%s gets %v", page, got)
			}
		}
	}
}

func TestFaultsNameTheFile(t *testing.T) {
	for text, want := range map[string]string{
		`failon = "never"`:              "unknown key",
		`fail-on = "always"`:            "fail-on",
		`rules = { supersded = "off" }`: "did you mean",
		"[[paths]]\nmatch = '['":        "needs a pattern",
	} {
		_, err := load(t, text)
		if err == nil || !strings.HasPrefix(err.Error(), "ci/lint.toml: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v", text, err)
		}
	}
}
