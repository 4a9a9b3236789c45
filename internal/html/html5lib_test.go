package html

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph/internal/fixture"
)

func TestTreeConstruction(t *testing.T) {
	ran := 0
	for _, file := range fixture.Glob(t, "suites/html5lib/tree-construction", "*.dat") {
		for i, text := range strings.Split("\n\n"+string(fixture.Read(t, file)), "\n\n#data\n")[1:] {
			if strings.Contains(text, "\n#document-fragment\n") || strings.Contains(text, "\n#script-on\n") {
				continue
			}
			ran++
			page, _, _ := strings.Cut("\n"+text, "\n#errors\n")
			_, want, _ := strings.Cut(text, "\n#document\n")
			t.Run(fmt.Sprint(filepath.Base(file), "/", i), func(t *testing.T) {
				if strings.Contains(page, "<selectedcontent") {
					t.Skip("the DOM, not the parser, copies the selected option into selectedcontent")
				}
				if got := dump(parse(t, strings.TrimPrefix(page, "\n"))); got != strings.TrimRight(want, "\n")+"\n" {
					t.Errorf("%q\ngot:\n%s\nwant:\n%s", page, got, want)
				}
			})
		}
	}
	if ran != 1592 {
		t.Errorf("found %d cases, want 1592", ran)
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
		if err := json.Unmarshal(fixture.Read(t, "suites/html5lib/tokenizer/"+file+".test"), &suite); err != nil || len(suite.Tests) == 0 {
			t.Fatalf("%s has no cases: %v", file, err)
		}
		for _, c := range suite.Tests {
			if got := string(appendDecoded(nil, []byte(c.Input), withReferences, false)); got != c.Output[0][1] {
				t.Errorf("%q gives %q, want %q", c.Input, got, c.Output[0][1])
			}
		}
	}
}
