package weburl

import (
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/itemgraph/itemgraph/internal/fixture"
)

var bases = []string{
	"https://site.example/dir//page.html?q=a/b#f", "http://user:pw@site.example:81", "file:///tmp/a", "urn:x:y",
}

// iriSyntax is RFC 3987's grammar, with any non-ASCII character allowed.
var iriSyntax = func() *regexp.Regexp {
	const plain = `(?:[\w.~!$&'()*+,;=-]|[^\x00-\x9F]|%[0-9a-fA-F]{2})`
	const tail = `(?:` + plain + `|[:@/?])*`
	const authority = `//(?:(?:` + plain + `|:)*@)?(?:` + plain + `*|\[[0-9a-fA-F:.]+\])(?::\d*)?`
	const rest = `(?:` + authority + `(?:[/?]` + tail + `)?|/?(?:(?:` + plain + `|[:@?])` + tail + `)?)`
	return regexp.MustCompile(`^[a-zA-Z][a-zA-Z0-9+.-]*:` + rest + `(?:#` + tail + `)?$`)
}()

func check(t *testing.T, ref string) {
	if !utf8.ValidString(ref) {
		return
	}
	for _, address := range bases {
		base, _ := NewBase(address)
		want, parses := base.parse(ref)
		got, outcome := base.AppendSimple([]byte("/x/"), ref)
		agrees := parses && string(got) == "/x/"+want && (outcome == Resolved || IsIRI(want))
		if outcome != NeedsParser && !agrees {
			t.Fatalf("%q against %s: the shortcut gives %q, the parser %q", ref, address, got, want)
		}
		for _, absolute := range []string{want, ref} {
			if iri := ToIRI(absolute); IsAbsolute(absolute) && (!iriSyntax.MatchString(iri) || !IsIRI(iri)) {
				t.Fatalf("ToIRI(%q) = %q, which is no IRI", absolute, iri)
			}
		}
		if parses {
			Fault(ref, want)
		}
	}
}

func TestRandomURLs(t *testing.T) {
	pieces := []string{
		"https://", "http://", "//", "/", "/", "a", "a.example", "B", ".", "..", "../", "%2e", "%", "%41", "?", "#",
		" ", "\t", "é", "\uFFFD", "1.2.3.4", ":443", ":8080", "{", "^", "`", `"`, "<", "javascript:",
		"xn--", "-", "1", "0x", ":", "80", "@", "[", "]", "::1", `\`, "'", "|", "data:", "mailto:", "&", "+",
	}
	for seed := range uint64(30_000) {
		var ref strings.Builder
		for _, c := range fixture.Bytes(seed, int(seed%7)) {
			ref.WriteString(pieces[int(c)%len(pieces)])
		}
		check(t, ref.String())
	}
}

// FuzzResolve checks that the shortcut equals the full URL parser.
func FuzzResolve(f *testing.F) {
	for _, seed := range []string{"https://a.example/b c?d=é#e", "../x", "//h", "data:,x", "http://[::1]:8/%zz"} {
		f.Add(seed)
	}
	f.Fuzz(check)
}

func TestToIRI(t *testing.T) {
	for written, want := range map[string]string{
		"https://Host.example/Zürich": "https://Host.example/Zürich",
		"https://a.example/100%#x#y":  "https://a.example/100%25#x%23y",
		"https://a.example/?a[]=|":    "https://a.example/?a%5B%5D=%7C",
		"http://[::1]:80/":            "http://[::1]:80/",
		"http://a:b/\uFFFD":           "http://a%3Ab/%EF%BF%BD",
	} {
		if got := ToIRI(written); got != want {
			t.Errorf("ToIRI(%q) = %q, want %q", written, got, want)
		}
	}
}

func TestShortcutTakesCommonURLs(t *testing.T) {
	base, _ := NewBase("http://127.0.0.1:8080/a/b/c")
	for _, ref := range []string{
		"../p/7?ref=list", "./x/../y", "/é t/", "?a[]=1|2", "//cdn.example:8443/.well-known", "l'été#a", "100%",
	} {
		check(t, ref)
		if _, outcome := base.AppendSimple(nil, ref); outcome == NeedsParser {
			t.Errorf("%s needs the parser", ref)
		}
	}
}
