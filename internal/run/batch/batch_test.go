package batch

import (
	"cmp"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph/format"
	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/internal/input"
	"github.com/itemgraph/itemgraph/internal/input/fetch"
)

func newBatch(output string, inputs ...string) *Batch {
	return &Batch{
		Output:  output,
		Inputs:  input.Archives{Names: inputs},
		Source:  input.Options{Client: new(fetch.Client)},
		Format:  format.JSONL,
		Options: map[string]string{"format": "jsonl"},
		Workers: 2,
		Log:     func(string, error) {},
	}
}

// finish runs a batch that must leave so many archives finished, and so many of those by earlier runs.
func finish(t *testing.T, b *Batch, finished, already int) *Report {
	t.Helper()
	r, err := b.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if r.Finished != finished || r.AlreadyFinished != already || len(r.Failed) > 0 {
		t.Fatalf("%d finished, %d of them already; want %d and %d: %v",
			r.Finished, r.AlreadyFinished, finished, already, r.Failed)
	}
	return r
}

// crawl returns an archive whose last page is about a product. Only there do two of one padding differ.
func crawl(product string, padding int) string {
	return fixture.Response("https://h.example/padding", "<p>"+strings.Repeat("x", padding)) +
		fixture.Response("https://h.example/last", fixture.Product(product))
}

func put(path, content string) string {
	fixture.Must(0, os.MkdirAll(filepath.Dir(path), 0o777))
	fixture.Must(0, os.WriteFile(path, []byte(content), 0o666))
	return path
}

func putCrawl(path, product string) string { return put(path, crawl(product, 2*sampleSize)) }

func snapshot(folder string) map[string]string {
	files := map[string]string{}
	fixture.Must(0, fs.WalkDir(os.DirFS(folder), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[path] = string(fixture.Must(os.ReadFile(filepath.Join(folder, path))))
		}
		return err
	}))
	return files
}

// wantProducts checks that the outputs hold these products, each once, and nothing else.
func wantProducts(t *testing.T, files map[string]string, want ...string) {
	t.Helper()
	var got []string
	for name, content := range files {
		if strings.HasSuffix(name, ".jsonl") {
			_, rest, _ := strings.Cut(content, `"name":["`)
			product, _, _ := strings.Cut(rest, `"`)
			got = append(got, cmp.Or(product, content))
		}
	}
	slices.Sort(got)
	slices.Sort(want)
	if !slices.Equal(got, want) {
		t.Errorf("the outputs hold %q, want %q", got, want)
	}
}

func TestNamesDependOnlyOnTheArchive(t *testing.T) {
	root := t.TempDir()
	jan := putCrawl(root+"/jan/data.warc", "jan")
	feb := putCrawl(root+"/feb/data.warc", "feb")
	for _, month := range []string{"jan", "feb"} {
		t.Chdir(filepath.Join(root, month))
		finish(t, newBatch("../apart", "data.warc"), 1, 0)
	}
	finish(t, newBatch(root+"/added", jan), 1, 0)
	finish(t, newBatch(root+"/added", feb, jan), 2, 1)
	finish(t, newBatch(root+"/together", jan, feb), 2, 0)
	want := snapshot(root + "/together")
	wantProducts(t, want, "jan", "feb")
	for _, folder := range []string{"/apart", "/added"} {
		if got := snapshot(root + folder); !maps.Equal(got, want) {
			t.Errorf("%s holds %q", folder, slices.Sorted(maps.Keys(got)))
		}
	}
}

func TestAnArchiveIsCountedOnce(t *testing.T) {
	t.Chdir(t.TempDir())
	inputs := []string{putCrawl("in/a.warc", "one"), "./in/../in/a.warc", putCrawl("copy/a.warc", "one")}
	if os.Symlink("in/a.warc", "latest.warc") == nil {
		inputs = append(inputs, "latest.warc")
	}
	for already := range 2 {
		r := finish(t, newBatch("out", inputs...), 1, already)
		if r.Archives != 1 || r.Pages != 2 || r.Skipped[copies] != 1 {
			t.Errorf("the report is %+v", r)
		}
	}
	fixture.Must(0, os.Rename("in", "moved"))
	finish(t, newBatch("out", "moved/a.warc"), 1, 1)
	wantProducts(t, snapshot("out"), "one")
}

func TestAChangedArchiveIsRedone(t *testing.T) {
	for _, padding := range []int{2 * sampleSize, smallestStamped} {
		t.Chdir(t.TempDir())
		finish(t, newBatch("out", put("a.warc", crawl("old", padding))), 1, 0)
		finish(t, newBatch("out", "a.warc"), 1, 1)
		written := fixture.Must(os.Stat("a.warc")).ModTime()
		fixture.Must(0, os.Chtimes(put("a.warc", crawl("new", padding)), written, written))
		finish(t, newBatch("out", "a.warc"), 1, 0)
		wantProducts(t, snapshot("out"), "new")
		if files := snapshot("out"); len(files) != 5 {
			t.Errorf("the folder holds %q", slices.Sorted(maps.Keys(files)))
		}
	}
}

func TestAResultStaysWhileACopyStandsForIt(t *testing.T) {
	t.Chdir(t.TempDir())
	finish(t, newBatch("out", putCrawl("a.warc", "old"), putCrawl("copy/a.warc", "old")), 1, 0)
	finish(t, newBatch("out", putCrawl("a.warc", "new")), 1, 0)
	wantProducts(t, snapshot("out"), "old", "new")

	fixture.Must(0, os.Rename("copy", "moved"))
	finish(t, newBatch("out", "moved/a.warc"), 1, 1)
	finish(t, newBatch("out", putCrawl("moved/a.warc", "end")), 1, 0)
	wantProducts(t, snapshot("out"), "end", "new")

	fixture.Must(0, os.Remove("a.warc"))
	if r := finish(t, newBatch("out", "a.warc"), 1, 1); r.Unchecked != 1 {
		t.Errorf("a deleted archive gives %+v", r)
	}
}

func TestARunSweepsOnlyTheDraftsOfDeadRuns(t *testing.T) {
	t.Chdir(t.TempDir())
	living := fixture.Must(openFolder("out"))
	unfinished := fixture.Must(living.create())
	for _, name := range []string{".batch-DEAD.partial", ".batch-DEAD.1.partial", ".batch-NOLOCK.7.partial"} {
		put("out/"+name, "")
	}
	put("out/.other.jsonl.ABCDEFGH.partial", "of another command")
	finish(t, newBatch("out", putCrawl("a.warc", "one")), 1, 0)
	if err := unfinished.commit("late"); err != nil {
		t.Fatal(err)
	}
	living.close()
	if left := fixture.Must(filepath.Glob("out/.*")); len(left) != 1 || !strings.Contains(left[0], "other") {
		t.Errorf("the folder still has %q", left)
	}
}

func TestRunsShareAFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	var inputs []string
	for _, name := range []string{"a", "b", "c", "d", "e", "f"} {
		inputs = append(inputs, putCrawl(name+"/data.warc", name))
	}
	finish(t, newBatch("alone", inputs...), 6, 0)
	const runs = 4
	finished := make(chan int)
	for range runs {
		go func() { finished <- fixture.Must(newBatch("shared", inputs...).Run(t.Context())).Finished }()
	}
	for range runs {
		if n := <-finished; n != len(inputs) {
			t.Errorf("a run finished %d archives", n)
		}
	}
	if got := snapshot("shared"); !maps.Equal(got, snapshot("alone")) {
		t.Errorf("the folder holds %q", slices.Sorted(maps.Keys(got)))
	}
}
