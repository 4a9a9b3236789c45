package html

import (
	"fmt"
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/internal/html/scan"
)

var itemWords = scan.NewWords("itemscope", "itemprop")

// skimming wants the marked elements, and the content of the properties and the pictures.
func skimming(page string) Options {
	text := []byte(page)
	wantsContent := func(o Open) bool { return o.Is(Picture) || o.Attrs().Has(attrItemprop) }
	nextWanted := func(from, to int) int {
		for _, at := range new(scan.Census).Forward(itemWords, text, from, to) {
			return at
		}
		return to
	}
	return Options{Mark: "item", Horizon: &Horizon{len(page), wantsContent, nextWanted}}
}

var attrItemprop = NewAttrKey("itemprop")

// describeMarked shows each marked element with all that is around it, and the content that is wanted.
func describeMarked(tree *Tree) string {
	var text strings.Builder
	for _, marked := range tree.Marked {
		for id := marked; id != Root; id = tree.Nodes[id].Parent {
			node := &tree.Nodes[id]
			fmt.Fprint(&text, tree.Name(id), node.Kind, node.Source, node.Flags, " ")
			if node.Is(Picture) || tree.Attrs(id).Has(attrItemprop) {
				text.WriteString(tree.InnerHTML(id, 1<<20))
			}
		}
		text.WriteString("\n")
	}
	return text.String()
}

var skimmedStart = "<body><!--" + strings.Repeat(" ", shortestSkimmed) + "-->"

// checkSkim reports whether anything was skimmed. The probe at the end shows the state that the parser is left in.
func checkSkim(t *testing.T, soup string) bool {
	const probe = "<span itemprop=last>a<li>b<p>c</b>d</div>e</a>f"
	page := skimmedStart + soup + probe + "<!--" + strings.Repeat(" ", 200) + "-->" // which the vector code needs
	skimmed := parseWith(t, page, skimming(page))
	if got, want := describeMarked(skimmed), describeMarked(parseWith(t, page, Options{Mark: "item"})); got != want {
		t.Fatalf("%q\ngot  %s\nwant %s", soup, strings.Fields(got), strings.Fields(want))
	}
	return skimmed.Partial()
}

func TestSkimmingChangesNothingWanted(t *testing.T) {
	for seed := range uint64(5000) {
		choices := fixture.Bytes(seed, 15+int(seed%300))
		checkSkim(t, fixture.NestedSoup(choices))
		checkSkim(t, fixture.Soup(choices[:len(choices)/3]))
	}
}

func TestSkimmingCorners(t *testing.T) {
	for _, soup := range []string{
		"<p><i>a</i><picture><source src=a><img itemscope></picture>",
		"<form itemprop=a><div></form>" + strings.Repeat("<i>b</i>", 40),
		"<g><svg><path></g></svg>", "<x-y><svg></x-y></svg>", "<a><svg><g><a></g></a></svg>",
		"<svg><title/><p></svg>", "<svg><title><g></title></svg>", "<svg><svg></svg><style></svg></style>",
		"<p><b><b><b><b></b></p>", "<h1><h2></h2>", "<li><div><li></li></div>", "<select><input></select>",
		strings.Repeat("<div>", 200) + strings.Repeat("</div>", 100),
	} {
		if !checkSkim(t, "<br><br>"+soup) {
			t.Errorf("nothing of %q was skimmed", soup)
		}
	}
	if checkSkim(t, "<p>a</p><body itemprop=late>") {
		t.Error("the content of the body was skimmed")
	}
}

func TestSkimmingLeavesOutWhatIsNotWanted(t *testing.T) {
	const menu = `<li class="a"><a href='b'>c<svg><path d="e"/></svg></a><script>f<g</script><!-- h --></li>`
	page := skimmedStart + "<ul>" + strings.Repeat(menu, 500) + "<li itemscope></ul>"
	if tree := parseWith(t, page, skimming(page)); len(tree.Nodes) > 10 || len(tree.Marked) != 1 {
		t.Errorf("the tree has %d nodes, %d of them marked", len(tree.Nodes), len(tree.Marked))
	}
}

func TestSkimmingSeldomAsksAboutClonesOfALongTag(t *testing.T) {
	const long = 100_000
	page := skimmedStart + `<div><b class="` + strings.Repeat("x", long) + `"></div>` +
		strings.Repeat("<div>a"+strings.Repeat("<br>", 100)+"</div>", 1000)
	options := skimming(page)
	asked := 0
	options.Horizon.WantsContent = func(o Open) bool {
		asked += int(o.Source.To - o.Source.From)
		return o.Attrs().Has(attrItemprop)
	}
	parseWith(t, page, options)
	if asked > 2*len(page) {
		t.Errorf("it asked about %d bytes of tags in a page of %d", asked, len(page))
	}
}

func FuzzSkim(f *testing.F) {
	f.Add(fixture.Bytes(1, 90))
	f.Add([]byte(`<ul><li><a href="a">b</a><svg><path d="c"/></svg></li></ul><p itemprop=d>e</p>`))
	f.Fuzz(func(t *testing.T, choices []byte) {
		const most = 300 // describing nested properties takes cubic time
		choices = choices[:min(len(choices), most)]
		checkSkim(t, fixture.NestedSoup(choices))
		checkSkim(t, fixture.Soup(choices))
		checkSkim(t, strings.ReplaceAll(strings.ToLower(string(choices)), "it", "itemprop"))
	})
}

func TestCommonOpeningsHaveRules(t *testing.T) {
	const common = "a article b button div em g h2 h3 i img input label li option p path section span strong ul use"
	table := openings()
	for name := range strings.FieldsSeq(common) {
		for _, written := range []string{"<" + name + ">", "<" + name + " ", "</" + name + ">"} {
			if o := openingAt([]byte(written + "........")); table.rules[table.places[o.slot()]].opening != o {
				t.Errorf("%q has lost its slot: try another openingMultiplier", written)
			}
		}
	}
}
