package parquet_test

import (
	"bytes"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"testing"

	reader "github.com/parquet-go/parquet-go"
	metadata "github.com/parquet-go/parquet-go/format"

	"github.com/itemgraph/itemgraph"
	"github.com/itemgraph/itemgraph/format"
	"github.com/itemgraph/itemgraph/format/parquet"
	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/query"
	"github.com/itemgraph/itemgraph/table"
)

// roundTrip writes a page and a failure, and reads the rows back.
func roundTrip[Row any](t *testing.T, page string, options format.Options) []Row {
	doc := fixture.Must(itemgraph.Extract([]byte(page), itemgraph.Options{Name: "a.html", Table: options.Table}))
	var out bytes.Buffer
	w := parquet.Format.NewWriter(&out, options)
	failed := &item.Document{Name: "b.html"}
	fixture.Must(0, errors.Join(w.Write(doc), w.WriteFailure(failed, errors.New("gone")), w.Close()))
	file := bytes.NewReader(out.Bytes())
	for _, column := range fixture.Must(reader.OpenFile(file, file.Size())).Metadata().RowGroups[0].Columns {
		for _, pages := range column.MetaData.EncodingStats {
			if pages.PageType != metadata.DataPage || pages.Encoding != metadata.Plain {
				t.Errorf("some readers lack %v in %v", pages.PageType, pages.Encoding)
			}
		}
	}
	return fixture.Must(reader.Read[Row](file, file.Size()))
}

func TestFieldRows(t *testing.T) {
	type row struct {
		Page string   `parquet:"page"`
		B    []string `parquet:"b,list"`
		A    []string `parquet:"a,list"`
	}
	const pair = `<p itemscope><b itemprop=b>1</b><b itemprop=b></b></p><p itemscope><b itemprop=a>é</b></p>`
	fields := []query.Field{fixture.Must(query.ParseField("b")), fixture.Must(query.ParseField("a"))}
	rows := roundTrip[row](t, strings.Repeat(pair, 600), format.Options{Fields: fields})
	got := fmt.Sprintf("%d %q", len(rows), rows[len(rows)-2:])
	if got != `1200 [{"a.html" ["1" ""] []} {"a.html" [] ["é"]}]` {
		t.Errorf("got %s", got)
	}
}

func TestValueRowsRepeatTheirItemAcrossBatches(t *testing.T) {
	type row struct {
		Type  string `parquet:"type"`
		Value string `parquet:"value"`
	}
	var page strings.Builder
	var want []row
	for i := range 1000 {
		itemType := fmt.Sprint("urn:", i/300)
		if i%300 == 0 {
			page.WriteString(`<p itemscope itemtype=` + itemType + `>`)
		}
		fmt.Fprintf(&page, `<b itemprop=n>%d</b>`, i)
		want = append(want, row{itemType, fmt.Sprint(i)})
	}
	if got := roundTrip[row](t, page.String(), format.Options{}); fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("got %v", got)
	}
}

func TestTableRowsHaveTypesAndNulls(t *testing.T) {
	type row struct {
		Rating  *float64 `parquet:"rating"`
		Reviews *int64   `parquet:"reviews"`
		Steps   []string `parquet:"steps,list,optional"`
		Error   *string  `parquet:"error"`
	}
	const page = `<script type=application/ld+json>{"@context": "https://schema.org", "@type": "Recipe", "name": "Tea",
		"recipeInstructions": ["Boil.", "Pour."], "aggregateRating": {"ratingValue": 4.5, "reviewCount": 7}}</script>`
	rows := roundTrip[row](t, page, format.Options{Table: fixture.Must(table.Named("recipe"))})
	if tea := rows[0]; *tea.Rating != 4.5 || *tea.Reviews != 7 || len(tea.Steps) != 2 || tea.Error != nil {
		t.Errorf("got %+v", tea)
	}
	failed := rows[1]
	if failed.Rating != nil || failed.Reviews != nil || len(failed.Steps) > 0 || *failed.Error != "gone" {
		t.Errorf("got %+v", failed)
	}
}

func TestTextOfAnyLengthIsUTF8(t *testing.T) {
	type row struct {
		Page  string `parquet:"page"`
		Value string `parquet:"value"`
	}
	long := strings.Repeat("é", 5000)
	it := &item.Item{Properties: []item.Property{{Name: "n", Values: []item.Value{{Text: long}, {Text: "\xC3"}}}}}
	var out bytes.Buffer
	fixture.Must(0, parquet.Format.Write(&out, &item.Document{Name: "\xFF", Items: []*item.Item{it}}, format.Options{}))
	got := fixture.Must(reader.Read[row](bytes.NewReader(out.Bytes()), int64(out.Len())))
	if !slices.Equal(got, []row{{"\uFFFD", long}, {"\uFFFD", "\uFFFD"}}) {
		t.Errorf("got %.40q", got)
	}
}

func TestOnlyItsUsersLinkParquet(t *testing.T) {
	list := exec.Command("go", "list", "-deps", ".", "./format", "./lint")
	list.Dir = fixture.Root()
	for path := range strings.Lines(string(fixture.Must(list.Output()))) {
		for _, heavy := range []string{"parquet", "protobuf", "minio", "aws-sdk"} {
			if strings.Contains(path, heavy) {
				t.Errorf("the library links %s", path)
			}
		}
	}
}
