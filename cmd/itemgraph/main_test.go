package main

import (
	"bytes"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/andybalholm/brotli"
	"github.com/rogpeppe/go-internal/testscript"

	"github.com/itemgraph/itemgraph/internal/cli/console"
	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/internal/input/compress"
	"github.com/itemgraph/itemgraph/internal/input/s3/s3test"
)

// TestMain puts this test binary on the PATH as itemgraph.
func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"itemgraph": main}) }

type result struct {
	stdout, stderr string
	status         int
}

// execute runs the command in this process.
func execute(t testing.TB, stdin []byte, args ...string) result {
	var stdout, stderr bytes.Buffer
	env := &environment{
		ctx: t.Context(), stdin: bytes.NewReader(stdin), stdout: &stdout, console: console.New(&stderr),
		limitCores: func(int) {},
	}
	status := env.status(env.run(args))
	return result{stdout.String(), stderr.String(), status}
}

func site(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/html")
	switch r.URL.Path {
	case "/old":
		http.Redirect(w, r, "/new/page", http.StatusMovedPermanently)
	case "/new/page":
		fmt.Fprint(w, `<p itemscope><a itemprop="url" href="other"></a>`)
	case "/forever":
		http.Redirect(w, r, "/forever", http.StatusFound)
	case "/cyrillic":
		w.Header().Set("Content-Type", "text/html; charset=windows-1251")
		w.Header().Set("Content-Encoding", "br")
		compressed := brotli.NewWriter(w)
		fmt.Fprint(compressed, "<meta charset=gbk>"+fixture.Product("\xEB\xE0\xEC\xEF\xE0"))
		compressed.Close()
	case "/echo":
		fmt.Fprint(w, fixture.Product(r.UserAgent()+" "+r.Header.Get("X-Key")+" "+r.Host))
	case "/json":
		w.Header().Set("Content-Type", "application/json")
	case "/silent":
		<-r.Context().Done()
	case "/crawl/a.warc.gz", "/crawl/b.warc.gz":
		w.Write(fixture.Gzip(fixture.Crawl(r.URL.Path[7:8], 3, 10)...))
	case "/crawl/warc.paths.gz":
		w.Write(fixture.Gzip("crawl/a.warc.gz\ncrawl/b.warc.gz\n"))
	default:
		http.NotFound(w, r)
	}
}

func TestScripts(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(site))
	t.Cleanup(server.Close)
	objects := s3test.Start(t)
	testscript.Run(t, testscript.Params{
		Dir: "testdata/scripts",
		Setup: func(env *testscript.Env) error {
			for name, value := range objects.Env() {
				env.Setenv(name, value)
			}
			env.Setenv("SITE", server.URL)
			env.Setenv("HOST", server.Listener.Addr().String())
			return os.CopyFS(env.WorkDir+"/stored", os.DirFS("testdata/stored"))
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// exits STATUS ARG... runs the command and checks its exit status.
			"exits": func(ts *testscript.TestScript, _ bool, args []string) {
				status := 0
				if failed, ok := ts.Exec("itemgraph", args[1:]...).(*exec.ExitError); ok {
					status = failed.ExitCode()
				}
				if fmt.Sprint(status) != args[0] {
					ts.Fatalf("the exit status is %d", status)
				}
			},
			// echo TEXT prints a line. Windows has no such program.
			"echo": func(ts *testscript.TestScript, _ bool, args []string) { fmt.Fprintln(ts.Stdout(), args[0]) },
			// upload FILE KEY stores a file in the bucket.
			"upload": func(ts *testscript.TestScript, _ bool, args []string) {
				objects.Put(args[1], []byte(ts.ReadFile(args[0])))
			},
			// download KEY prints an object of the bucket.
			"download": func(ts *testscript.TestScript, _ bool, args []string) {
				all, _ := objects.Objects()
				ts.Stdout().Write(all[args[0]])
			},
			// only PATTERN prints the one file that matches, and fails if there are more or none.
			"only": func(ts *testscript.TestScript, _ bool, args []string) {
				matches := fixture.Must(filepath.Glob(ts.MkAbs(args[0])))
				if len(matches) != 1 {
					ts.Fatalf("the pattern matches %q", matches)
				}
				fmt.Fprint(ts.Stdout(), ts.ReadFile(matches[0]))
			},
			// compress FROM TO compresses a file as its new name says.
			"compress": func(ts *testscript.TestScript, _ bool, args []string) {
				var out bytes.Buffer
				_, coding := compress.CutExtension(args[1])
				w := compress.NewWriter(&out, coding)
				fmt.Fprint(w, ts.ReadFile(args[0]))
				ts.Check(w.Close())
				ts.Check(os.WriteFile(ts.MkAbs(args[1]), out.Bytes(), 0o644))
			},
			// crawl FILE SITE writes an archive of two pages. A site named "damaged" has a third that is cut.
			"crawl": func(ts *testscript.TestScript, _ bool, args []string) {
				records := fixture.Crawl(args[1], 3, 0)
				records[1] = records[1][:len(records[1])/2]
				if args[1] != "damaged" {
					records[1] = fixture.Record("request", "https://h.example/", "", "GET / HTTP/1.1\r\n\r\n")
				}
				ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.Join(records, "")), 0o644))
			},
		},
	})
}
