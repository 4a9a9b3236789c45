package format_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph"
	"github.com/itemgraph/itemgraph/format"
	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/internal/fixture/pagetest"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/limit"
	"github.com/itemgraph/itemgraph/query"
	"github.com/itemgraph/itemgraph/table"
)

// everyType has a column of each type.
var everyType = fixture.Must(table.Parse([]byte(`
name = "every"
types = ["Product"]
column = [
	{name = "name", type = "line", from = "name"},
	{name = "price", type = "amount", from = "offers.price"},
	{name = "reviews", type = "count", from = "aggregateRating.reviewCount"},
	{name = "mild", type = "boolean", from = "isFamilyFriendly"},
	{name = "colors", type = "lines", from = "color"},
]`)))

const lamp = `<script type=application/ld+json>{"@context": "https://schema.org", "@type": "Product", "name": "=Lamp",
	"offers": {"price": "89.50"}, "aggregateRating": {"reviewCount": 12}, "isFamilyFriendly": false,
	"color": ["red", "blue"]}</script>`

func extractTable(page, address string) *item.Document {
	return fixture.Must(itemgraph.Extract([]byte(page), itemgraph.Options{Address: address, Table: everyType}))
}

// writeTable writes a page with a thing, a page with none and a page that failed.
func writeTable(f *format.Format, options format.Options) string {
	var out strings.Builder
	options.Table = everyType
	w := f.NewWriter(&out, options)
	redirected := extractTable(lamp, "https://h.example/1")
	redirected.Input = "http://h.example/old"
	fixture.Must(0, errors.Join(
		w.Write(redirected),
		w.Write(extractTable("", "https://h.example/2")),
		w.WriteFailure(&item.Document{Name: "gone.html"}, errors.New("no such\x1b file")),
		w.Close(),
	))
	return out.String()
}

func TestTableRows(t *testing.T) {
	const nulls = `"name":null,"price":null,"reviews":null,"mild":null,"colors":null,"notes":null`
	for f, want := range map[*format.Format]string{
		format.JSONL: `{"page":"https://h.example/1","input":"http://h.example/old","name":"=Lamp","price":89.5,` +
			`"reviews":12,"mild":false,"colors":["red","blue"],"notes":null,"error":null}` + "\n" +
			`{"page":"https://h.example/2","input":"https://h.example/2",` + nulls + `,"error":null}` + "\n" +
			`{"page":"gone.html","input":"gone.html",` + nulls + `,"error":"no such\u001B file"}` + "\n",
		format.CSV: "\uFEFFpage,input,name,price,reviews,mild,colors,notes,error\r\n" +
			"https://h.example/1,http://h.example/old,\"'=Lamp\",89.5,12,false,\"red\nblue\",,\r\n" +
			"https://h.example/2,https://h.example/2,,,,,,,\r\n" +
			"gone.html,gone.html,,,,,,,\"no such␛ file\"\r\n",
		format.Table: "" +
			"page                 input                 name   price  reviews  mild   colors\n" +
			"https://h.example/1  http://h.example/old  =Lamp   89.5       12  false  red; blue\n" +
			"https://h.example/2\n" +
			"gone.html            error: no such␛ file\n",
	} {
		if got := writeTable(f, format.Options{}); got != want {
			t.Errorf("%s gives\n%s\nwant\n%s", f.Name, got, want)
		}
	}
}

func TestWhichPagesGiveRows(t *testing.T) {
	listing := fixture.Product("a") + fixture.Product("b")
	for _, c := range []struct {
		name, page, record string
		each               bool
		rows, things       int
	}{
		{name: "a thing", page: lamp, rows: 1, things: 1},
		{name: "nothing", rows: 1},
		{name: "nothing in an archive", record: "urn:1"},
		{name: "a thing in an archive", page: lamp, record: "urn:1", rows: 1, things: 1},
		{name: "each of nothing", each: true},
		{name: "each of a listing", page: listing, each: true, rows: 2, things: 2},
	} {
		var out strings.Builder
		w := format.JSONL.NewWriter(&out, format.Options{Table: everyType, Each: c.each})
		doc := extractTable(c.page, "https://h.example/")
		doc.Record.ID = c.record
		page := fixture.Must(w.Encode(doc))
		fixture.Must(0, w.WritePage(page))
		hasRecord := strings.Contains(out.String(), `"record":"urn:1","name"`)
		rows := strings.Count(out.String(), "\n")
		if rows != c.rows || page.Things() != c.things || hasRecord != (c.record != "" && c.rows > 0) {
			t.Errorf("%s: %d things in %s", c.name, page.Things(), &out)
		}
	}
}

