package batch

import (
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph/format"
	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/table"
)

func tableBatch(kind *table.Kind, inputs ...string) *Batch {
	b := newBatch("out", inputs...)
	b.Format = format.CSV
	b.Reading.Table = kind
	b.Writing.Table = kind
	return b
}

func TestAFolderKeepsItsColumnsInLaterReleases(t *testing.T) {
	t.Chdir(t.TempDir())
	later := fixture.Must(table.Named("product"))
	earlier := *later
	earlier.Columns = []table.Column{later.Columns[2], later.Columns[0]}
	finish(t, tableBatch(&earlier, putCrawl("a.warc", "one")), 1, 0)
	r := finish(t, tableBatch(later, "a.warc", putCrawl("b.warc", "two")), 2, 1)
	for _, output := range r.Outputs {
		rows := string(fixture.Must(os.ReadFile("out/" + output)))
		if !strings.HasPrefix(rows, "\uFEFFpage,input,date,sku,name,error\r\n") {
			t.Errorf("%s holds %s", output, rows)
		}
	}

	earlier.Columns = earlier.Columns[1:]
	_, err := tableBatch(&earlier, "a.warc").Run(t.Context())
	if _, refused := errors.AsType[*MixError](err); !refused {
		t.Errorf("a release that lacks a column gives %v", err)
	}
}

func TestKindsStillHaveTheColumnsOfVersion2(t *testing.T) {
	for _, name := range []string{"product", "article", "recipe", "event", "job", "business", "preview"} {
		kind := fixture.Must(table.Named(name))
		released := fixture.Must(columnsOfVersion2(name, kind))
		isNamed := func(c table.Column, name string) bool { return c.Name == name }
		if len(released) == 0 || !slices.EqualFunc(kind.Columns[:len(released)], released, isNamed) {
			t.Errorf("%s no longer starts with %q", name, released)
		}
	}
}
