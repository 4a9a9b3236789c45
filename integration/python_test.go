//go:build integration

package integration

import (
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/itemgraph/itemgraph/internal/fixture"
)

var pythonOnce sync.Once

// pythonBin returns the bin folder of a virtual environment into which pip has built and installed the package.
// The environment also sees the libraries of the python3 on the PATH.
func pythonBin(t *testing.T) string {
	environment := filepath.Join(scratch, "python")
	pythonOnce.Do(func() {
		sh := shell{t, fixture.Root(), []string{"PIP_NO_INDEX=1"}}
		sh.run("python3", "-m", "venv", "--system-site-packages", "--without-pip", environment)
		sh.run(environment+"/bin/python", "-m", "pip", "install", "./python")
	})
	return environment + "/bin"
}

// pathWithPython returns a PATH whose python3 has the package.
func pathWithPython(t *testing.T) string { return pythonBin(t) + ":" + os.Getenv("PATH") }

// TestPythonPackage runs outside the checkout, with nothing on the PATH but what the wheel installed.
func TestPythonPackage(t *testing.T) {
	t.Parallel()
	bin := pythonBin(t)
	tests := filepath.Join(fixture.Root(), "python/tests")
	sh := newShell(t, "PATH="+bin, "PYTHONDONTWRITEBYTECODE=1")
	t.Log(sh.run(bin+"/python", "-m", "pytest", "--quiet", "-rs", "--tb=short", "-p", "no:cacheprovider", tests))

	// A user's program gets its types from the installed package.
	sh.run(bin+"/python", "-m", "mypy", "--strict", tests+"/typed_use.py")
}

// checkReleasedWheel installs a wheel that was built elsewhere, where there is no Go, and runs it.
func checkReleasedWheel(t *testing.T, dist string) {
	sh := newShell(t)
	sh.run("python3", "-m", "venv", "--without-pip", "env")
	sh.run("python3", "-m", "pip", "--python=env", "install", "--no-index", "--pre", "--find-links", dist, "itemgraph")
	sh.env = []string{"PATH=" + sh.dir + "/env/bin"}
	checkMainJob(sh, sh.dir+"/env/bin/itemgraph")
	const program = `import itemgraph, sys; print(itemgraph.table("product", sys.argv[1])["name"])`
	if got := sh.run(sh.dir+"/env/bin/python", "-c", program, fixture.Product("Lamp")); got != "Lamp\n" {
		t.Errorf("the package gives %q", got)
	}
}

func TestPythonBuildsFromASourceDistribution(t *testing.T) {
	t.Parallel()
	sh := newShell(t, "PIP_NO_INDEX=1")
	sh.run("python3", "-m", "build", "--outdir=dist", filepath.Join(fixture.Root(), "python"))
	checkReleasedWheel(t, sh.dir+"/dist")
}

func TestPythonInstallsForEditing(t *testing.T) {
	t.Parallel()
	sh := newShell(t, "PIP_NO_INDEX=1")
	project := filepath.Join(fixture.Root(), "python")
	sh.run("python3", "-m", "venv", "--without-pip", "env")
	sh.run("python3", "-m", "pip", "--python=env", "install", "--editable", project)
	sh.env = []string{"PATH=", "PYTHONDONTWRITEBYTECODE=1"}
	const program = `import itemgraph, sys; print(itemgraph.__file__, itemgraph.table("product", sys.argv[1])["name"])`
	got := sh.run(sh.dir+"/env/bin/python", "-c", program, fixture.Product("Lamp"))
	if got != project+"/itemgraph/__init__.py Lamp\n" {
		t.Errorf("the package gives %q", got)
	}
}
