package jsonld

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph/item"
)

// A template writes a random block, and makes one kind of mistake in it.
type template struct {
	*rand.Rand
	slips   *rand.Rand // apart, so that mistakes do not change the content
	mistake string
	once    bool // make it at most once
	made    bool
	pretty  bool
	keys    int
	out     strings.Builder
}

// mistakes says of each whether it may cost a member.
var mistakes = []struct {
	name        string
	once, lossy bool
}{
	{name: "none"}, {name: "missing comma"}, {name: "trailing comma"}, {name: "unquoted key"}, {name: "hex escape"},
	{name: "raw line end"}, {name: "comment"}, {name: "Python literal"}, {name: "entities"},
	{name: "single quotes", lossy: true}, {name: "unescaped quote", lossy: true},
	{"missing bracket", true, true}, {"stray bracket", true, true}, {"missing quote", true, true},
	{"missing colon", true, true}, {"cut", true, true},
}

var phrases = []string{
	"Lamp", "a red mug", `12"`, `"Dune"`, `the "best" one`, `"a", "b"`, "it's", "so, then", "note: this", "café",
	"https://h.example/a?b=c", `<a href="/x">y</a>`, "[1]", "{x}", "two\nlines", "A & B", "4.5", "(new)", "// not",
}

func (t *template) errs(mistake string) bool {
	errs := t.mistake == mistake && !(t.once && t.made) && t.slips.IntN(3) == 0
	t.made = t.made || errs
	return errs
}

func (t *template) writeString(s string) {
	quoted := strconv.Quote(s)
	switch {
	case t.errs("unescaped quote"):
		quoted = strings.ReplaceAll(quoted, `\"`, `"`)
	case t.errs("single quotes"):
		quoted = "'" + strings.ReplaceAll(quoted[1:len(quoted)-1], `\"`, `"`) + "'"
	case t.errs("hex escape"):
		quoted = strings.NewReplacer(`\"`, `\x22`, "'", `\'`, "é", `\xe9`, "&", `\u{26}`).Replace(quoted)
	case t.errs("raw line end"):
		quoted = strings.ReplaceAll(quoted, `\n`, "\n")
	case t.errs("entities"):
		quoted = strings.NewReplacer(`"`, "&quot;", "&", "&amp;").Replace(quoted)
	case t.errs("missing quote"):
		quoted = quoted[:len(quoted)-1]
	}
	t.out.WriteString(quoted)
}

func (t *template) writeValue(depth int) {
	switch kind := t.IntN(10); {
	case kind < 3 && depth < 4:
		t.writeContainer("{{["[kind], depth)
	case kind == 3:
		fmt.Fprint(&t.out, t.IntN(1000))
	case kind == 4 && t.errs("Python literal"):
		t.out.WriteString("True")
	case kind == 4:
		t.out.WriteString("true")
	default:
		var words []string
		for range t.IntN(4) {
			words = append(words, phrases[t.IntN(len(phrases))])
		}
		t.writeString(strings.Join(words, " "))
	}
}

func (t *template) writeContainer(opener byte, depth int) {
	t.out.WriteByte(opener)
	for i := range 1 + t.IntN(4) {
		if i > 0 && !(t.errs("missing comma") && (t.pretty || opener == '{')) {
			t.out.WriteByte(',')
		}
		if t.errs("comment") {
			t.out.WriteString(` /* "a": 1 */ // "b"` + "\n")
		}
		t.newLine(depth + 1)
		if opener == '{' {
			t.writeKey()
		}
		t.writeValue(depth + 1)
	}
	if t.errs("trailing comma") {
		t.out.WriteByte(',')
	}
	t.newLine(depth)
	if !t.errs("missing bracket") {
		t.out.WriteByte(closerOf(opener))
	}
	if t.errs("stray bracket") {
		t.out.WriteByte("}]"[t.keys%2])
	}
}

func (t *template) writeKey() {
	t.keys++
	if t.errs("unquoted key") {
		fmt.Fprintf(&t.out, "k%d", t.keys)
	} else {
		fmt.Fprintf(&t.out, `"k%d"`, t.keys)
	}
	if !t.errs("missing colon") {
		t.out.WriteByte(':')
	}
}