func TestFailureRows(t *testing.T) {
	doc := extractTable(lamp, "https://h.example/")
	var out strings.Builder
	w := format.JSON.NewWriter(&out, format.Options{Table: everyType, Limits: limit.Set{ResultSize: 10}})
	err := w.WriteFailure(doc, w.Write(doc))
	if err != nil || !strings.Contains(out.String(), `"error":"over the result`) {
		t.Errorf("a refused page gives %v and %s", err, &out)
	}
	out.Reset()
	err = format.JSONL.NewWriter(&out, fields("name")).WriteFailure(doc, errors.New("x"))
	if err != nil || out.Len() > 0 {
		t.Errorf("with no table, a failure gives %v and %s", err, &out)
	}
}

func TestRowsJoinToTheirInput(t *testing.T) {
	asColumn := fields("title=name")
	asColumn.Input = true
	for _, c := range []struct {
		format      *format.Format
		options     format.Options
		input, want string
	}{
		{format.JSONL, format.Options{}, "urn:old", `{"page":"https://h.example/","input":"urn:old","items":`},
		{format.JSONL, format.Options{}, "https://h.example/", `{"page":"https://h.example/","items":`},
		{format.JSON, fields("name"), "urn:old", `[{"page":"https://h.example/","input":"urn:old","name":["a"]}]`},
		{format.JSONL, asColumn, "urn:old", `{"page":"https://h.example/","input":"urn:old","title":["a"]}`},
		{format.CSV, fields("name"), "urn:old", "\uFEFFpage,name\r\nhttps://h.example/,a\r\n"},
		{format.CSV, asColumn, "urn:old", "\uFEFFpage,input,title\r\nhttps://h.example/,urn:old,a\r\n"},
		{format.JSONL, format.Options{Input: true}, "urn:old",
			`{"page":"https://h.example/","input":"urn:old","items":`},
		{format.CSV, format.Options{Input: true}, "urn:old", "\uFEFFpage,input,item,syntax,type,id,property,reverse," +
			"value,kind,lang,value_item\r\nhttps://h.example/,urn:old,1,microdata,"},
	} {
		doc := extract(fixture.Product("a"))
		doc.Input = c.input
		if got := fixture.Must(write(c.format, c.options, doc)); !strings.HasPrefix(got, c.want) {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestAThingInTwoPartsGivesOneRow(t *testing.T) {
	fields := []query.Field{fixture.Must(query.ParseField("name")), fixture.Must(query.ParseField("sku"))}
	page := pagetest.Thing("Product", `"@id":"#p","name":"Mug"`) + pagetest.Thing("Product", `"@id":"#p","sku":"M1"`)
	doc := pagetest.Extract(t, page, itemgraph.Options{Fields: fields})
	got := fixture.Must(write(format.CSV, format.Options{Fields: fields}, doc))
	if strings.Count(got, "Mug,M1") != 1 {
		t.Errorf("got %s", got)
	}
}

func TestCSV(t *testing.T) {
	doc := extract(`<p itemscope><b itemprop=a>=1+1</b><b itemprop=b>-1.5</b><b itemprop=c> @x</b>` +
		`<b itemprop=d>"é",1</b><b itemprop=d>2&#27;</b>`)
	got := fixture.Must(write(format.CSV, fields("a", "b", "c", "d", "e"), doc))
	want := "\uFEFFpage,a,b,c,d,e\r\nhttps://h.example/,\"'=1+1\",-1.5,\"' @x\",\"\"\"é\"\",1\n2␛\",\r\n"
	if got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestValueRows(t *testing.T) {
	got := text(format.CSV, `<p itemscope itemtype=urn:a,b><b itemprop=x>1</b><b itemprop=y itemscope>`+
		`<a itemprop=z href=/z></a></b><b itemprop=x>2</b>`)
	want := "\uFEFFpage,item,syntax,type,id,property,reverse,value,kind,lang,value_item\r\n" +
		"https://h.example/,1,microdata,\"urn:a,b\",,x,false,1,text,,\r\n" +
		"https://h.example/,1,microdata,\"urn:a,b\",,x,false,2,text,,\r\n" +
		"https://h.example/,1,microdata,\"urn:a,b\",,y,false,,item,,2\r\n" +
		"https://h.example/,2,microdata,,,z,false,https://h.example/z,url,,\r\n"
	if got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
