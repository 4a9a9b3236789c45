package format_test

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph"
	"github.com/itemgraph/itemgraph/format"
	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/internal/page/prose"
	"github.com/itemgraph/itemgraph/internal/text/weburl"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/rdf"
)

func extractTidy(page []byte, address string) *item.Document {
	options := itemgraph.Options{Address: address, Syntax: item.AllSyntaxes, Tidy: true, Loops: itemgraph.Keep}
	return fixture.Must(itemgraph.Extract(page, options))
}

const (
	snippetStart = `<script type="application/ld+json">` + "\n"
	snippetEnd   = "\n</script>\n"
)

// snippetJSON returns the content of one element, which must be JSON that no HTML parser can find markup in.
func snippetJSON(out string) (string, error) {
	content := strings.TrimSuffix(strings.TrimPrefix(out, snippetStart), snippetEnd)
	isSafe := json.Valid([]byte(content)) && !strings.Contains(content, "<")
	if out != "" && (out != snippetStart+content+snippetEnd || !isSafe) {
		return "", fmt.Errorf("not one element of JSON: %.2000s", out)
	}
	return content, nil
}

func TestSnippet(t *testing.T) {
	const product = `<div itemscope itemtype=http://schema.org/Product>`
	for _, c := range []struct{ name, page, want string }{{
		"plain values",
		`<meta property=og:title content=t>` + product + `<b lang=en itemprop=name>Lamp</b><b itemprop=sku>007</b>
		<b itemprop=isFamilyFriendly>true</b><p itemprop=offers itemscope itemtype=http://schema.org/Offer>
		<b itemprop=price>89.5</b><a itemprop=url href=/a></a><b itemprop=validFrom>2026-01-02</b>`,
		`{"@context":"https://schema.org","@type":"Product","name":"Lamp","sku":"007","isFamilyFriendly":true,` +
			`"offers":{"@type":"Offer","price":89.5,"url":"https://h.example/a","validFrom":"2026-01-02"}}`,
	}, {
		"a shared item",
		strings.Repeat(`<p itemscope itemtype=https://schema.org/Book itemref=a></p>`, 2) +
			`<p id=a itemprop=author itemscope><b itemprop=name>A</b><b itemprop=name>B</b>`,
		`{"@context":"https://schema.org","@graph":[{"@type":"Book","author":{"@id":"_:item1","name":["A","B"]}},` +
			`{"@type":"Book","author":{"@id":"_:item1"}}]}`,
	}, {
		"markup in a value",
		product + `<b itemprop=name>&lt;/script&gt;&lt;!--</b>`,
		`{"@context":"https://schema.org","@type":"Product","name":"\u003C/script>\u003C!--"}`,
	}, {
		"names that are keywords",
		product + `<b itemprop="type @id">x</b>`,
		`{"@context":"https://schema.org","@type":"Product","schema:type":"x","schema:@id":"x"}`,
	}, {
		"another vocabulary",
		product + `<p itemprop=brand itemscope itemtype=https://v.example/Maker><b itemprop=name>M</b>`,
		`{"@context":"https://schema.org","@type":"Product",` +
			`"brand":{"@context":[null,{"@vocab":"https://v.example/"}],` +
			`"@type":"https://v.example/Maker","name":"M"}}`,
	}, {
		"only meta tags", `<meta property=og:title content=t>`, ``,
	}} {
		doc := extractTidy([]byte(c.page), "https://h.example/")
		content, err := snippetJSON(fixture.Must(write(format.Snippet, format.Options{}, doc)))
		if got := strings.Join(strings.Fields(content), ""); err != nil || got != c.want {
			t.Errorf("%s: %v\ngot  %s\nwant %s", c.name, err, got, c.want)
		}
	}
}

func TestSnippetsOfSeveralPagesAreNamed(t *testing.T) {
	doc := extract(fixture.Product("a"))
	doc.Address = ""
	doc.Name = "a\n--><b>.html"
	out := fixture.Must(write(format.Snippet, format.Options{}, doc, doc, doc))
	if strings.Count(out, "<!-- a␊--&gt;&lt;b&gt;.html -->\n"+snippetStart) != 3 {
		t.Errorf("got %s", out)
	}
}

func TestSnippetsOfRealPagesReadBack(t *testing.T) {
	compared := 0
	for _, page := range fixture.Pages(t) {
		doc := extractTidy(page.HTML, page.URL)
		values, err := checkSnippet(doc)
		if err != nil {
			t.Errorf("%s: %v", page.Name, err)
		}
		compared += values
	}
	if compared < 1000 {
		t.Errorf("only %d values were compared", compared)
	}
}

