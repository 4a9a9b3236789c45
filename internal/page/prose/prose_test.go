package prose

import (
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/limit"
)

func TestStep(t *testing.T) {
	var tree html.Tree
	const page = "<p> a&nbsp; <b>b</b>\nc <style>x</style></p><div><p>d<br>e</div>f"
	if err := tree.Parse([]byte(page), limit.Set{}); err != nil {
		t.Fatal(err)
	}
	var text []byte
	for id := html.Root; id < tree.Nodes[html.Root].End; {
		text, id = Step(text, &tree, id, html.Root)
	}
	if got := Trim(string(text)); got != "a b c\nd\ne\nf" {
		t.Errorf("got %q", got)
	}
}

// plain gives a string's text, whether or not it is HTML.
func plain(s string) string {
	if IsMarkup(s) {
		return Trim(string(AppendWithoutMarkup(nil, s)))
	}
	return Trim(string(AppendDecoded(nil, s)))
}

var undamaged = []string{
	"List<String>", "List<Table>", "a<b", "a<b and c>d", "Cable <USB-C> 2m, load <5kg", "1 < 2 <a@b.example>",
	"Use a <div> or a <p> here", "<https://example.org/?a=b>", "<!-- never closed",
	"A&notB", "&notes;", "?a=1&copy=2", "AT&T; R&D", "a\nb\n\nc",
}

func TestTextThatIsNotMarkupStays(t *testing.T) {
	for _, s := range undamaged {
		if got := plain(s); got != s {
			t.Errorf("%q became %q", s, got)
		}
	}
}

func TestMarkupGoes(t *testing.T) {
	for s, want := range map[string]string{
		" a \r\n\r\n\r\n b\t c ":                   "a\n\nb c",
		"&lt;&#233;&#x26;&nbsp; x&#13;&#10;y":      "<é& x\ny",
		"<P>a</P>\n\n<p>b<BR/>c":                   "a\nb\nc",
		"<p>a<p>b":                                 "a\nb",
		"one\ntwo <b>three</b>":                    "one\ntwo three",
		`<a title="a > b" href=/>x</a><!-- y -->z`: "xz",
		"<img src=a.png>x":                         "x",
		"<style>p > b {}</style>a":                 "a",
		"<x-note>a</x-note>":                       "a",
		"<p>List<String> A&notB</p>":               "List<String> A&notB",
	} {
		if got := plain(s); got != want {
			t.Errorf("%q became %q, want %q", s, got, want)
		}
	}
}

// FuzzMarkup checks that removing tags from a string leaves valid, laid-out text.
func FuzzMarkup(f *testing.F) {
	for _, s := range append(undamaged, "<p class='a'>b&amp;c<script>d</script><!--e--></p>") {
		f.Add(s)
	}
	f.Fuzz(func(t *testing.T, s string) {
		if !utf8.ValidString(s) {
			t.Skip()
		}
		got := plain(s)
		if !utf8.ValidString(got) {
			t.Errorf("%q became the invalid %q", s, got)
		}
		if again := Trim(string(AppendLines(nil, got))); again != got {
			t.Errorf("%q became %q, which is not laid out as %q is", s, got, again)
		}
		if IsCollapsed(s) && !strings.ContainsAny(s, "<&") && got != s {
			t.Errorf("%q became %q", s, got)
		}
	})
}

func checkCollapse(t *testing.T, text string) {
	want := regexp.MustCompile("([ \t-\r]|\u00A0)+").ReplaceAllString("a "+text, " ")
	if got := Collapse([]byte("a "+text), len("a ")); string(got) != want {
		t.Fatalf("%q gives %q, want %q", text, got, want)
	}
	needsCleaning := !IsCollapsed(text) || strings.ContainsAny(text, "<&")
	if needsCleaning && IsClean(text) {
		t.Fatalf("%q is taken for clean", text)
	}
}

func TestCollapseAtEveryOffset(t *testing.T) {
	gaps := []string{"", " ", "  ", " !", "\n", " \u00A0", "\x01", "©", "&", "<"}
	for length := range 20 {
		for _, first := range gaps {
			for _, second := range gaps {
				word := strings.Repeat("x", length)
				checkCollapse(t, first+word+second+word[:length/2]+first)
			}
		}
	}
}

func FuzzCollapse(f *testing.F) {
	f.Add("a  long\u00A0text\n that goes on ")
	f.Fuzz(func(t *testing.T, text string) { checkCollapse(t, strings.ToValidUTF8(text, "")) })
}
