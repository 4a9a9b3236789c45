package input

import (
	"archive/zip"
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/internal/input/compress"
	"github.com/itemgraph/itemgraph/internal/input/warc"
)

func piped(content string) []string {
	return outcomes(Options{Stdin: strings.NewReader(content)}, Stdin)
}

func TestFilesOfOtherPrograms(t *testing.T) {
	t.Chdir("testdata")
	for name, want := range map[string][]string{
		"cut.tar":         {"cut.tar/a.html <", "cut.tar: cannot read the rest of the tar file: it is cut short"},
		"short-dates.arc": {"skipped warcinfo", "http://a.example/0 <", "http://a.example/1 <", "http://a.example/2 <"},
		"nested.wacz":     {"http://a.example/", "skipped files", "skipped files"},
		"raw-html.jsonl":  {"http://a.example/ <script"},
	} {
		expect(t, name, outcomes(Options{}, name), want...)
	}
}

func TestEveryCutOfATarFileFails(t *testing.T) {
	const endMark = 2 * blockSize
	whole := tarOf(file{"a.html", "<p>one"}, file{"b.html", "<p>" + strings.Repeat("b", blockSize-3)})
	for end := blockSize; end <= len(whole)-endMark; end += 32 {
		got := piped(whole[:end])
		if last := got[len(got)-1]; !strings.HasSuffix(last, "it is cut short") {
			t.Fatalf("%d of %d bytes end in %q", end, len(whole), last)
		}
	}
	expect(t, "joined", piped(whole+whole), "standard", "standard", "standard", "standard input/b.html <p>")
}

func TestWACZInWACZ(t *testing.T) {
	inner := zipOf(zip.Store, file{"archive/data.warc.gz", crawl})
	for _, method := range []uint16{zip.Store, zip.Deflate} {
		deeper := zipOf(method, file{"d.wacz", inner})
		outer := zipOf(method, file{"a.wacz", inner}, file{"b.wacz", "PK"}, file{"c.wacz", deeper})
		expect(t, "nested", piped(outer),
			"https://crawl.example/ <p>archived", "standard input/b.wacz: zip: not a valid", "skipped zip")
	}
}

func TestLinesOfScrapingServices(t *testing.T) {
	for line, want := range map[string]string{
		`{"url":"http://a/","statusCode":200,"browserHtml":"<p>zyte"}`:                       "http://a/ <p>zyte",
		`{"rawHtml":"<p>raw","html":"<p>bare","metadata":{"sourceURL":"http://a/"}}`:         "http://a/ <p>raw",
		`{"raw_html":"<p>raw","metadata":{"source_url":"http://a/","url":"http://a/moved"}}`: "http://a/moved <p>raw",
		`{"rawHtml":"","browserHtml":null,"html":"<p>bare","metadata":[],"url":"http://a/"}`: "http://a/ <p>bare",
	} {
		expect(t, line, piped(line), want)
	}
}

func TestAFailedChecksumDiscreditsWhatCameBefore(t *testing.T) {
	spoil := func(coding, content string) string {
		data := []byte(compressed(coding, content))
		fromEnd := map[string]int{compress.Gzip: 8, compress.Zstd: 4}[coding]
		data[len(data)-fromEnd] ^= 1
		return string(data)
	}
	page := "<p>" + strings.Repeat("text ", 60_000) // more than a decompressor holds back
	record := fixture.Response("http://a/", page)
	for _, coding := range []string{compress.Gzip, compress.Zstd} {
		for name, content := range map[string]string{
			"tar":        tarOf(file{"a.html", page}, file{"b.html", page}),
			"JSON Lines": strings.Repeat(lineOf("http://a/", page), 2),
			"WARC":       record + record,
		} {
			got := piped(spoil(coding, content))
			if !strings.Contains(got[0], "<p>text") || !strings.HasSuffix(got[len(got)-1], warc.EarlierDataUntrusted) {
				t.Errorf("%s in %s gives %q", name, coding, got)
			}
		}
		byRecord := strings.Join(piped(compressed(coding, record)+spoil(coding, record)), "\n")
		if !strings.Contains(byRecord, "damaged record") || strings.Contains(byRecord, warc.EarlierDataUntrusted) {
			t.Errorf("records that each have a checksum in %s give %s", coding, byRecord)
		}
	}
}
