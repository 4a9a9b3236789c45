//go:build integration

package integration

import (
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/itemgraph/itemgraph/internal/fixture"
)

var packOnce sync.Once

// npmTarball returns what "npm pack" makes of a copy of the checkout.
func npmTarball(t *testing.T) string {
	packOnce.Do(func() {
		source, _ := repository(t)
		source.run("npm", "pack", "--no-update-notifier", "--pack-destination", scratch, "./js")
	})
	return filepath.Join(scratch, "itemgraph-0.0.0-dev.tgz")
}

// npmProject returns a shell in a project that has installed a tarball. Its PATH has node and the command, and no Go.
func npmProject(t *testing.T, tarball string) shell {
	sh := newShell(t)
	bin := t.TempDir()
	for _, name := range []string{"node", "npm", "deno", "itemgraph"} {
		fixture.Must(0, os.Symlink(fixture.Must(exec.LookPath(name)), filepath.Join(bin, name)))
	}
	sh.env = []string{"PATH=" + bin, "DENO_NO_UPDATE_CHECK=1", "DENO_DIR=" + t.TempDir(), "NO_COLOR=1"}
	installTarball(sh, tarball)
	return sh
}

func installTarball(sh shell, tarball string) {
	sh.write("package.json", `{"private": true, "type": "module"}`)
	sh.run("npm", "install", "--offline", "--no-audit", "--no-fund", "--no-update-notifier", tarball)
}

func nodeTool(name string) string {
	return filepath.Join(fixture.Root(), "integration/node_modules/.bin", name)
}

// everyRuntime makes a preview, overflows the stack, and makes another call.
const everyRuntime = `import { extract, table } from "itemgraph";
const page = new Response("<meta property=og:title content=Lámp>", { headers: { "Content-Type": "text/html" } });
const deep = "<script type=application/ld+json>" + '{"a":'.repeat(9900) + 1 + "}".repeat(9900) + "</script>";
const words = [
	(await table("preview", page)).title,
	await extract(deep, { syntax: "all" }).catch((error) => error.name),
	(await table("preview", "<title>Desk</title>")).title,
].join(" ");
`

const everyRuntimeGives = "Lámp LimitError Desk"

func checkTarball(t *testing.T, tarball string) shell {
	if size := fixture.Must(os.Stat(tarball)).Size(); size >= 5e6 {
		t.Errorf("the tarball has %d bytes", size)
	}
	sh := npmProject(t, tarball)
	sh.write("print.js", everyRuntime+"console.log(words);")
	if got := strings.TrimSpace(sh.run("node", "print.js")); got != everyRuntimeGives {
		t.Errorf("Node gives %q", got)
	}
	return sh
}

func TestJavaScriptPackage(t *testing.T) {
	t.Parallel()
	sh := checkTarball(t, npmTarball(t))
	fixture.Must(0, os.CopyFS(sh.dir+"/test", os.DirFS(fixture.Root()+"/js/test")))

	t.Run("Node", func(t *testing.T) {
		sh := shell{t, sh.dir, append(sh.env, "ITEMGRAPH_TEST_DATA="+filepath.Dir(fixture.Path(t, "pages")))}
		sh.run("node", append([]string{"--test"}, fixture.Must(filepath.Glob(sh.dir+"/test/*.test.js"))...)...)
	})
	t.Run("types", func(t *testing.T) {
		sh := shell{t, sh.dir, sh.env}
		sh.run(nodeTool("tsc"), "--noEmit", "--strict", "--target", "es2023", "--module", "nodenext", "test/typed-use.ts")
	})
	t.Run("Deno", func(t *testing.T) {
		sh := shell{t, sh.dir, sh.env}
		got := sh.run("deno", "run", "--cached-only", "--allow-read=node_modules", "print.js")
		if strings.TrimSpace(got) != everyRuntimeGives {
			t.Errorf("got %q", got)
		}
	})
	t.Run("Chromium through Vite", func(t *testing.T) {
		sh := shell{t, sh.dir, sh.env}
		sh.write("main.js", everyRuntime+"document.title = words;")
		sh.write("index.html", `<!doctype html><script type="module" src="/main.js"></script>`)
		sh.run(nodeTool("vite"), "build")
		site := httptest.NewServer(http.FileServer(http.Dir(sh.dir + "/dist")))
		defer site.Close()
		newBrowser(t).newTab(t, site.URL).expect("document.title", everyRuntimeGives)
	})
	t.Run("links nothing that it cannot use", func(t *testing.T) {
		// Go keeps the name of each function that it links, for tracebacks.
		module := string(fixture.Must(os.ReadFile(sh.dir + "/node_modules/itemgraph/itemgraph.wasm")))
		for name, want := range map[string]bool{
			"itemgraph/lint.Check":    true,
			"parquet-go":              false,
			"aws-sdk-go-v2/aws":       false,
			"internal/input/fetch":    false,
			"net/http.(*Client).do":   false,
			"crypto/tls.(*Conn).Read": false,
		} {
			if strings.Contains(module, name) != want {
				t.Errorf("%s is linked: %t", name, !want)
			}
		}
	})
}
