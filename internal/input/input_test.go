package input

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/internal/input/compress"
	"github.com/itemgraph/itemgraph/internal/input/fetch"
	"github.com/itemgraph/itemgraph/limit"
)

// outcomes loads no page until all have been met, as a slow worker would, and gives a line for each.
func outcomes(options Options, names ...string) (lines []string) {
	ctx := context.Background()
	for _, p := range slices.Collect(Open(ctx, names, options).Pages(ctx)) {
		lines = append(lines, outcomeOf(ctx, p))
		p.Release()
	}
	return lines
}

func outcomeOf(ctx context.Context, p *Page) string {
	data, err := p.Load(ctx)
	if skip, ok := errors.AsType[Skip](err); ok {
		return "skipped " + string(skip)
	} else if err != nil {
		return fmt.Sprintf("%s: %v", filepath.ToSlash(p.Label), err)
	}
	line := fmt.Sprintf("%s %.15s", filepath.ToSlash(cmp.Or(p.Address, p.Name)), bytes.TrimSpace(data))
	if p.XHTML {
		line += " XHTML"
	}
	if p.Record.Truncated {
		line += " truncated"
	}
	return line
}

// expect checks that each line starts as it should.
func expect(t *testing.T, what string, got []string, want ...string) {
	t.Helper()
	if !slices.EqualFunc(got, want, strings.HasPrefix) {
		t.Errorf("%s: got\n\t%s\nwant\n\t%s", what, strings.Join(got, "\n\t"), strings.Join(want, "\n\t"))
	}
}

type file struct{ name, content string }

func save(files ...file) {
	for _, f := range files {
		fixture.Must(0, os.MkdirAll(filepath.Dir(f.name), 0o755))
		fixture.Must(0, os.WriteFile(f.name, []byte(f.content), 0o644))
	}
}

func zipOf(method uint16, files ...file) string {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for _, f := range files {
		content := fixture.Must(w.CreateHeader(&zip.FileHeader{Name: f.name, Method: method}))
		fixture.Must(io.WriteString(content, f.content))
	}
	fixture.Must(0, w.Close())
	return out.String()
}

func tarOf(files ...file) string {
	var out bytes.Buffer
	w := tar.NewWriter(&out)
	for _, f := range files {
		fixture.Must(0, w.WriteHeader(&tar.Header{Name: "./" + f.name, Size: int64(len(f.content))}))
		fixture.Must(io.WriteString(w, f.content))
	}
	fixture.Must(0, w.Close())
	return out.String()
}

func compressed(coding, content string) string {
	var out strings.Builder
	w := compress.NewWriter(&out, coding)
	fixture.Must(io.WriteString(w, content))
	fixture.Must(0, w.Close())
	return out.String()
}

func lineOf(address, html string) string {
	return string(fixture.Must(json.Marshal(map[string]string{"url": address, "html": html}))) + "\n"
}

var crawl = compressed(compress.Gzip, fixture.Response("https://crawl.example/", "<p>archived"))

func TestSavedFiles(t *testing.T) {
	t.Chdir("testdata")
	for name, want := range map[string][]string{
		"saved.mhtml":              {"https://example.org/p <!DOCTYPE html>"},
		"interim-100.warc":         {"https://example.org/p <!DOCTYPE html>"},
		"crawl.warc.bz2":           {"https://example.org/p <!DOCTYPE html>"},
		"gzip-body-no-header.warc": {"https://example.org/p <!DOCTYPE html>"},
		"truncated.warc":           {"https://e.org/ <!doctype html> truncated"},
		"old.arc.gz":               {"skipped warcinfo", "http://e1.org/ <!doctype", "http://e2.org/ <!doctype"},
	} {
		expect(t, name, outcomes(Options{}, name), want...)
		piped := Options{Stdin: bytes.NewReader(fixture.Must(os.ReadFile(name)))}
		expect(t, name+" on standard input", outcomes(piped, Stdin), want...)
	}
	expect(t, "bzip2", outcomes(Options{}, "site.tar.bz2"), "site.tar.bz2/a.html <p itemscope>")
	expect(t, "mirror", outcomes(Options{}, "mirror"), "mirror/blank.jsp <", "mirror/iecomment <", "mirror/meta.php <",
		"mirror/newline.php <", "mirror/ok.php <", "mirror/xml.php <")
}

