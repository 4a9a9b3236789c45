package batch

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"os"
	"testing"
	"time"

	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/item"
)

// The command's tests resume folders that the release made. These make the cases that those lack.

// putOld writes a result into the folder "out" as version 1 did.
func putOld(t *testing.T, name, input, archive string) {
	scratch := t.TempDir()
	r := finish(t, newBatch(scratch+"/out", put(scratch+"/a.warc", archive)), 1, 0)
	for _, output := range r.Outputs {
		put("out/"+name+".jsonl", snapshot(scratch + "/out")[output])
	}
	sum := sha256.Sum256([]byte(archive[:min(len(archive), sampleSize)]))
	const report = `{"input": %q, "fingerprint": "%d-%x", "pages": 2}`
	put("out/_reports/"+name+".json", fmt.Sprintf(report, input, len(archive), sum[:12]))
	put("out/_batch.json", `{"version": 1, "options": {"format": "jsonl"}}`)
}

func touch(path string) {
	later := time.Now().Add(time.Hour)
	fixture.Must(0, os.Chtimes(path, later, later))
}

func TestOldResultsKeepTheirNames(t *testing.T) {
	t.Chdir(t.TempDir())
	jan := put("jan/data.warc", crawl("jan", 1))
	feb := put("feb/data.warc", crawl("feb", 2))
	putOld(t, "data", "elsewhere/data.warc", crawl("jan", 1))
	putOld(t, "data-0123456789ab", feb, crawl("feb", 2))
	put("out/.data.jsonl.ABCDEFGH.partial", "")
	r := finish(t, newBatch("out", feb, jan, put("mar/data.warc", crawl("mar", 3))), 3, 2)
	if _, left := snapshot("out")[".data.jsonl.ABCDEFGH.partial"]; left || r.Pages != 6 || len(r.Outputs) != 3 {
		t.Errorf("the report is %+v, and a draft is left: %v", r, left)
	}
	wantProducts(t, snapshot("out"), "jan", "feb", "mar")
	finish(t, newBatch("out", put(jan, crawl("new", 1)), feb), 2, 1)
	wantProducts(t, snapshot("out"), "new", "feb", "mar")
}

func TestAnOldResultIsReplacedOnlyIfStale(t *testing.T) {
	before := crawl("old", 2*sampleSize)
	for _, c := range []struct {
		name, folder, archive string
		already               int
		want                  []string
	}{
		{"touched", ".", before, 1, []string{"old"}},
		{"changed late", ".", crawl("new", 2*sampleSize), 0, []string{"new"}},
		{"rewritten", ".", crawl("new", 1), 0, []string{"new"}},
		{"another of its name", "feb", crawl("feb", 1), 0, []string{"old", "feb"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			root := t.TempDir()
			t.Chdir(root)
			putOld(t, "data", "data.warc", before)
			touch(put(c.folder+"/data.warc", c.archive))
			t.Chdir(c.folder)
			finish(t, newBatch(root+"/out", "data.warc"), 1, c.already)
			finish(t, newBatch(root+"/out", "data.warc"), 1, 1)
			wantProducts(t, snapshot(root+"/out"), c.want...)
		})
	}
}

// A fingerprint covers only an archive's size and its start.
func TestAnOldResultIsNotTakenForThatOfAnotherWithItsFingerprint(t *testing.T) {
	t.Chdir(t.TempDir())
	jan := putCrawl("jan/data.warc", "jan")
	putOld(t, "data", jan, crawl("jan", 2*sampleSize))
	finish(t, newBatch("out", jan), 1, 1)
	finish(t, newBatch("out", jan, putCrawl("feb/data.warc", "feb")), 2, 1)
	wantProducts(t, snapshot("out"), "jan", "feb")
}

func TestAnOldRemoteResultNeedsNoRequest(t *testing.T) {
	t.Chdir(t.TempDir())
	url := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/mirror/a.warc" {
			t.Error("a request for", r.URL)
		}
		fmt.Fprint(w, crawl("old", 0))
	})
	putOld(t, "a", url+"/a.warc", crawl("old", 0))
	for _, path := range []string{"/a.warc", "/a.warc", "/mirror/a.warc"} {
		finish(t, newBatch("out", url+path), 1, 1)
	}
	wantProducts(t, snapshot("out"), "old")
}

func TestAnOldFolderKeepsItsSyntaxes(t *testing.T) {
	const three = `"syntax": "microdata,jsonld,meta", `
	for _, c := range []struct {
		stored      string
		asked, read item.Syntax // read is 0 for a refusal
	}{
		{"", 0, item.Microdata},
		{"", item.Microdata, item.Microdata},
		{"", item.AllSyntaxes, 0},
		{three, item.AllSyntaxes, allSyntaxesOfVersion1},
		{three, allSyntaxesOfVersion1, allSyntaxesOfVersion1},
		{three, item.JSONLD, 0},
	} {
		t.Chdir(t.TempDir())
		put("out/_batch.json", `{"version": 1, "options": {`+c.stored+`"format": "jsonl"}}`)
		for range 2 { // the second run finds the folder upgraded
			b := newBatch("out", putCrawl("a.warc", "one"))
			b.Reading.Syntax = c.asked
			b.Reading.Types = []string{"Product"}
			_, err := b.Run(t.Context())
			_, refused := errors.AsType[*MixError](err)
			if refused != (c.read == 0) || !refused && b.Reading.Syntaxes() != c.read {
				t.Errorf("%+v reads %v: %v", c, b.Reading.Syntaxes(), err)
			}
		}
	}
}
