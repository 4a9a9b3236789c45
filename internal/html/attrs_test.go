package html

import (
	"math/rand/v2"
	"strings"
	"testing"
)

// checkAttrs holds the reading of known attributes, with its shortcuts, to that of all attributes.
func checkAttrs(t *testing.T, written string) {
	tree := parse(t, "<p"+written+">"+strings.Repeat(" ", 70))
	for id := range tree.Elements(Root) {
		want := map[string]string{}
		for _, a := range tree.Attributes(id) {
			want[a.Name] = a.Value
		}
		for key := NoAttr + 1; int(key) < len(attrNames); key++ {
			value, has := want[key.String()]
			if got := tree.Attr(id, key); got != value || tree.Attrs(id).Has(key) != has {
				t.Fatalf("%q: %v is %q, want %q, present %v", written, key, got, value, has)
			}
		}
	}
}

func TestRandomAttrs(t *testing.T) {
	usual := []string{
		` id="a"`, ` ID="b>c"`, ` lang=""`, ` name`, `rel="d"`, "\ntype", "\t", "\f", "/", ` x="'"`,
		` http-equiv="e f"`,
		` href="` + strings.Repeat("long", 20) + `"`, strings.Repeat(" ", 50), ` data-long-name="g"`, ` src="é"`,
	}
	rare := []string{
		`"`, "'", "=", ">", "<", "\r", "\x00", "é", ` for="&amp;"`, " size=\"\r\"", " cite=\"\x00\"", " face=h",
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		var written strings.Builder
		for range random.IntN(1 << random.IntN(7)) {
			pieces := usual
			if random.IntN(12) == 0 {
				pieces = rare
			}
			written.WriteString(pieces[random.IntN(len(pieces))])
		}
		checkAttrs(t, written.String())
		checkAttrs(t, strings.NewReplacer(`"`, "'", "'", `"`).Replace(written.String()))
	}
	checkAttrs(t, strings.Repeat(" a", 200)+" id")
	checkAttrs(t, `="a" id="b"`)
}

func FuzzAttrs(f *testing.F) {
	f.Add(` id="a" name href="b&amp;c"/`)
	f.Fuzz(checkAttrs)
}
