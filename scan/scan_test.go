package scan_test

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"net/http"
	"net/http/httptest"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/itemgraph/itemgraph"
	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/limit"
	"github.com/itemgraph/itemgraph/scan"
	"github.com/itemgraph/itemgraph/table"
)

func save(name, content string) string {
	fixture.Must(0, os.WriteFile(name, []byte(content), 0o666))
	return name
}

func saveCrawl(pages int) string {
	var records []string
	for i := range pages {
		records = append(records, fixture.Response(fmt.Sprint("https://h.example/", i), fixture.Product(fmt.Sprint(i))))
	}
	return save("crawl.warc.gz", string(fixture.Gzip(records...)))
}

func errorsOf[T any](results iter.Seq2[T, error]) (errs []error) {
	for _, err := range results {
		errs = append(errs, err)
	}
	return errs
}

func TestResultsComeInOrder(t *testing.T) {
	t.Chdir(t.TempDir())
	const pages = 500
	results := scan.Pages(t.Context(), scan.Options{Workers: 4}, saveCrawl(pages))
	for range 2 { // each loop starts afresh
		count := 0
		for doc, err := range results {
			if err != nil || doc.Items[0].Get("name").Text != fmt.Sprint(count) || doc.Input != "crawl.warc.gz" {
				t.Fatalf("page %d is %+v, %v", count, doc, err)
			}
			count++
		}
		if count != pages {
			t.Errorf("there were %d pages", count)
		}
	}
}

func TestAFailureCostsOnlyItsPage(t *testing.T) {
	t.Chdir(t.TempDir())
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/lamp" {
			w.WriteHeader(http.StatusNotFound)
		}
		fmt.Fprint(w, fixture.Product(r.Header.Get("X-Name")))
	}))
	defer server.Close()
	options := scan.Options{Header: http.Header{"X-Name": {"Lamp"}}}
	options.Reading.Limits.PageSize = 1000
	var rows []table.Row
	var errs []error
	for row, err := range scan.Rows(t.Context(), fixture.Must(table.Named("product")), options,
		save("feed.html", "<rss>"), save("large.html", strings.Repeat("<p>", 1000)), server.URL+"/gone", server.URL+"/lamp",
	) {
		rows = append(rows, row)
		errs = append(errs, err)
	}
	_, isOther := errors.AsType[*itemgraph.NotHTMLError](errs[0])
	_, isLarge := errors.AsType[*limit.Error](errs[1])
	status, _ := errors.AsType[*itemgraph.StatusError](errs[2])
	if !isOther || !isLarge || status == nil || status.Code != http.StatusNotFound || errs[3] != nil {
		t.Errorf("the errors are %v", errs)
	}
	if last := rows[3]; last["name"] != "Lamp" || last["page"] != server.URL+"/lamp" || last["date"] == nil {
		t.Errorf("the last row is %v", last)
	}
}

func TestWhatIsSkippedIsTold(t *testing.T) {
	t.Chdir(t.TempDir())
	save("notes.txt", "No markup.")
	var skipped []string
	options := scan.Options{Skipped: func(name, reason string) { skipped = append(skipped, name+": "+reason) }}
	if errs := errorsOf(scan.Pages(t.Context(), options, ".")); len(errs) != 1 || !errors.Is(errs[0], scan.ErrNoPages) {
		t.Errorf("a folder with no page gives %v", errs)
	}
	skipped = nil
	save("plain.html", "<p>")
	errs := errorsOf(scan.Rows(t.Context(), fixture.Must(table.Named("job")), options, "."))
	want := []string{"notes.txt: files that are not HTML", "plain.html: pages with no such thing"}
	if len(errs) > 0 || !slices.Equal(skipped, want) {
		t.Errorf("skipped %q, with %v", skipped, errs)
	}
}

func TestWrongOptionsAreOneError(t *testing.T) {
	t.Chdir(t.TempDir())
	options := scan.Options{Reading: itemgraph.Options{Types: []string{"Prodcut"}}}
	if errs := errorsOf(scan.Pages(t.Context(), options, saveCrawl(3))); len(errs) != 1 || errs[0] == nil {
		t.Errorf("the errors are %v", errs)
	}
}

func TestStoppingEndsTheWork(t *testing.T) {
	t.Chdir(t.TempDir())
	crawl := saveCrawl(2000)
	before := runtime.NumGoroutine()
	for range scan.Pages(t.Context(), scan.Options{Workers: 4}, crawl) {
		break
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var errs []error
	for _, err := range scan.Pages(ctx, scan.Options{Workers: 4}, crawl) {
		cancel()
		errs = append(errs, err)
	}
	if !slices.Equal(errs, []error{nil, context.Canceled}) {
		t.Errorf("a cancelled scan gives %v", errs)
	}
	for deadline := time.Now().Add(30 * time.Second); runtime.NumGoroutine() > before; time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("%d goroutines are left, of %d", runtime.NumGoroutine(), before)
		}
	}
}

func TestRowsOfSeveralKinds(t *testing.T) {
	t.Chdir(t.TempDir())
	inputs := []string{save("lamp.html", fixture.Product("Lamp")), save("about.html", "<title>About</title><p>Us")}
	auto := fixture.Must(table.Named(table.Auto))
	var kinds []any
	for row, err := range scan.Rows(t.Context(), auto, scan.Options{}, inputs...) {
		if err != nil {
			t.Fatal(err)
		}
		kinds = append(kinds, row[table.KindColumn])
	}
	if !slices.Equal(kinds, []any{"product", "preview"}) {
		t.Errorf("the kinds are %q", kinds)
	}
}