func TestSnippetsOfSoupReadBack(t *testing.T) {
	for seed := range uint64(300) {
		page := "<body itemscope>" + fixture.Soup(fixture.Bytes(seed, 150))
		if _, err := checkSnippet(extractTidy([]byte(page), "https://h.example/")); err != nil {
			t.Fatalf("%q: %v", page, err)
		}
	}
}

// hasOddTerms reports whether a document has names that JSON-LD may give another spelling or a vocabulary.
func hasOddTerms(doc *item.Document) bool {
	for it := range doc.All() {
		vocabulary := rdf.Vocabulary(it)
		if vocabulary == "" && slices.Contains(doc.Items, it) || vocabulary != "" && !weburl.IsHTTP(vocabulary) {
			return true
		}
		for _, p := range slices.Concat(it.Properties, it.Reverse) {
			if strings.ContainsAny(p.Name, ":@/#") {
				return true
			}
		}
	}
	return false
}

// checkSnippet writes a tidied document, reads it back and compares the items. It returns how many values it compared.
//
// It first replaces text that is itself HTML. The snippet has that exactly, but the tidy reading would clean it again.
func checkSnippet(doc *item.Document) (int, error) {
	for it := range doc.All() {
		for _, p := range slices.Concat(it.Properties, it.Reverse) {
			for i, v := range p.Values {
				if prose.IsMarkup(v.Text) || characterReference.MatchString(v.Text) {
					p.Values[i] = item.Value{Text: "some markup", List: v.List}
				}
			}
		}
	}
	out := fixture.Must(write(format.Snippet, format.Options{}, doc))
	if _, err := snippetJSON(out); err != nil {
		return 0, err
	}
	var want []*item.Item
	for _, it := range doc.Items {
		if !it.HasType(item.OpenGraph) && !it.HasType(item.TwitterCard) && !it.HasType(item.DublinCore) {
			want = append(want, it)
		}
	}
	c := comparison{read: map[*item.Item]*item.Item{}}
	got := extractTidy([]byte(out), doc.Address).Items
	for _, it := range want {
		if c.read[it] != nil {
			continue // it was written inside an earlier item
		}
		if len(got) == 0 {
			return 0, fmt.Errorf("the item %q is lost", it.Types)
		}
		if err := c.items(it, got[0]); err != nil {
			return 0, err
		}
		got = got[1:]
	}
	if len(got) > 0 {
		return 0, fmt.Errorf("the item %q is new", got[0].Types)
	}
	return c.values, nil
}

var (
	characterReference = regexp.MustCompile(`&#?\w+;`)
	blockNumber        = regexp.MustCompile(`^_:(\d+\.)+`) // keeps the blank nodes of a page's blocks apart
)

func withoutBlock(id string) string { return blockNumber.ReplaceAllString(id, "_:") }

type comparison struct {
	read   map[*item.Item]*item.Item // what each item came back as
	values int
}

func (c *comparison) items(want, got *item.Item) error {
	c.read[want] = got
	isOurLabel := want.ID == "" && strings.HasPrefix(withoutBlock(got.ID), "_:item")
	if !slices.EqualFunc(want.Types, got.Types, sameType) ||
		withoutBlock(want.ID) != withoutBlock(got.ID) && !isOurLabel {
		return fmt.Errorf("%q %q came back as %q %q", want.Types, want.ID, got.Types, got.ID)
	}
	if err := c.properties(want.Properties, got.Properties); err != nil {
		return err
	}
	return c.properties(want.Reverse, got.Reverse)
}

// sameType allows for a type that is no URL, which JSON-LD can only take as a name in the item's vocabulary.
func sameType(want, got string) bool { return want == got || !weburl.IsAbsolute(want) }

func (c *comparison) properties(want, got []item.Property) error {
	for i, p := range want {
		if len(got) != len(want) || got[i].Name != p.Name || len(got[i].Values) != len(p.Values) {
			return fmt.Errorf("the property %q came back as %.300s", p.Name, fmt.Sprint(got[min(i, len(got)):]))
		}
		for j, v := range p.Values {
			if err := c.value(v, got[i].Values[j]); err != nil {
				return fmt.Errorf("%s: %w", p.Name, err)
			}
		}
	}
	return nil
}

func (c *comparison) value(want, got item.Value) error {
	c.values++
	text := want.Text
	if want.Kind == item.Nested {
		earlier := c.read[want.Item]
		switch {
		case earlier != nil:
			text = earlier.ID
		case got.Kind == item.Nested:
			return c.items(want.Item, got.Item)
		case len(want.Item.Types)+len(want.Item.Properties)+len(want.Item.Reverse) == 0:
			text = want.Item.ID // all that it has
		}
	}
	if withoutBlock(got.Text) != withoutBlock(text) {
		return fmt.Errorf("%.200q came back as %.200q", text, got.Text)
	}
	return nil
}