func TestContainersAreReadAsFoldersAre(t *testing.T) {
	mhtml := string(fixture.Must(os.ReadFile("testdata/saved.mhtml")))
	t.Chdir(t.TempDir())
	files := []file{
		{".hidden.html", "<p>"},
		{"__MACOSX/a.html", "\x00\x05"},
		{"a/b c.html.gz", compressed(compress.Gzip, "<p>nested")},
		{"a.xhtml", "<p/>"},
		{"about.gz", compressed(compress.Gzip, "<meta>")},
		{"archive/data.warc.gz.open", crawl},
		{"feed.html", "<rss>"},
		{"inner.bin", zipOf(zip.Store, file{"a.html", "<p>"})},
		{"large.html", strings.Repeat("<p>", 4000)},
		{"log", strings.Repeat("a line\n", 4000)},
		{"pages/pages.jsonl", `{"url":"x"}`},
		{"saved.mht", mhtml},
		{"sitemap.xml", "<urlset>"},
	}
	backwards := slices.Clone(files)
	slices.Reverse(backwards)
	containers := []file{
		{"site.zip", zipOf(zip.Store, backwards...)},
		{"site.wacz", zipOf(zip.Deflate, files...)},
		{"site.tar", tarOf(files[:3]...) + tarOf(files[3:]...)},
		{"site.tgz", compressed(compress.Gzip, tarOf(files...))},
		{"download", compressed(compress.Zstd, tarOf(files...))},
	}
	save(containers...)
	for _, f := range files {
		save(file{"site/" + f.name, f.content})
	}
	check := func(name, label string, stdin io.Reader) {
		options := Options{Base: "https://a.example/x/?q", Limits: limit.Set{PageSize: 10_000}, Stdin: stdin}
		expect(t, name, outcomes(options, name),
			"skipped hidden files",
			"skipped hidden files",
			"https://a.example/x/a/b%20c.html <p>nested",
			"https://a.example/x/a.xhtml <p/> XHTML",
			"https://a.example/x/about <meta>",
			"https://crawl.example/ <p>archived",
			"skipped files that are named as pages",
			"skipped zip, tar and JSON Lines",
			label+"/large.html: over the page size limit",
			"skipped files that are not HTML",
			"skipped zip, tar and JSON Lines",
			"https://example.org/p <!DOCTYPE html>",
			"skipped files that are not HTML",
		)
	}
	check("site", "site", nil)
	for _, c := range containers {
		check(c.name, c.name, nil)
		if c.name != "site.zip" {
			check(Stdin, StdinLabel, strings.NewReader(c.content))
		}
	}
	piped := Options{Limits: limit.Set{PageSize: 10_000}, Stdin: strings.NewReader(containers[0].content)}
	expect(t, "a long zip", outcomes(piped, Stdin), "standard input: a zip file cannot be streamed")
}

func TestContentWinsOverName(t *testing.T) {
	t.Chdir(t.TempDir())
	late := `{"headers":"` + strings.Repeat("x", 10_000) + `","url":"https://a.example/","html":"<p>late"}`
	save(file{"crawl.gz", crawl}, file{"crawl.html", crawl}, file{"out.json", late}, file{"map", "<urlset>"})
	expect(t, "alone", outcomes(Options{}, "crawl.html"), "https://crawl.example/ <p>archived")
	expect(t, "among others", outcomes(Options{}, "crawl.gz", "out.json", "map", "crawl.html"),
		"https://crawl.example/ <p>archived", "https://a.example/ <p>late", "map: not HTML but a sitemap",
		"crawl.html: not HTML but a web archive")
}

