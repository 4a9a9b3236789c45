package html

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/itemgraph/itemgraph/internal/fixture"
)

func parseXHTML(t testing.TB, page string) *Tree {
	t.Helper()
	return parseWith(t, page, Options{XHTML: true})
}

func TestXHTML(t *testing.T) {
	const binding = `xmlns:h="http://www.w3.org/1999/xhtml"`
	const doctype = `<!DOCTYPE html PUBLIC "a>" "b" [<!ENTITY e "<b>&f;</b>">` +
		`<!ENTITY f 'x	y'><!ENTITY g SYSTEM "g">]>`
	for _, c := range []struct {
		body, want string
		wellFormed bool
	}{
		{`<script src="a"/><p/>x`, `<script src="a"></script><p></p>x`, true},
		{`<p><div>a</div></p><table>b<tr/></table>`, `<p><div>a</div></p><table>b<tr></tr></table>`, true},
		{"<pre>\n<![CDATA[<&amp;\r\n]]></pre>", "<pre>\n&lt;&amp;amp;\n</pre>", true},
		{`<title>a<b/></title><?a > b?>`, `<title>a<b></b></title>`, true},
		{"<p title='a\r\nb&#10;&f;'/>", "<p title=\"a b\nx y\"></p>", true},
		{"&e;&g;&eacute;&#150;", "<b>x\ty</b>&amp;g;é\u0096", true},
		{`<h:p ` + binding + `/><h:p/>`, `<p ` + binding + `></p><h:p></h:p>`, true},

		{`<script/><br><span/><b/>x<![CDATA[<]]>`, `<script></script><br><span></span><b></b>x&lt;`, false},
		{`<script>a&copy=1</script><i/>x`, `<script>a&copy=1</script><i></i>x`, false},
		{`<script>a<b</script><textarea/>x`, `<script>a<b</script><textarea></textarea>x`, false},
		{`<b><i>a</b></i>`, `<b><i>a</i></b>`, false},
	} {
		tree := parseXHTML(t, doctype+"<html><body>"+c.body+"</body></html>")
		// HTML's rules end a doctype at its first ">".
		got := tree.InnerHTML(tree.First(Body), 1<<20)
		if tree.xml != c.wellFormed || !strings.HasSuffix(got, c.want) || c.wellFormed && got != c.want {
			t.Errorf("%s gives %q, want %q (well-formed: %v)", c.body, got, c.want, tree.xml)
		}
	}
}

func TestXMLLangOutranksLang(t *testing.T) {
	tree := parseXHTML(t, `<html lang="de" xml:lang="fr"/>`)
	if got := tree.Attr(tree.First(HTML), AttrLang); got != "fr" {
		t.Errorf("got %q", got)
	}
}

func TestScriptTextInXML(t *testing.T) {
	const page = `<script>a&amp;b<!--c--><![CDATA[&lt;d]]>e</script>`
	text, origins := parseXHTML(t, page).ScriptText(1)
	if string(text) != "a&b&lt;de" {
		t.Fatalf("got %q", text)
	}
	for _, letter := range "abde" {
		at := int32(strings.IndexRune(string(text), letter))
		if source := origins.Range(at, at+1); rune(page[source.From]) != letter {
			t.Errorf("%c is placed at %v", letter, source)
		}
	}
}

func TestEntitiesThatMultiplyStayText(t *testing.T) {
	declarations := `<!ENTITY loop "&loop;"><!ENTITY e0 "">`
	for i := range 30 {
		declarations += fmt.Sprintf(`<!ENTITY e%d "&e%d;&e%[2]d;">`, i+1, i)
	}
	for _, root := range []string{"<p>&e30;</p>", `<p a="&e30;"/>`, "<p>&loop;</p>", `<p a="&loop;"/>`} {
		tree := parseXHTML(t, "<!DOCTYPE p ["+declarations+"]>"+root)
		if tree.xml || tree.First(P) == Root {
			t.Errorf("%s was expanded or lost", root)
		}
	}
}

// FuzzXHTML checks that XML leaves a sound tree.
func FuzzXHTML(f *testing.F) {
	for seed := range uint64(100) {
		page := fixture.XMLSoup(fixture.Bytes(seed, 60))
		f.Add([]byte(page), fixture.Bytes(seed, 60))
		f.Add([]byte(page[:int(seed)*len(page)/100]+fixture.Soup(fixture.Bytes(seed, 30))), []byte{})
	}
	f.Fuzz(func(t *testing.T, page, choices []byte) {
		if soup := fixture.XMLSoup(choices[:min(len(choices), 900)]); !parseXHTML(t, soup).xml {
			t.Fatalf("%q was not read as XML", soup)
		}
		if !utf8.Valid(page) || len(page) > 1000 {
			return
		}
		tree := parseXHTML(t, string(page))
		dump(tree)
		for id, node := range tree.Elements(Root) {
			if node.Is(Script) {
				text, origins := tree.ScriptText(id)
				if end := origins.Range(0, int32(len(text))).To; int(end) > len(page) {
					t.Fatalf("a script of %q ends at %d", page, end)
				}
			}
		}
	})
}
