package batch

import (
	"archive/zip"
	"bytes"
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/itemgraph/itemgraph/internal/fixture"
)

func TestARenamedArchiveKeepsItsResult(t *testing.T) {
	t.Chdir(t.TempDir())
	first := finish(t, newBatch("out", putCrawl("a.warc", "one")), 1, 0)
	fixture.Must(0, os.Rename("a.warc", "b.warc"))
	second := finish(t, newBatch("out", "b.warc"), 1, 1)
	url := serve(t, func(w http.ResponseWriter, r *http.Request) { http.ServeFile(w, r, "b.warc") })
	finish(t, newBatch("out", url+"/c.warc"), 1, 1)
	wantProducts(t, snapshot("out"), "one")
	if second.Outputs["b.warc"] != first.Outputs["a.warc"] || len(second.OtherOutputs) > 0 {
		t.Errorf("the outputs are %v and %v", second.Outputs, second.OtherOutputs)
	}
}

func TestRunsThatMeetCopiesAtOnceShareAResult(t *testing.T) {
	t.Chdir(t.TempDir())
	var runs sync.WaitGroup
	for i := range 4 {
		copies := []string{putCrawl(fmt.Sprint("a", i, ".warc"), "one"), putCrawl(fmt.Sprint("b", i, ".warc"), "one")}
		runs.Go(func() { fixture.Must(newBatch("out", copies...).Run(t.Context())) })
	}
	runs.Wait()
	wantProducts(t, snapshot("out"), "one")
}

func TestADamagedRecordOfADigestIsMadeAgain(t *testing.T) {
	t.Chdir(t.TempDir())
	output := finish(t, newBatch("out", putCrawl("a.warc", "one")), 1, 0).Outputs["a.warc"]
	digest := strings.TrimSuffix(strings.TrimPrefix(output, "a-"), ".jsonl")
	put("out/"+digestRecordName(digest), `{"result": "../elsewhere"}`)
	finish(t, newBatch("out", putCrawl("copy/a.warc", "one")), 1, 1)
	finish(t, newBatch("out", putCrawl("b.warc", "one")), 1, 1)
	wantProducts(t, snapshot("out"), "one")
}

func TestTheReportNamesOtherOutputs(t *testing.T) {
	t.Chdir(t.TempDir())
	first := finish(t, newBatch("out", putCrawl("a.warc", "one"), putCrawl("b.warc", "two")), 2, 0)
	r := finish(t, newBatch("out", putCrawl("b.warc", "changed"), putCrawl("c.warc", "three")), 2, 0)
	if !slices.Equal(r.OtherOutputs, []string{first.Outputs["a.warc"]}) {
		t.Errorf("the other outputs are %q", r.OtherOutputs)
	}
}

func TestADownloadThatChangesLeavesNoOutput(t *testing.T) {
	for _, hasETag := range []bool{true, false} {
		var requests atomic.Int64
		url := serve(t, func(w http.ResponseWriter, r *http.Request) {
			version := requests.Add(1)
			archive := fixture.Response("https://h.example/", "<p>"+strings.Repeat(fmt.Sprint(version), 50_000))
			if hasETag {
				w.Header().Set("ETag", fmt.Sprintf(`"%d"`, version))
			}
			if version == 1 {
				w.Header().Set("Content-Length", fmt.Sprint(len(archive)))
				fmt.Fprint(w, archive[:len(archive)/2])
				return
			}
			http.ServeContent(w, r, "", time.Time{}, strings.NewReader(archive))
		})
		b := newBatch(t.TempDir(), url+"/a.warc")
		b.Source.Client.Retries = 1
		r := fixture.Must(b.Run(t.Context()))
		wantProducts(t, snapshot(b.Output))
		if !strings.Contains(r.Failed[url+"/a.warc"], "changed on the server") {
			t.Errorf("the failures are %v", r.Failed)
		}
	}
}

func TestAFailedChecksumIsInEveryReport(t *testing.T) {
	t.Chdir(t.TempDir())
	archive := fixture.Gzip(crawl("one", 0) + crawl("two", 100_000))
	archive[len(archive)-8] ^= 1
	put("a.warc.gz", string(archive))
	for already := range 2 {
		r := finish(t, newBatch("out", "a.warc.gz"), 1, already)
		if r.Failures[failedChecksum] != 1 || len(r.Damaged) != 1 {
			t.Errorf("the failures are %v, and %q are damaged", r.Failures, r.Damaged)
		}
	}
}

func zipOf(name, content string) string {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	fmt.Fprint(fixture.Must(w.CreateHeader(&zip.FileHeader{Name: name})), content)
	fixture.Must(0, w.Close())
	return out.String()
}

func TestWACZ(t *testing.T) {
	t.Chdir(t.TempDir())
	wacz := func(product string) string {
		return zipOf("crawl-0.wacz", zipOf("archive/data.warc", crawl(product, 0)))
	}
	url := serve(t, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, wacz("remote")) })
	whole := wacz("local")
	r := fixture.Must(newBatch("out", put("a.wacz", whole), url+"/b.wacz", put("cut.wacz", whole[:100])).Run(t.Context()))
	wantProducts(t, snapshot("out"), "local", "remote")
	if r.Finished != 2 || r.Failed["cut.wacz"] == "" {
		t.Errorf("%d finished, and these failed: %v", r.Finished, r.Failed)
	}
}

func TestAPasswordIsNoPartOfAnArchivesNames(t *testing.T) {
	for _, url := range []string{"https://me:hunter@a.example/a.warc", "s3://me:hunter@bucket/a.warc"} {
		if a := locate(url); strings.Contains(a.label+a.where+a.place, "hunter") {
			t.Errorf("%s gives %+v", url, a)
		}
	}
}