func TestDamagedContainers(t *testing.T) {
	t.Chdir(t.TempDir())
	files := []file{{"../../a.html", "<p>first"}, {`dir\b.html`, "<p>second"}, {"caf\x82.html", "<p>third"}}
	whole := zipOf(zip.Store, files...)
	inGzip := compressed(compress.Gzip, tarOf(files[0]))
	save(
		file{"flipped.zip", strings.Replace(whole, "first", "FIRST", 1)},
		file{"cut.zip", whole[:len(whole)/2]},
		file{"cut.tar", tarOf(files[0], file{"b.html", "<p>second"})[:1540]},
		file{"cut.tgz", inGzip[:len(inGzip)-4]},
	)
	expect(t, "all", outcomes(Options{}, "flipped.zip", "cut.zip", "cut.tar", "cut.tgz"),
		"flipped.zip/a.html: zip: checksum error", "flipped.zip/café.html <p>third", "flipped.zip/dir/b.html <p>second",
		"cut.zip: zip: not a valid zip file",
		"cut.tar/a.html <p>first", "cut.tar/b.html: unexpected EOF", "cut.tar: cannot read the rest",
		"cut.tgz/a.html <p>first", "cut.tgz: cannot read the rest")
}

func TestZipBombs(t *testing.T) {
	t.Chdir(t.TempDir())
	files := []file{{"good.html", "<p>good"}, {"huge.warc", strings.Repeat("\n", 5<<20)}}
	for i := range 6 {
		files = append(files, file{fmt.Sprint(i, ".html"), "<p>" + strings.Repeat(" ", 1<<20-3)})
	}
	save(file{"a.zip", zipOf(zip.Deflate, files...)})
	const bomb = ": refused as a zip bomb"
	expect(t, "inflating", outcomes(Options{Limits: limit.Set{PageSize: 1 << 20}}, "a.zip"),
		"a.zip/0.html <p>", "a.zip/1.html <p>", "a.zip/2.html <p>", "a.zip/3.html <p>", "a.zip/4.html"+bomb,
		"a.zip/5.html"+bomb, "a.zip/good.html <p>good", "a.zip/huge.warc"+bomb)

	// Every entry of the directory is made to point at the first file.
	one := zipOf(zip.Store, file{"0.html", strings.Repeat("<p>", 1000)})
	two := zipOf(zip.Store, file{"0.html", strings.Repeat("<p>", 1000)}, file{"1.html", ""})
	entry := one[strings.Index(one, "PK\x01\x02"):strings.Index(one, "PK\x05\x06")]
	save(file{"b.zip", two[:strings.Index(two, "PK\x01\x02")] + entry + entry + two[strings.Index(two, "PK\x05\x06"):]})
	expect(t, "overlapping", outcomes(Options{}, "b.zip"), "b.zip"+bomb)
}

func TestStreamBombs(t *testing.T) {
	t.Chdir(t.TempDir())
	filler := strings.Repeat(" ", 32<<20)
	for name, content := range map[string]string{
		"a.warc.zst":  fixture.Response("https://a.example/", "<p>good") + filler,
		"a.tar.zst":   tarOf(file{"good.html", "<p>good"}, file{"log", filler}),
		"a.jsonl.zst": lineOf("https://a.example/", "<p>good") + filler,
	} {
		save(file{name, compressed(compress.Zstd, content)})
		got := outcomes(Options{Limits: limit.Set{PageSize: 1000}}, name)
		if !strings.HasSuffix(got[0], "<p>good") || !strings.HasSuffix(got[len(got)-1], compress.ErrBomb.Error()) {
			t.Errorf("%s: %q", name, got)
		}
		if got := outcomes(Options{}, name); strings.Contains(fmt.Sprint(got), "bomb") {
			t.Errorf("%s is within the allowance: %q", name, got)
		}
	}
}

