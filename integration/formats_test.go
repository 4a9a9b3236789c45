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
		page := "<body itemscope>" + fixture.Soup(fixture.Bytes(seed, 150))
		soup.WriteString(fixture.Response(fmt.Sprint("https://soup.example/", seed), page))
	}
	for name, flags := range map[string][]string{
		"microdata": {realCrawl(t)},
		"all":       {realCrawl(t), "--syntax=all"},
		"tidy":      {realCrawl(t), "--syntax=all", "--tidy"},
		"soup":      {newShell(t).write("soup.warc", soup.String()), "--loops=keep"},
	} {
		for _, mapping := range []string{"w3c", "ordered"} {
			t.Run(name+" "+mapping, func(t *testing.T) {
				t.Parallel()
				sh := newShell(t)
				flags := slices.Concat(flags, []string{"--quiet", "--mapping", mapping})
				files := []string{"out.nt", "out.nq", "out.ttl", "out.jsonld"}
				for _, file := range files {
					sh.run("itemgraph", append(flags, "-o", file)...)
				}
				// RDF/XML refuses a few pages, so it is compared on the others.
				_, refusals, _ := sh.try("itemgraph", append(flags, "-o", "out.rdf")...)
				var kept strings.Builder
				refused := regexp.MustCompile(`\((\S+)\): RDF/XML cannot hold`).FindAllStringSubmatch(refusals, -1)
				for line := range strings.Lines(sh.run("cat", "out.nq")) {
					isFrom := func(m []string) bool { return strings.HasSuffix(line, "<"+m[1]+"> .\n") }
					if !slices.ContainsFunc(refused, isFrom) {
						kept.WriteString(line)
					}
				}
				if len(refused) != strings.Count(refusals, "\n") {
					t.Fatal(refusals)
				}
				if name == "microdata" {
					// Raptor's own N-Triples keep the case of language tags, which Oxigraph then evens out.
					files = append(files,
						sh.write("rapper-ttl.nt", sh.run("rapper", "-q", "-i", "turtle", "out.ttl")),
						sh.write("rapper-nt.nt", sh.run("rapper", "-q", "-i", "ntriples", "out.nt")),
					)
				}
				all := number(sh.script("same_graph.py", files...))
				inXML := number(sh.script("same_graph.py", sh.write("kept.nq", kept.String()), "out.rdf"))
				t.Logf("%d triples; RDF/XML refuses %d pages", all, len(refused))
				if inXML < 500 {
					t.Errorf("only %d triples were compared", inXML)
				}
			})
		}
	}
}

func TestOneQueryFindsRecipesOfBothSyntaxes(t *testing.T) {
	t.Parallel()
	sh := newShell(t)
	found := map[string][]string{}
	for _, syntax := range []string{"microdata", "jsonld", "all"} {
		sh.run("itemgraph", "--quiet", "--tidy", "--syntax", syntax, "-o", "out.nq", realCrawl(t))
		found[syntax] = strings.Fields(sh.script("rated_recipes.py", "out.nq"))
	}
	either := slices.Compact(slices.Sorted(slices.Values(slices.Concat(found["microdata"], found["jsonld"]))))
	t.Logf("pages with a recipe rated 4 or more: %d in microdata, %d in JSON-LD",
		len(found["microdata"]), len(found["jsonld"]))
	if len(found["microdata"]) == 0 || len(found["jsonld"]) == 0 ||
		!slices.Equal(slices.Sorted(slices.Values(found["all"])), either) {
		t.Errorf("both together give %d", len(found["all"]))
	}
}

func TestDuckDBReadsTheTables(t *testing.T) {
	t.Parallel()
	sh := newShell(t)
	recipes := []string{"--type=Recipe", "--fields=name,author.name,aggregateRating.ratingValue,recipeIngredient"}
	for _, flags := range [][]string{recipes, nil} {
		for _, file := range []string{"out.csv", "out.parquet"} {
			sh.run("itemgraph", append(flags, "--quiet", "--syntax=all", "-o", file, realCrawl(t))...)
		}
		if rows := number(sh.script("same_table.py", "out.csv", "out.parquet")); rows < 400 {
			t.Errorf("only %d rows", rows)
		}
	}
}

func TestFastparquetReadsEveryShape(t *testing.T) {
	t.Parallel()
	sh := newShell(t)
	inputs := []string{realCrawl(t), sh.write("empty.html", "<!doctype html>")}
	var files []string
	for name, flags := range map[string][]string{
		"values":  nil,
		"fields":  {"--type=Recipe", "--fields=name,author=author.name,recipeIngredient"},
		"no rows": {"--type=Volcano", "--fields=name"},
		"recipe":  {"--table=recipe"},
		"job":     {"--table=job"},
	} {
		files = append(files, name+".parquet")
		sh.run("itemgraph", slices.Concat(flags, inputs, []string{"--quiet", "-o", name + ".parquet"})...)
	}
	if rows := number(sh.script("parquet_readers.py", files...)); rows < 1000 {
		t.Errorf("only %d rows", rows)
	}
}

