//go:build integration

package integration

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph/internal/fixture"
)

// repository commits the checkout's present files to a new repository, and returns a shell there and the commit.
func repository(t *testing.T) (shell, string) {
	sh := newShell(t, "ROOT="+fixture.Root())
	sh.run("bash", "-euo", "pipefail", "-c", `
		git -C "$ROOT" ls-files -z --cached --others --exclude-standard |
			tar -C "$ROOT" --null --ignore-failed-read -T - -c |
			tar -x
		git init -q
		git add -A
		git -c user.name=test -c user.email=test@example.org commit -qm test`)
	return sh, strings.TrimSpace(sh.run("git", "rev-parse", "HEAD"))
}

func checkMainJob(sh shell, binary string) {
	sh.t.Helper()
	page := sh.write("page.html", fixture.Product("Lamp"))
	if got := sh.run(binary, page); !strings.Contains(got, `"name":["Lamp"]`) {
		sh.t.Errorf("%s gives %s", binary, got)
	}
}

func TestReleasedPackages(t *testing.T) {
	t.Parallel()
	source, _ := repository(t)
	source.env = []string{"LINUX_ONLY=1"}
	source.run("goreleaser", "release", "--snapshot", "--clean")
	checkReleasedWheel(t, source.dir+"/dist")
	checkTarball(t, fixture.Must(filepath.Glob(source.dir + "/dist/*.tgz"))[0])
	source.run("sh", "-c", "tar -tzf dist/*_linux_*.tar.gz spark/itemgraph_spark.py")

	// Installing under a root of its own leaves the machine as it was.
	sh := newShell(t)
	sh.write("root/var/lib/dpkg/status", "")
	root := filepath.Join(sh.dir, "root")
	packages := fixture.Must(filepath.Glob(source.dir + "/dist/*_linux_" + runtime.GOARCH + ".deb"))
	sh.run("dpkg", append([]string{"--root", root, "--force-not-root", "--log=/dev/null", "--install"}, packages...)...)
	checkMainJob(sh, root+"/usr/bin/itemgraph")
	stdout, stderr, _ := sh.try("ldd", root+"/usr/bin/itemgraph")
	if !strings.Contains(stdout+stderr, "not a dynamic executable") {
		t.Errorf("the binary is not static: %s", stdout)
	}

	// Some systems tell dpkg to leave out manual pages, so these come from the package itself.
	sh.run("dpkg", "--extract", packages[0], "files")
	uses := []struct{ command, want string }{
		{`zcat man/man1/itemgraph.1.gz | groff -man -ww -Tascii -P-cbou 2>&1`, "--update-baseline"},
		{`source bash-completion/completions/itemgraph
			COMP_WORDS=(itemgraph lint -f sa)
			COMP_CWORD=3 _itemgraph
			echo "${COMPREPLY[@]}"`, "sarif"},
		{`fish --no-config -c 'function itemgraph; end
			source fish/vendor_completions.d/itemgraph.fish
			complete -C "itemgraph --mapping o"'`, "ordered"},
		{`zsh -fc 'function _arguments { print -l -- $@ }
			words=(itemgraph serve)
			source zsh/vendor-completions/_itemgraph'`, "--allow-fetch["},
	}
	for _, use := range uses {
		got := sh.run("bash", "-c", "cd files/usr/share && "+use.command)
		if !strings.Contains(got, use.want) || strings.Contains(got, "troff:") {
			t.Errorf("%s gives %.600s", use.command, got)
		}
	}
}

func TestGoInstallAndImport(t *testing.T) {
	t.Parallel()
	const module = "github.com/itemgraph/itemgraph"
	source, commit := repository(t)
	sh := newShell(t, "GOPRIVATE="+module, "CGO_ENABLED=0", "GOFLAGS=-trimpath "+os.Getenv("GOFLAGS"),
		"GIT_CONFIG_COUNT=1",
		"GIT_CONFIG_KEY_0=url.file://"+source.dir+".insteadOf",
		"GIT_CONFIG_VALUE_0=https://"+module)
	sh.env = append(sh.env, "GOBIN="+sh.dir+"/bin")
	sh.run("go", "install", module+"/cmd/itemgraph@"+commit)
	checkMainJob(sh, sh.dir+"/bin/itemgraph")
	if version := sh.run(sh.dir+"/bin/itemgraph", "--version"); !strings.Contains(version, commit[:12]) {
		t.Errorf("the version is %s", version)
	}

	// The docs' programs are built in a module of their own.
	fixture.Must(0, os.CopyFS(sh.dir+"/examples", os.DirFS(fixture.Root()+"/examples")))
	sh.run("go", "mod", "init", "example.org/user")
	sh.run("go", "get", module+"@"+commit)
	programs := 0
	for _, doc := range documents() {
		for _, block := range blocksOf(doc) {
			if block.language != "go" {
				continue
			}
			programs++
			sh.write("main.go", block.text)
			if got := sh.run("go", "run", "-mod=mod", "."); got != block.output("//") {
				t.Errorf("a program in %s gives:\n%s", doc, got)
			}
		}
	}
	if programs == 0 {
		t.Error("the docs have no programs")
	}
}
