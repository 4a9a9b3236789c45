package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"

	"github.com/itemgraph/itemgraph/internal/fixture"
)

// Tables of several kinds, through the interfaces that read many pages.

const (
	newsPage  = `<p itemscope itemtype="https://schema.org/Article"><b itemprop="headline">Boats</b>`
	plainPage = `<!doctype html><title>About us</title>`
)

func TestABatchOfSeveralKinds(t *testing.T) {
	archive := saveFile(t, "a.warc", fixture.Response(shop+"1", fixture.Product("Lamp"))+
		fixture.Response(shop+"2", newsPage)+fixture.Response(shop+"3", plainPage))
	for kinds, want := range map[string]string{
		"auto":            `"kinds":{"article":1,"preview":1,"product":1}`,
		"product,article": `"kinds":{"article":1,"product":1}`,
		"product":         `"pages_with_thing":1,`,
	} {
		out := t.TempDir()
		for range 2 { // the second run has only the stored counts
			r := execute(t, nil, "batch", "-o", out, "--report=-", "--explain", "--table", kinds, archive)
			hasKinds := strings.Contains(r.stdout, `"kinds"`)
			if r.status != 0 || !strings.Contains(r.stdout, want) || hasKinds == (kinds == "product") {
				t.Errorf("%s gives %+v", kinds, r)
			}
		}
		rows := string(fixture.Must(os.ReadFile(fixture.Must(filepath.Glob(filepath.Join(out, "a-*")))[0])))
		for _, member := range []string{`"name":"Lamp"`, `"list_price":null`, `"notes":null`, `"explain":{`} {
			if !strings.Contains(rows, member) {
				t.Errorf("%s lacks %s in\n%s", kinds, member, rows)
			}
		}
		if r := execute(t, nil, "batch", "-o", out, "--table", kinds, archive); r.status != statusUsage {
			t.Errorf("rows with no explanation may join those of %s: %+v", kinds, r)
		}
	}
}

func TestAListOfSeveralKindsInParquet(t *testing.T) {
	w := newWeb(t, map[string]any{
		"shop.example/1": fixture.Product("Lamp"), "shop.example/2": newsPage, "shop.example/3": plainPage,
	})
	out := filepath.Join(t.TempDir(), "rows.parquet")
	list := "url,kind\n" + shop + "1,a\n" + shop + "2,b\n" + shop + "3,c\n"
	if r := w.execute(t, list, "--from=-", "--table=auto", "-o", out); r.status != 0 {
		t.Fatal(r.stderr)
	}
	type row struct {
		Date     string `parquet:"date,optional"`
		ListKind string `parquet:"input_kind,optional"`
		Kind     string `parquet:"kind,optional"`
	}
	var got []string
	for _, r := range fixture.Must(parquet.ReadFile[row](out)) {
		got = append(got, r.ListKind+"="+r.Kind)
		if !strings.HasSuffix(r.Date, "Z") {
			t.Errorf("the date is %q", r.Date)
		}
	}
	if strings.Join(got, " ") != "a=product b=article c=preview" {
		t.Errorf("the kinds are %q", got)
	}
}
