//go:build integration

package integration

import (
	"encoding/json"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph/internal/fixture"
)

// lintExample returns the block of YAML in the guide to CI that starts with a key.
func lintExample(t *testing.T, key string) string {
	for _, b := range blocksOf(fixture.Root() + "/docs/guides/ci.md") {
		if b.language == "yaml" && strings.HasPrefix(b.text, key) {
			return b.text
		}
	}
	t.Fatal("the docs have no example that starts with", key)
	return ""
}

const (
	soundPage = `<script type="application/ld+json">
		{"@context": "https://schema.org", "@type": "Recipe", "name": "Toast", "image": "toast.jpg"}</script>`
	pageWithoutImage = `<script type="application/ld+json">
		{"@context": "https://schema.org", "@type": "Recipe", "name": "Toast"}</script>`
)

func TestExampleWorkflow(t *testing.T) {
	t.Parallel()
	sh := newShell(t)
	sh.run("git", "init", "--quiet")
	// With the action beside the workflow, actionlint checks it and the inputs that it is given too.
	sh.write("action.yml", string(fixture.ReadFile(fixture.Root()+"/action.yml")))
	workflow := strings.Replace(lintExample(t, "name:"), "itemgraph/itemgraph@main", "./", 1)
	sh.write(".github/workflows/markup.yml", workflow)
	sh.run("actionlint")
	sh.write(".github/workflows/markup.yml", strings.Replace(workflow, "args:", "arguments:", 1))
	if out, _, _ := sh.try("actionlint"); !strings.Contains(out, `"arguments" is not defined`) {
		t.Errorf("actionlint did not read the action: %s", out)
	}
}

// TestAction runs the action's own scripts as a runner does.
func TestAction(t *testing.T) {
	t.Parallel()
	sh := newShell(t, "GITHUB_ACTION_PATH="+fixture.Root(), "RUNNER_TEMP="+t.TempDir(), "REPORT=audit.html",
		"ARGS=--baseline base.json\n'my site' $(false)")
	const toJSON = "import json, sys, yaml; print(json.dumps(yaml.safe_load(open(sys.argv[1]))['runs']['steps']))"
	var steps []struct{ Run string }
	fixture.Must(0, json.Unmarshal([]byte(sh.run("python3", "-c", toJSON, fixture.Root()+"/action.yml")), &steps))
	runStep := func(i int) (stdout, stderr string, err error) {
		return sh.try("bash", "-eo", "pipefail", "-c", steps[i].Run)
	}
	if _, messages, err := runStep(1); err != nil {
		t.Fatal(messages)
	}
	sh.write("my site/toast.html", soundPage)
	sh.write("$(false)", soundPage)
	sh.run("itemgraph", "lint", "--baseline", "base.json", "--update-baseline", "my site")
	if _, messages, err := runStep(2); err != nil || !strings.Contains(messages, "pages: 2,") {
		t.Error(err, messages)
	}
	sh.write("my site/toast.html", pageWithoutImage)
	out, _, err := runStep(2)
	if failed, _ := err.(*exec.ExitError); failed.ExitCode() != 1 || !strings.HasPrefix(out, "::error file=my site/toast.html") {
		t.Error(err, out)
	}
	if !strings.Contains(string(fixture.ReadFile(sh.dir+"/audit.html")), "Lost: Recipe") {
		t.Error("the report does not have the loss")
	}
}

func TestPreCommitHook(t *testing.T) {
	t.Parallel()
	identity := []string{"GIT_AUTHOR_NAME=t", "GIT_AUTHOR_EMAIL=t@h.example", "GIT_COMMITTER_NAME=t", "GIT_COMMITTER_EMAIL=t@h.example"}
	// The hook's repository has the checkout as it is now, committed or not.
	hooks := newShell(t, identity...)
	hooks.run("git", "init", "--quiet")
	hooks.run("git", "--work-tree", fixture.Root(), "add", "--all")
	hooks.run("git", "commit", "--quiet", "--message", "Hooks")
	commit := strings.TrimSpace(hooks.run("git", "rev-parse", "HEAD"))

	// pre-commit builds in a GOPATH of its own. These let it use the modules and packages that are already here.
	sh := newShell(t, "PRE_COMMIT_HOME="+t.TempDir(), "CGO_ENABLED=0", "GOFLAGS=-trimpath "+os.Getenv("GOFLAGS"),
		"GOMODCACHE="+strings.TrimSpace(hooks.run("go", "env", "GOMODCACHE")), "GOPROXY=off")
	sh.run("git", "init", "--quiet")
	local := strings.NewReplacer("https://github.com/itemgraph/itemgraph", "file://"+hooks.dir, "rev: main", "rev: "+commit)
	sh.write(".pre-commit-config.yaml", local.Replace(lintExample(t, "repos:")))
	sh.write("public/toast.html", soundPage)
	sh.write("templates/toast.html", pageWithoutImage)
	sh.run("git", "add", "--all")
	if out := sh.run("pre-commit", "run"); !strings.Contains(out, "Passed") {
		t.Error(out)
	}
	sh.write("public/toast.html", pageWithoutImage)
	sh.run("git", "add", "--all")
	if out, _, err := sh.try("pre-commit", "run"); err == nil || !strings.Contains(out, `this Recipe has no "image"`) {
		t.Error(err, out)
	}
}
