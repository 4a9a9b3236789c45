//go:build integration

package integration

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph/internal/fixture"
)

func documents() []string {
	return append(fixture.Must(filepath.Glob(fixture.Root()+"/docs/*.md")), fixture.Root()+"/README.md")
}

type block struct{ language, text string }

// output returns what a program's last comment says that it prints. The marker is what starts a comment.
func (b block) output(marker string) string {
	_, lines, _ := strings.Cut(b.text, marker+" Output:\n")
	return strings.ReplaceAll("\n"+lines, "\n"+marker+" ", "\n")[1:]
}

var fence = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```$")

func blocksOf(document string) (blocks []block) {
	for _, match := range fence.FindAllStringSubmatch(string(fixture.Must(os.ReadFile(document))), -1) {
		blocks = append(blocks, block{match[1], match[2]})
	}
	return blocks
}

// A transcript's command starts with "$ " and may go on after backslashes. Its output follows.
var exchange = regexp.MustCompile(`(?m)^\$ ((?:.*\\\n)*.*)\n((?:(?:[^$\n].*)?\n)*)`)

// TestDocs runs the blocks of each page in order, in a folder that has the examples.
// Go programs are run by TestGoInstallAndImport, lint's HTML by its own tests, and sh blocks by CI itself.
func TestDocs(t *testing.T) {
	t.Parallel()
	archive := string(fixture.Must(os.ReadFile(fixture.Root() + "/examples/site.warc")))
	crawl := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, ".paths.gz") {
			w.Write(fixture.Gzip("crawl-data/a.warc.gz\ncrawl-data/b.warc.gz\n"))
		} else {
			w.Write(fixture.Gzip(fixture.Record("warcinfo", "", "", r.URL.Path), archive)) // so that they differ
		}
	}))
	defer crawl.Close()
	shop := httptest.NewServer(http.FileServer(http.Dir(fixture.Root() + "/examples")))
	defer shop.Close()
	// The docs' addresses become those of servers that this test started.
	local := strings.NewReplacer(
		"https://data.commoncrawl.org", crawl.URL,
		"https://shop.example/lamp.html", shop.URL+"/lamp.html",
		"https://shop.example/ --include", serveChangingShop(t)+"/ --include",
		"http://127.0.0.1:8080/", serve(t),
		"go run ./cmd/itemgraph", "itemgraph",
	)
	path := pathWithPython(t)

	for _, document := range documents() {
		t.Run(filepath.Base(document), func(t *testing.T) {
			sh := newShell(t, "PATH="+path)
			if filepath.Base(document) == "archives.md" {
				sh = s3Shell(t, "my-bucket")
				// A command that lost the local endpoint must fail here, and not go to AWS.
				binary := filepath.Join(scratch, "bin/itemgraph")
				guard := sh.write("guard/itemgraph", "#!/bin/sh\n: \"${AWS_ENDPOINT_URL:?}\"\nexec "+binary+" \"$@\"\n")
				sh.env = append(sh.env, "PATH="+filepath.Dir(guard)+":"+path)
			}
			fixture.Must(0, os.CopyFS(sh.dir+"/examples", os.DirFS(fixture.Root()+"/examples")))
			for _, b := range blocksOf(document) {
				switch b.language {
				case "console":
					for _, match := range exchange.FindAllStringSubmatch(b.text, -1) {
						checkExchange(sh, local.Replace(match[1]), match[2])
					}
				case "python":
					script := sh.write("example.py", local.Replace(b.text))
					checkExchange(sh, "python3 "+script, b.output("#"))
				case "js":
					installTarball(sh, npmTarball(t))
					checkExchange(sh, "node "+sh.write("example.js", local.Replace(b.text)), b.output("//"))
				case "toml":
					sh.write("itemgraph.toml", b.text)
				}
			}
			checkLinks(t, document)
		})
	}
}

// checkExchange wants a command with no output shown to succeed, and any other to print what is shown.
// There, "..." stands for anything.
func checkExchange(sh shell, command, want string) {
	output, _, err := sh.try("bash", "-o", "pipefail", "-c", "exec 2>&1\n"+command)
	output = strings.NewReplacer("\r", "", "\uFEFF", "").Replace(output)
	pattern := "(?s)^" + strings.ReplaceAll(regexp.QuoteMeta(strings.TrimSpace(want)), `\.\.\.`, ".*") + "$"
	if want == "" && err != nil || want != "" && !regexp.MustCompile(pattern).MatchString(strings.TrimSpace(output)) {
		sh.t.Errorf("%s (%v) gives:\n%s", command, err, tail(output))
	}
}

var link = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]+))?\)`)

func checkLinks(t *testing.T, document string) {
	for _, match := range link.FindAllStringSubmatch(string(fixture.Must(os.ReadFile(document))), -1) {
		target := filepath.Join(filepath.Dir(document), match[1])
		if match[1] == "" {
			target = document
		}
		text, _ := os.ReadFile(target)
		heading := regexp.MustCompile(`(?im)^#+ ` + strings.ReplaceAll(match[2], "-", "[- ]") + "$")
		if _, err := os.Stat(target); err != nil || match[2] != "" && !heading.Match(text) {
			t.Errorf("%s leads nowhere", match[0])
		}
	}
}