func TestDuckDBNeedsNoCasts(t *testing.T) {
	t.Parallel()
	sh := newShell(t)
	page := func(name, members string) string {
		const start = `<script type=application/ld+json>{"@context": "https://schema.org", `
		return sh.write(name, start+members+`}</script>`)
	}
	recipe := `"@type": "Recipe", "name": "Tea", "recipeIngredient": ["tea", "water"],
		"aggregateRating": {"ratingValue": "%s", "reviewCount": "7"}`
	pages := []string{
		page("a.html", fmt.Sprintf(recipe, "4.5")),
		page("b.html", fmt.Sprintf(recipe, "3")),
		page("c.html", `"@type": "JobPosting", "title": "Cook",
			"jobLocationType": "TELECOMMUTE", "datePosted": "2026-01-02"`),
	}
	for _, kind := range []string{"recipe", "job"} {
		sh.run("itemgraph", append(pages, "--quiet", "--table", kind, "-o", kind+".parquet")...)
	}
	for _, c := range []struct{ query, want string }{{
		`SELECT sum(rating), sum(reviews), count(*), count(name), count(error) FROM 'recipe.parquet'`,
		`[(7.5, 14, 3, 2, 0)]`,
	}, {
		`SELECT typeof(rating), typeof(reviews), ingredients FROM 'recipe.parquet' WHERE rating > 4`,
		`[('DOUBLE', 'BIGINT', ['tea', 'water'])]`,
	}, {
		`SELECT title, typeof(remote), posted FROM 'job.parquet' WHERE remote`,
		`[('Cook', 'BOOLEAN', '2026-01-02')]`,
	}} {
		if got := strings.TrimSpace(sh.script("sql.py", c.query)); got != c.want {
			t.Errorf("%s gives %s", c.query, got)
		}
	}
}

func TestCalendarsExpandOurRules(t *testing.T) {
	t.Parallel()
	sh := newShell(t)
	evening := sh.write("evening.html", `<p itemscope itemtype="http://microformats.org/profile/hcalendar#vevent">
		<b itemprop=dtstart>2027-01-04T20:00-05:00</b><b itemprop=rrule>FREQ=WEEKLY;BYDAY=MO;UNTIL=20270111</b>`)
	sh.run("itemgraph", "-o", "out.ics", fixture.Path(t, "inputs/recurring-event.html"), evening)
	got := strings.Join(strings.Fields(sh.script("occurrences.py", "out.ics")), " ")
	if want := "Wed06,10 Mon11,10 Wed13,10 Mon18,10 Tue05,01 Tue12,01"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestGraphvizReadsDOT(t *testing.T) {
	t.Parallel()
	sh := newShell(t)
	sh.run("itemgraph", "--quiet", "-o", "all.dot", realCrawl(t))
	sh.run("nop", "-p", "all.dot")
	page := sh.write("page.html", `<p itemscope itemref=a><b itemprop=n>"];\N &amp;lt;</b></p>`+
		`<p id=a itemprop=to itemscope itemref=b></p><p id=b itemprop=to itemscope itemref=a></p>`)
	sh.run("itemgraph", "--quiet", "-o", "one.dot", page)
	svg := sh.run("dot", "-Tsvg", "one.dot")
	if !strings.Contains(svg, `n: &quot;];\N &amp;lt;`) || !strings.Contains(svg, "stroke-dasharray") {
		t.Error(svg)
	}
}

func TestSARIFIsValid(t *testing.T) {
	t.Parallel()
	sh := newShell(t)
	oddName := sh.write("a b:é.html", "<b itemprop=a>")
	sh.run("itemgraph", "lint", "--fail-on=never", "--max-messages=5", "-o", "out.sarif", realCrawl(t), oddName)
	sh.script("valid_json.py", "out.sarif", fixture.Path(t, "suites/schemas/sarif-schema-2.1.0.json"))
}

func TestArchivesGiveWarciosRecords(t *testing.T) {
	t.Parallel()
	sh := newShell(t)
	records := 0
	damaged := map[string]string{
		"resiliparse-clipped.warc.gz": "the archive ends inside it",
		"warcio-example-trunc.warc":   "Content-Length",
	}
	for _, name := range fixture.Glob(t, "suites/warc", "*.warc*") {
		path := fixture.Path(t, name)
		stdout, stderr, err := sh.try("itemgraph", "--quiet", path)
		hasNoPages := strings.Contains(stderr, "nothing was read") // which warcio must confirm
		if cause := damaged[filepath.Base(name)]; cause != "" || (err != nil && !hasNoPages) {
			if cause == "" || err == nil || !strings.Contains(stderr, cause) {
				t.Errorf("%s: %v: %s", name, err, stderr)
			}
			continue
		}
		var ours []string
		for line := range strings.Lines(stdout) {
			var page struct{ Record string }
			fixture.Must(0, json.Unmarshal([]byte(line), &page))
			ours = append(ours, page.Record)
			records++
		}
		theirs := strings.Fields(sh.run("node", filepath.Join(fixture.Root(), "integration/scripts/warcio.js"), path))
		if !slices.Equal(ours, theirs) {
			t.Errorf("%s: we give %q, and warcio %q", name, ours, theirs)
		}
	}
	if records == 0 {
		t.Error("no records were compared")
	}
}
