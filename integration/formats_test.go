//go:build integration

package integration

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph/internal/fixture"
)

func number(output string) int { return fixture.Must(strconv.Atoi(strings.TrimSpace(output))) }

func TestRDFLoadsAsOneGraph(t *testing.T) {
	var soup strings.Builder
	for seed := range uint64(300) {
		soup.WriteString(fixture.Response(fmt.Sprint("https://soup.example/", seed), "<body itemscope>"+fixture.Soup(fixture.Bytes(seed, 150))))
	}
	for name, flags := range map[string][]string{
		"microdata": {realCrawl(t)}, "all": {realCrawl(t), "--syntax=all"}, "tidy": {realCrawl(t), "--syntax=all", "--tidy"},
		"soup": {newShell(t).write("soup.warc", soup.String()), "--loops=keep"},
	} {
		for _, mapping := range []string{"w3c", "ordered"} {
			t.Run(name+" "+mapping, func(t *testing.T) {
				t.Parallel()
				sh, flags := newShell(t), slices.Concat(flags, []string{"--quiet", "--mapping", mapping})
				files := []string{"out.nt", "out.nq", "out.ttl", "out.jsonld"}
				for _, file := range files {
					sh.run("itemgraph", append(flags, "-o", file)...)
				}
				// RDF/XML refuses a few pages, so it is compared on the others.
				_, refusals, _ := sh.try("itemgraph", append(flags, "-o", "out.rdf")...)
				var kept strings.Builder
				refused := regexp.MustCompile(`\((\S+)\): RDF/XML cannot hold`).FindAllStringSubmatch(refusals, -1)
				for line := range strings.Lines(sh.run("cat", "out.nq")) {
					if !slices.ContainsFunc(refused, func(m []string) bool { return strings.HasSuffix(line, "<"+m[1]+"> .\n") }) {
						kept.WriteString(line)
					}
				}
				if len(refused) != strings.Count(refusals, "\n") {
					t.Fatal(refusals)
				}
				if name == "microdata" {
					// Raptor's own N-Triples keep the case of language tags, which Oxigraph then evens out.
					files = append(files, sh.write("rapper-ttl.nt", sh.run("rapper", "-q", "-i", "turtle", "out.ttl")), sh.write("rapper-nt.nt", sh.run("rapper", "-q", "-i", "ntriples", "out.nt")))
				}
				all, inXML := number(sh.script("same_graph.py", files...)), number(sh.script("same_graph.py", sh.write("kept.nq", kept.String()), "out.rdf"))
				if t.Logf("%d triples; RDF/XML refuses %d pages", all, len(refused)); inXML < 500 {
					t.Errorf("only %d triples were compared", inXML)
				}
			})
		}
	}
}

func TestOneQueryFindsRecipesOfBothSyntaxes(t *testing.T) {
	t.Parallel()
	sh, found := newShell(t), map[string][]string{}
	for _, syntax := range []string{"microdata", "jsonld", "all"} {
		sh.run("itemgraph", "--quiet", "--tidy", "--syntax", syntax, "-o", "out.nq", realCrawl(t))
		found[syntax] = strings.Fields(sh.script("rated_recipes.py", "out.nq"))
	}
	either := slices.Compact(slices.Sorted(slices.Values(slices.Concat(found["microdata"], found["jsonld"]))))
	t.Logf("pages with a recipe rated 4 or more: %d in microdata, %d in JSON-LD", len(found["microdata"]), len(found["jsonld"]))
	if len(found["microdata"]) == 0 || len(found["jsonld"]) == 0 || !slices.Equal(slices.Sorted(slices.Values(found["all"])), either) {
		t.Errorf("both together give %d", len(found["all"]))
	}
}

func TestDuckDBReadsTheTables(t *testing.T) {
	t.Parallel()
	sh := newShell(t)
	for _, flags := range [][]string{{"--type=Recipe", "--fields=name,author.name,aggregateRating.ratingValue,recipeIngredient"}, nil} {
		for _, file := range []string{"out.csv", "out.parquet"} {
			sh.run("itemgraph", append(flags, "--quiet", "--syntax=all", "-o", file, realCrawl(t))...)
		}
		if rows := number(sh.script("same_table.py", "out.csv", "out.parquet")); rows < 400 {
			t.Errorf("only %d rows", rows)
		}
	}
}

func TestGraphvizReadsDOT(t *testing.T) {
	t.Parallel()
	sh := newShell(t)
	sh.run("itemgraph", "--quiet", "-o", "all.dot", realCrawl(t))
	sh.run("nop", "-p", "all.dot")
	page := sh.write("page.html", `<p itemscope itemref=a><b itemprop=n>"];\N &amp;lt;</b></p><p id=a itemprop=to itemscope itemref=b></p><p id=b itemprop=to itemscope itemref=a></p>`)
	sh.run("itemgraph", "--quiet", "-o", "one.dot", page)
	if svg := sh.run("dot", "-Tsvg", "one.dot"); !strings.Contains(svg, `n: &quot;];\N &amp;lt;`) || !strings.Contains(svg, "stroke-dasharray") {
		t.Error(svg)
	}
}

func TestSARIFIsValid(t *testing.T) {
	t.Parallel()
	sh := newShell(t)
	sh.run("itemgraph", "lint", "--fail-on=never", "--max-messages=5", "-o", "out.sarif", realCrawl(t), sh.write("a b:é.html", "<b itemprop=a>"))
	sh.script("valid_json.py", "out.sarif", fixture.Path(t, "suites/schemas/sarif-schema-2.1.0.json"))
}

func TestArchivesGiveWarciosRecords(t *testing.T) {
	t.Parallel()
	sh, records := newShell(t), 0
	damaged := map[string]string{"resiliparse-clipped.warc.gz": "the archive ends inside it", "warcio-example-trunc.warc": "Content-Length"}
	for _, name := range fixture.Glob(t, "suites/warc", "*.warc*") {
		path := fixture.Path(t, name)
		stdout, stderr, err := sh.try("itemgraph", "--quiet", path)
		if cause := damaged[filepath.Base(name)]; cause != "" || err != nil {
			if cause == "" || err == nil || !strings.Contains(stderr, cause) {
				t.Errorf("%s: %v: %s", name, err, stderr)
			}
			continue
		}
		var ours []string
		for line := range strings.Lines(stdout) {
			var page struct{ Record string }
			fixture.Must(0, json.Unmarshal([]byte(line), &page))
			ours, records = append(ours, page.Record), records+1
		}
		if theirs := strings.Fields(sh.run("node", filepath.Join(fixture.Root(), "integration/scripts/warcio.js"), path)); !slices.Equal(ours, theirs) {
			t.Errorf("%s: we give %q, and warcio %q", name, ours, theirs)
		}
	}
	if records == 0 {
		t.Error("no records were compared")
	}
}
