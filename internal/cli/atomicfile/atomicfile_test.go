//go:build unix

package atomicfile

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph/internal/fixture"
)

func read(name string) string { return string(fixture.Must(os.ReadFile(name))) }

func TestAFileAppearsOnlyWhenCommitted(t *testing.T) {
	t.Chdir(t.TempDir())
	fixture.Must(0, os.WriteFile("a.json", []byte("old"), 0o600))
	f := fixture.Must(Create("a.json"))
	fixture.Must(f.Write([]byte("new")))
	if got := fixture.Must(os.ReadDir("."))[0].Name(); !strings.HasPrefix(got, ".a.json.") {
		t.Errorf("the temporary file is for %q", got)
	}
	f.Discard()
	if read("a.json") != "old" || len(fixture.Must(os.ReadDir("."))) != 1 {
		t.Error("a discarded file left a trace")
	}

	fixture.Must(0, os.Symlink("a.json", "link"))
	fixture.Must(0, Write("link", []byte("new")))
	if mode := fixture.Must(os.Stat("a.json")).Mode(); read("a.json") != "new" || mode != 0o600 {
		t.Errorf("the link's target has %q and the mode %v", read("a.json"), mode)
	}
}

// As in `-o /dev/stdout >> log`.
func TestADescriptorKeepsWhatItHad(t *testing.T) {
	t.Chdir(t.TempDir())
	log := fixture.Must(os.OpenFile("log", os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600))
	defer log.Close()
	fixture.Must(log.WriteString("old "))
	fixture.Must(0, Write(fmt.Sprint("/dev/fd/", log.Fd()), []byte("new")))
	if got := read("log"); got != "old new" {
		t.Errorf("the file has %q", got)
	}
}
