package jsonld_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph/internal/page"
	"github.com/itemgraph/itemgraph/internal/pipeline"
	"github.com/itemgraph/itemgraph/internal/syntax/jsonld"
	"github.com/itemgraph/itemgraph/item"
)

// readFile reads a text as one block.
func readFile(t *testing.T, text string, reading page.Reading) (*item.Document, []jsonld.Note) {
	run, err := pipeline.Inspect(t.Context(), &pipeline.Source{Bytes: []byte(text), Encoding: "utf-8"}, item.JSONLD)
	if err != nil {
		t.Fatal(err)
	}
	defer run.Release()
	run.Page.Reading = reading
	var reader jsonld.Reader
	reader.ReadText(&run.Page)
	return run.Page.Doc, reader.Notes()
}

func TestAFileIsOneBlock(t *testing.T) {
	doc, notes := readFile(t, "\uFEFF{\"@context\":\"https://schema.org\",\r\n\"name\":\"</script>\"}", page.Reading{})
	if name := doc.Items[0].Get("name"); name.Text != "</script>" || name.Span.String() != "2:8" {
		t.Errorf("got %q at %v", name.Text, name.Span)
	}
	if len(doc.Diagnostics)+len(notes) > 0 {
		t.Errorf("got %v and %v", doc.Diagnostics, notes)
	}
}

func TestAuditNotes(t *testing.T) {
	const text = `{"@context":"https://schema.org","type":["Book","Bok"],"@Id":1,"x":[{"@x":1,"y":1,"\u0079":2}],"x":3}`
	want := []string{
		`type "Bok" Bok in 0`,
		`false "@Id" @Id @id in 0`,
		`duplicate "x" x in 0`,
		`false "@x" @x in 68`,
		`duplicate "\u0079" y in 68`,
	}
	kinds := strings.Fields("duplicate false type")
	var got []string
	_, notes := readFile(t, text, page.Reading{Audit: true})
	for _, n := range notes {
		line := fmt.Sprintln(kinds[n.Kind], text[n.Span.Offset:n.Span.End], n.Text, n.Meant, "in", n.Object)
		got = append(got, strings.Join(strings.Fields(line), " "))
	}
	if strings.Join(got, "\n") != strings.Join(want, "\n") {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
}
