package jsonld_test

import (
	"cmp"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/item"
)

// A suiteCase is an entry in the manifest of the W3C's JSON-LD to RDF tests.
type suiteCase struct {
	ID            string   `json:"@id"`
	Types         []string `json:"@type"`
	Name          string
	Input, Expect string
	Option        struct {
		Base, SpecVersion, ProcessingMode, ExpandContext, RDFDirection string
		ProduceGeneralizedRDF                                          bool
	}
}

// isComparable reports whether a case gives a graph under the options that a page is read with.
func (c *suiteCase) isComparable() bool {
	o := c.Option
	return slices.Contains(c.Types, "jld:PositiveEvaluationTest") &&
		o.SpecVersion != "json-ld-1.0" && o.ProcessingMode != "json-ld-1.0" &&
		o.ExpandContext == "" && o.RDFDirection == "" && !o.ProduceGeneralizedRDF
}

// departures lists the cases that give another graph, under the rule of docs/semantics.md that makes them.
var departures = map[string]string{
	"no context is fetched":               "c031 c034 e126 e127 e128 so05 so06",
	"a name that no context maps is kept": "e003 e065 e068",
	"a faulty IRI or language is mended":  "e060 e111 e112 li12 li14 wf01 wf02 wf03 wf04 wf05 wf07",
	processorsFault:                       "c037 c038 pr38 pr43",
}

const processorsFault = "json-gold departs from the standard"

func TestW3CToRDF(t *testing.T) {
	module := fixture.Must(exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "github.com/piprate/json-gold").Output())
	read := func(name string) []byte {
		return fixture.Must(os.ReadFile(filepath.Join(strings.TrimSpace(string(module)), "ld", "testdata", name)))
	}
	var manifest struct {
		BaseIRI  string
		Sequence []suiteCase
	}
	if err := json.Unmarshal(read("toRdf-manifest.jsonld"), &manifest); err != nil {
		t.Fatal(err)
	}
	ruleOf := map[string]string{}
	for rule, ids := range departures {
		for id := range strings.FieldsSeq(ids) {
			ruleOf["#t"+id] = rule
		}
	}
	var compared, equal int
	for _, c := range manifest.Sequence {
		if !c.isComparable() {
			continue
		}
		block := strings.ReplaceAll(string(read(c.Input)), "</script", `<\/script`)
		base := cmp.Or(c.Option.Base, manifest.BaseIRI+c.Input)
		doc := extract(t, script(block), base)
		want := fixture.Must(fixture.ParseGraph(string(read(c.Expect))))
		difference := graphOf(t, doc).Difference(want)
		rule := ruleOf[c.ID]
		delete(ruleOf, c.ID)
		compared++
		switch {
		case difference == "" && rule == "":
			equal++
		case difference == "":
			t.Errorf("%s passes, but is listed under %q", c.ID, rule)
		case rule == "":
			t.Errorf("%s, %s: %.700s\n%v", c.ID, c.Name, difference, messages(doc))
		case rule == processorsFault:
			if theirs, err := (oracle{}).triples(block, base); err == nil && theirs.Difference(want) == "" {
				t.Errorf("%s: json-gold alone passes it", c.ID)
			}
		}
	}
	t.Logf("%d of %d cases give the expected graph", equal, compared)
	if equal == 0 || len(ruleOf) > 0 {
		t.Errorf("%d cases passed, and these were not run: %v", equal, ruleOf)
	}
}

func messages(doc *item.Document) (all []string) {
	for _, d := range doc.Diagnostics {
		all = append(all, d.Message)
	}
	return all
}