func (t *template) newLine(depth int) {
	if t.pretty {
		t.out.WriteString("\n" + strings.Repeat("  ", depth))
	}
}

// scalars lists the values of a document, each with the key that it is under.
func scalars(d *document, key string, v value) (all []string) {
	switch d.kind(v) {
	case '{':
		for name, member := range d.members(v) {
			all = append(all, scalars(d, d.string(name), member)...)
		}
	case '[':
		for element := range d.elements(v) {
			all = append(all, scalars(d, key, element)...)
		}
	default:
		all = append(all, key+"="+d.string(v))
	}
	return all
}

// checkDamage holds a broken block to the one that was meant: it gives those values, or reports a loss.
func checkDamage(t *testing.T, seed uint64) {
	mistake := mistakes[seed%uint64(len(mistakes))]
	write := func(mistake string, once bool) []byte {
		w := template{Rand: rand.New(rand.NewPCG(seed, 0)), slips: rand.New(rand.NewPCG(seed, 1))}
		w.mistake = mistake
		w.once = once
		w.pretty = w.IntN(2) == 0
		w.writeContainer('{', 0)
		return []byte(w.out.String())
	}
	var meant, mended document
	if !meant.parse(write("none", false), 1<<20) {
		t.Fatalf("%s is not JSON", meant.text)
	}
	broken := write(mistake.name, mistake.once)
	if mistake.name == "cut" {
		broken = broken[:1+int(seed/97%uint64(len(broken)))]
	}
	faults := repair(&mended, broken)
	want := scalars(&meant, "", none)
	got := scalars(&mended, "", none)
	reported := slices.ContainsFunc(faults, func(f fault) bool { return f.cause == item.CauseUnreadableMember })
	mayLose := mistake.lossy && (reported || mistake.name == "cut")
	invents := slices.ContainsFunc(got, func(s string) bool { return !slices.Contains(want, s) })
	if invents || !mayLose && !slices.Equal(got, want) {
		t.Errorf("seed %d, %s:\n%s\n got %s", seed, mistake.name, broken, mended.appendJSON(nil, none))
	}
}

func TestDamageGivesTheOriginalValuesOrAReport(t *testing.T) {
	for seed := range uint64(10_000) {
		checkDamage(t, seed)
	}
}

// FuzzDamage checks that a template's mistake gives the values that were meant, or a reported loss.
func FuzzDamage(f *testing.F) {
	f.Add(uint64(1 << 40))
	f.Fuzz(checkDamage)
}

// FuzzRepair checks that any text gives JSON whose strings are in that text.
func FuzzRepair(f *testing.F) {
	for _, text := range []string{
		`{"a":"b "c" d",'e':[01,True,,"f""g"],h:19,99 "i": ,"j":"\x41\u{42}"]}}`,
		`[{"a":{"b":"c\"d", "e":[1.5e3,null]}},"x"]`, "// c\n{“a”:&quot;b&quot;<!-- -->",
	} {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		var mended, strict document
		for _, f := range repair(&mended, text) {
			if f.from < 0 || f.from > f.to || f.to > len(text) {
				t.Fatalf("%v is not in the text", f)
			}
		}
		checkTokens(t, &mended)
		if !strict.parse(mended.appendJSON(nil, none), 1<<30) && mended.depth(none) <= maxDepth {
			t.Errorf("%s is not JSON", strict.text)
		}
	})
}

// checkTokens sees that tokens lie in order in the text, and that a string is the text between its quotes.
func checkTokens(t *testing.T, d *document) {
	var last int32
	for v := none + 1; v < d.next(); v++ {
		token := d.tokens[v]
		if token.from < last || token.to < token.from || int(token.to) > len(d.text) {
			t.Fatalf("%v is out of place", token)
		}
		last = token.to
		written := d.text[token.from:token.to]
		if token.kind == '"' && !bytes.ContainsAny(written, "\\&\r\x00") && !bytes.Contains(written, d.bytes(v)) {
			t.Errorf("%q is not in %q", d.bytes(v), written)
		}
	}
}
