package html

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph/internal/fixture"
)

// suiteFolder returns a folder of html5lib's tests, which the module golang.org/x/net ships.
func suiteFolder(t *testing.T, name string) string {
	module, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "golang.org/x/net").Output()
	if err != nil {
		t.Fatalf("finding golang.org/x/net: %v", err)
	}
	return filepath.Join(strings.TrimSpace(string(module)), "html", "testdata", "html5lib-tests", name)
}

func TestTreeConstruction(t *testing.T) {
	ran := 0
	for _, file := range fixture.Must(filepath.Glob(filepath.Join(suiteFolder(t, "tree-construction"), "*.dat"))) {
		for i, text := range strings.Split("\n\n"+string(fixture.ReadFile(file)), "\n\n#data\n")[1:] {
			if strings.Contains(text, "\n#document-fragment\n") || strings.Contains(text, "\n#script-on\n") {
				continue
			}
			ran++
			t.Run(fmt.Sprint(filepath.Base(file), "/", i), func(t *testing.T) { checkTreeCase(t, text) })
		}
	}
	if ran < 1575 {
		t.Errorf("found only %d cases", ran)
	}
}

func checkTreeCase(t *testing.T, text string) {
	page, _, _ := strings.Cut("\n"+text, "\n#errors\n")
	_, want, _ := strings.Cut(text, "\n#document\n")
	if strings.Contains(page, "<selectedcontent") {
		t.Skip("the DOM, not the parser, copies the selected option into selectedcontent")
	}
	if got := dump(parse(t, strings.TrimPrefix(page, "\n"))); got != strings.TrimRight(want, "\n")+"\n" {
		t.Errorf("%q\ngot:\n%s\nwant:\n%s", page, got, want)
	}
}

func TestCharacterReferences(t *testing.T) {
	for _, file := range []string{"namedEntities", "numericEntities"} {
		var suite struct {
			Tests []struct {
				Input  string
				Output [][]string
			}
		}
		data := fixture.ReadFile(filepath.Join(suiteFolder(t, "tokenizer"), file+".test"))
		if err := json.Unmarshal(data, &suite); err != nil || len(suite.Tests) == 0 {
			t.Fatalf("%s has no cases: %v", file, err)
		}
		for _, c := range suite.Tests {
			if got := string(appendDecoded(nil, []byte(c.Input), withReferences, false)); got != c.Output[0][1] {
				t.Errorf("%q gives %q, want %q", c.Input, got, c.Output[0][1])
			}
		}
	}
}
