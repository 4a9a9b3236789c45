package format

import (
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/internal/paths"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/table"
)

func TestLeadingColumns(t *testing.T) {
	kind := fixture.Must(table.Named("product"))
	list := []string{"id", "Name", "date", "input_date"}
	fetched := item.Document{Address: "http://a/", Fetched: "2026-01-02T03:04:05Z", ListCells: []string{"7", "", "=x"}}
	archived := item.Document{Address: "http://a/", Record: item.Record{Date: "2020-01-01T00:00:00Z", Listed: true}}
	saved := item.Document{Name: "a.html"}
	for _, c := range []struct {
		format  *Format
		options Options
		doc     item.Document
		want    []string // in this order
	}{
		{CSV, Options{Table: kind, Date: true, ListColumns: list}, fetched, []string{
			"page,input,date,id,input_Name,input_date,input_input_date,name,",
			`http://a/,http://a/,2026-01-02T03:04:05Z,7,,"'=x",,`,
		}},
		{CSV, Options{Table: kind, Date: true}, archived, []string{"input,date,name", "/,2020-01-01T00:00:00Z,"}},
		{CSV, Options{Table: kind}, archived, []string{"page,input,name,", "http://a/,http://a/,,"}},
		{CSV, Options{Date: true, ListColumns: list[:1]}, fetched, []string{"page,date,input_id,item,"}},
		{JSONL, Options{Table: kind, Date: true, ListColumns: list[:2]}, fetched, []string{
			`"input":"http://a/","date":"2026-01-02T03:04:05Z","id":"7","input_Name":null,"name":null`,
		}},
		{JSONL, Options{Table: kind, Date: true}, saved, []string{`"input":"a.html","date":null,"name":null`}},
		{JSONL, Options{Table: kind}, saved, []string{`"input":"a.html","name":null`}},
		{JSONL, Options{ListColumns: list[:2]}, fetched, []string{
			`{"page":"http://a/","date":"2026-01-02T03:04:05Z","id":"7","Name":"","items":[]}`,
		}},
	} {
		c.doc.ReadFor = paths.NeedsOf(kind).Table
		var out strings.Builder
		fixture.Must(0, c.format.Write(&out, &c.doc, c.options))
		rest := out.String()
		for _, want := range c.want {
			var found bool
			if _, rest, found = strings.Cut(rest, want); !found {
				t.Errorf("%s lacks %s in\n%s", c.format.Name, want, &out)
			}
		}
	}
}