func TestAURLIsKnownByItsContent(t *testing.T) {
	page := file{"a.html", "<p>a"}
	for content, wantRequests := range map[string]int64{
		page.content:                                         1,
		zipOf(zip.Deflate, page):                             2,
		compressed(compress.Gzip, tarOf(page)):               2,
		lineOf("https://a.example/", page.content):           2,
		fixture.Response("https://a.example/", page.content): 2,
	} {
		var requests atomic.Int64
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			requests.Add(1)
			fmt.Fprint(w, content)
		}))
		got := outcomes(Options{Client: new(fetch.Client)}, server.URL+"/download?id=1")
		server.Close()
		if len(got) != 1 || !strings.HasSuffix(got[0], " "+page.content) || requests.Load() != wantRequests {
			t.Errorf("%.10q: %q after %d requests", content, got, requests.Load())
		}
	}
}

func TestDumps(t *testing.T) {
	t.Chdir(t.TempDir())
	clean := lineOf("https://a.example/1", "<p>é") + "\n" +
		lineOf("https://a.example/2", "<p>cut")[:20] + "\n" +
		`{"url":"https://user:secret@a.example/3","html":null}` + "\n" +
		lineOf("https://a.example/4", strings.Repeat("<p>", 100_000)) +
		lineOf("https://a.example/5", "Not found") +
		`{"html":"<p>last"}`
	inUTF16 := fixture.Must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean))
	for _, content := range []string{
		clean, "\uFEFF" + strings.ReplaceAll(clean, "\n", "\r\n") + "\r\n\r\n", inUTF16,
		compressed(compress.Gzip, clean), compressed(compress.Zstd, clean),
	} {
		save(file{"d", content})
		for name, label := range map[string]string{"d": "d", Stdin: StdinLabel} {
			options := Options{Limits: limit.Set{PageSize: 1000}, Stdin: strings.NewReader(content)}
			expect(t, name, outcomes(options, name),
				"https://a.example/1 <p>é",
				label+" line 3: not valid JSON",
				label+` line 4 (https://a.example/3): it has no "html" string`,
				label+" line 5: over the page size limit",
				"skipped lines whose html is not HTML",
				label+" line 7 <p>last")
		}
	}
}

func TestArrayWithAnObjectToALine(t *testing.T) {
	array := "[\n" + `{"url": "https://a.example/1", "html": "<p>1"},` + "\n" +
		lineOf("https://a.example/2", "<p>2") + "]"
	got := outcomes(Options{Stdin: strings.NewReader(array)}, Stdin)
	expect(t, "array", got, "https://a.example/1 <p>1", "https://a.example/2 <p>2")
}

func TestDumpIsAlreadyText(t *testing.T) {
	line := lineOf("https://a.example/", `<meta charset="iso-2022-jp">`)
	in := Open(t.Context(), []string{Stdin}, Options{Encoding: "gbk", Stdin: strings.NewReader(line)})
	p := slices.Collect(in.Pages(t.Context()))[0]
	if _, err := p.Load(t.Context()); err != nil || p.Encoding != "utf-8" || !in.Many() {
		t.Errorf("got %v, in %q", err, p.Encoding)
	}
}

// FuzzInputs checks that reading any zip, tar or JSON Lines file ends, alike on any number of workers.
func FuzzInputs(f *testing.F) {
	files := []file{{"a.html", "<p>"}, {"b", crawl}}
	for _, seed := range []string{zipOf(zip.Deflate, files...), tarOf(files...), lineOf("u", "<p>"), crawl} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, content string) {
		options := Options{Limits: limit.Set{PageSize: 1 << 16}}
		options.Stdin = strings.NewReader(content)
		first := outcomes(options, Stdin)
		options.Stdin = strings.NewReader(content)
		options.Workers = 2
		if second := outcomes(options, Stdin); !slices.Equal(first, second) {
			t.Errorf("one worker gives %q, and two %q", first, second)
		}
	})
}
