//go:build integration

package integration

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/internal/html/decode"
)

// sameInChromium checks pairs of an input and our result against a JavaScript function of the input.
func sameInChromium(t *testing.T, pairs [][2]any, function string) {
	t.Helper()
	differences := newBrowser(t).eval(fmt.Sprintf(`JSON.stringify(%s
		.map(([input, ours]) => [input, ours, (%s)(input)])
		.filter(([, ours, theirs]) => ours !== theirs).slice(0, 3))`, fixture.Must(json.Marshal(pairs)), function))
	if differences != "[]" {
		t.Errorf("of %d inputs, these differ: %s", len(pairs), differences)
	}
}

// outlineOf writes the elements, attributes and text of a node, as [outlineInJS] does.
func outlineOf(tree *html.Tree, n html.NodeID) string {
	node := &tree.Nodes[n]
	if node.Kind == html.Text {
		return string(tree.AppendText(nil, n))
	}
	var content strings.Builder
	for child := n + 1; child < node.End; child = tree.Nodes[child].End {
		content.WriteString(outlineOf(tree, child))
	}
	if !node.IsElement() {
		return content.String()
	}
	namespace := map[html.Kind]string{html.Element: "xhtml", html.SVGElement: "svg", html.MathElement: "MathML"}
	opening := namespace[node.Kind] + " " + tree.Name(n)
	for _, a := range tree.Attributes(n) {
		if !strings.HasPrefix(a.Name, "xmlns") {
			opening += " " + a.Name + "=" + a.Value
		}
	}
	return "{" + opening + "|" + content.String() + "}"
}

const outlineInJS = `(function outline(node) {
	if (node instanceof Text) return node.data
	const parent = node instanceof HTMLTemplateElement ? node.content : node
	const content = [...parent.childNodes].map(outline).join("")
	if (!(node instanceof Element)) return content
	const namespace = node.namespaceURI.split("/").slice(1).at(-1) ?? ""
	const attrs = [...node.attributes].filter((a) => !a.name.startsWith("xmlns"))
		.map((a) => " " + a.name + "=" + a.value)
	return "{" + namespace + " " + (namespace ? node.localName : node.nodeName) + attrs.join("") + "|" + content + "}"
})`

func soupIsChromiums(t *testing.T, soup func([]byte) string, options html.Options, mediaType string) {
	var pairs [][2]any
	var tree html.Tree
	for seed := range uint64(4000) {
		page := soup(fixture.Bytes(seed, 3+int(seed%45)))
		fixture.Must(0, tree.ParseWith([]byte(page), options))
		pairs = append(pairs, [2]any{page, outlineOf(&tree, html.Root)})
	}
	const function = `(page) => %s(new DOMParser().parseFromString(page, %q))`
	sameInChromium(t, pairs, fmt.Sprintf(function, outlineInJS, mediaType))
}

func TestPatchesAreChromiums(t *testing.T) {
	t.Parallel()
	soupIsChromiums(t, fixture.PatchedSoup, html.Options{}, "text/html")
}

func TestXHTMLIsChromiums(t *testing.T) {
	t.Parallel()
	soupIsChromiums(t, fixture.XMLSoup, html.Options{XHTML: true}, "application/xhtml+xml")
}

// Every byte, and every pair that starts above ASCII, must give the same characters. Errors are not counted,
// since the library sometimes marks one twice.
func TestDecodersAreChromiums(t *testing.T) {
	t.Parallel()
	var pairs [][2]any
	add := func(label string, page []byte) {
		text := strings.ReplaceAll(string(decode.Page(page, label).Bytes), "\uFFFD", "")
		pairs = append(pairs, [2]any{[]any{label, page}, strings.Map(withoutUnassigned, text)})
	}
	var high []byte
	for c := 0x80; c <= 0xFF; c++ {
		high = append(high, byte(c))
	}
	for _, label := range strings.Fields(`ibm866 latin2 latin3 latin4 cyrillic arabic greek hebrew logical latin6
		iso-8859-13 iso-8859-14 iso-8859-15 iso-8859-16 koi8-r koi8-u macintosh x-mac-cyrillic windows-874
		cp1250 cp1251 cp1252 cp1253 cp1254 cp1255 cp1256 cp1257 cp1258 x-user-defined`) {
		add(label, high)
	}
	for _, label := range strings.Fields("gbk gb18030 big5 shift_jis euc-jp euc-kr utf-8") {
		for _, lead := range high {
			if label == "big5" && lead == 0x88 {
				continue // Chromium garbles the four codes that stand for two characters
			}
			page := []byte(".")
			for trail := ' '; trail <= 0xFF; trail++ {
				page = append(page, lead, byte(trail), '<', '<')
			}
			add(label, page)
		}
	}
	sameInChromium(t, pairs, `([label, page]) => new TextDecoder(label)
		.decode(Uint8Array.from(atob(page), (c) => c.charCodeAt(0))).replace(/[\uFFFD\uE766-\uE864]/g, "")`)
}

// withoutUnassigned drops the private-use characters of gb18030's unassigned codes, which we take for errors.
func withoutUnassigned(r rune) rune {
	if 0xE766 <= r && r <= 0xE864 {
		return -1
	}
	return r
}
