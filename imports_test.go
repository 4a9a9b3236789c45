package itemgraph_test

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph/internal/fixture"
)

func TestImportsRunOneWay(t *testing.T) {
	const aws, parquet, cli = "github.com/aws/", "github.com/parquet-go/", "itemgraph/internal/cli/"
	for path, unwanted := range map[string][]string{
		".":                    {aws, parquet, cli},
		"./scan":               {aws, parquet, cli},
		"./server":             {aws, cli},
		"./internal/run/batch": {cli},
	} {
		linked := fixture.Must(exec.Command("go", "list", "-deps", path).Output())
		for dependency := range strings.Lines(string(linked)) {
			for _, name := range unwanted {
				if strings.Contains(dependency, name) {
					t.Errorf("%s links %s", path, dependency)
				}
			}
		}
	}
}
