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
	const text = `{"@context":["https://schema.org",{"x":{"@id":"x:x"}}],"type":"Book","@Id":1,"@id":"#a",
		"x":[" ",null],"x":{"@context":["c",{"@vocab":"v:"}],"y":1,"x:z":1}}`
	want := []string{
		`context "https://schema.org" https://schema.org`,
		`context {`,
		`name "type" from "https://schema.org" schema`,
		`type "Book" Book from "https://schema.org" schema`,
		`false "@Id" @id`,
		`id "#a" #a`,
		`name "x" from "x" defined`,
		`empty " "`,
		`null null`,
		`duplicate "x"`,
		`name "x" from "x" defined`,
		`context "c" c`,
		`context {`,
		`vocabulary "v:" v:`,
		`name "y" from "v:" unsure`,
		`name "x:z" from "x" defined`,
	}
	kinds := strings.Fields("name duplicate false type id context vocabulary empty null")
	var got []string
	_, notes := readFile(t, text, page.Reading{Audit: true})
	for _, n := range notes {
		line := fmt.Sprint(kinds[n.Kind], " ", text[n.Span.Offset:n.Span.End], " ", n.Text)
		if origin := n.Origin.Span; origin.Line > 0 {
			line += " from " + text[origin.Offset:origin.End]
		}
		flags := map[string]bool{"schema": n.Origin.Schema, "defined": n.Origin.Defined, "unsure": n.Origin.Unsure}
		for word, is := range flags {
			if is {
				line += " " + word
			}
		}
		got = append(got, strings.Join(strings.Fields(line), " "))
	}
	if strings.Join(got, "\n") != strings.Join(want, "\n") {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
}
