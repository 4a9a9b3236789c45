//go:build integration

package integration

import (
	"bytes"
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph/internal/fixture"
)

func documents() []string {
	reference := fixture.Must(filepath.Glob(fixture.Root() + "/docs/*.md"))
	guides := fixture.Must(filepath.Glob(fixture.Root() + "/docs/guides/*.md"))
	return slices.Concat(reference, guides, []string{fixture.Root() + "/README.md"})
}

type block struct {
	language, text string
	file           string // where the paragraph before it says to save it, if anywhere
}

// output returns what a program's last comment says that it prints. The marker is what starts a comment.
func (b block) output(marker string) string {
	_, lines, _ := strings.Cut(b.text, marker+" Output:\n")
	return strings.ReplaceAll("\n"+lines, "\n"+marker+" ", "\n")[1:]
}

var fence = regexp.MustCompile("(?ms)(?:ave\\sthis\\sas\\s`([^`]+)`:\n\n)?^```(\\w*)\n(.*?)^```$")

func blocksOf(document string) (blocks []block) {
	for _, match := range fence.FindAllStringSubmatch(string(fixture.Must(os.ReadFile(document))), -1) {
		blocks = append(blocks, block{file: match[1], language: match[2], text: match[3]})
	}
	return blocks
}

// A transcript's command starts with "$ " and may go on after backslashes. Its output follows.
var exchange = regexp.MustCompile(`(?m)^\$ ((?:.*\\\n)*.*)\n((?:(?:[^$\n].*)?\n)*)`)

// TestDocs runs the blocks of each page in order: a guide's in an empty folder, and any other's beside the examples.
// Go programs are run by TestGoInstallAndImport, lint's rules and YAML by their own tests, and sh blocks by CI itself.
func TestDocs(t *testing.T) {
	t.Parallel()
	crawl := serveCrawl(t)
	service := serve(t)
	for _, document := range documents() {
		t.Run(filepath.Base(document), func(t *testing.T) {
			// The docs' addresses become those of servers that this test started.
			local := strings.NewReplacer(
				"https://data.commoncrawl.org", crawl,
				"https://index.commoncrawl.org", crawl,
				"https://shop.example", serveShop(t),
				"http://127.0.0.1:8080/", service,
				"go run ./cmd/itemgraph", "itemgraph",
			)
			sh := docsShell(t, document)
			for _, b := range blocksOf(document) {
				b.text = local.Replace(b.text)
				runBlock(t, sh, b)
			}
			checkLinks(t, document)
		})
	}
	checkLinks(t, fixture.Root()+"/CHANGELOG.md")
}

func docsShell(t *testing.T, document string) shell {
	path := pathWithPython(t)
	sh := newShell(t, "PATH="+path)
	usesS3 := func(b block) bool { return strings.Contains(b.text, "s3://") }
	if slices.ContainsFunc(blocksOf(document), usesS3) {
		sh = s3Shell(t, "my-bucket")
		// A command that lost the local endpoint must fail here, and not go to AWS.
		binary := filepath.Join(scratch, "bin/itemgraph")
		guard := sh.write("guard/itemgraph", "#!/bin/sh\n: \"${AWS_ENDPOINT_URL:?}\"\nexec "+binary+" \"$@\"\n")
		sh.env = append(sh.env, "PATH="+filepath.Dir(guard)+":"+path)
	}
	if filepath.Base(filepath.Dir(document)) != "guides" {
		fixture.Must(0, os.CopyFS(sh.dir+"/examples", os.DirFS(fixture.Root()+"/examples")))
	}
	return sh
}

func runBlock(t *testing.T, sh shell, b block) {
	switch {
	case b.file != "":
		sh.write(b.file, b.text)
	case b.language == "console":
		for _, match := range exchange.FindAllStringSubmatch(b.text, -1) {
			checkExchange(sh, match[1], match[2])
		}
	case b.language == "python":
		checkExchange(sh, "python3 "+sh.write("example.py", b.text), b.output("#"))
	case b.language == "js":
		installTarball(sh, npmTarball(t))
		checkExchange(sh, "node "+sh.write("example.js", b.text), b.output("//"))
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
		text = bytes.ReplaceAll(text, []byte("'"), nil) // as an anchor leaves them out
		if _, err := os.Stat(target); err != nil || match[2] != "" && !heading.Match(text) {
			t.Errorf("%s leads nowhere", match[0])
		}
	}
}

// TestArchitectureHasTheLayers holds every import to the table of folders in the docs.
func TestArchitectureHasTheLayers(t *testing.T) {
	t.Parallel()
	const module = "github.com/itemgraph/itemgraph"
	page := string(fixture.ReadFile(fixture.Root() + "/docs/architecture.md"))
	layers := map[string]int{}
	for i, row := range regexp.MustCompile("(?m)^\\| `(.*?)` \\|").FindAllStringSubmatch(page, -1) {
		for folder := range strings.SplitSeq(row[1], "`, `") {
			layers[folder] = i
		}
	}
	topFolder := regexp.MustCompile(`^(internal/)?\w+`)
	layerOf := func(path string) (layer int, isListed bool) {
		folder := topFolder.FindString(strings.TrimPrefix(strings.TrimPrefix(path, module), "/"))
		layer, isListed = layers[cmp.Or(folder, ".")]
		return layer, isListed
	}
	const ownPackages = `{{if .Module}}{{if .Module.Main}}{{.ImportPath}} {{join .Imports " "}}{{end}}{{end}}`
	list := shell{t, fixture.Root(), nil}.run("go", "list", "-deps", "-f", ownPackages, "./cmd/itemgraph", "./scan")
	for line := range strings.Lines(list) {
		paths := strings.Fields(line)
		own, isListed := layerOf(paths[0])
		if !isListed {
			t.Errorf("the table lacks %s", paths[0])
		}
		for _, imported := range paths[1:] {
			if layer, _ := layerOf(imported); strings.HasPrefix(imported, module) && layer < own {
				t.Errorf("%s imports %s, which is above it", paths[0], imported)
			}
		}
	}
}
