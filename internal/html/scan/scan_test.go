package scan

import (
	"bytes"
	"math/rand/v2"
	"strings"
	"testing"
)

// variants each run a check with one version of the census.
var variants = []func(check func()){func(check func()) { check() }}

// check holds the versions that this machine uses, and the portable ones, to plain definitions.
func check(t *testing.T, src []byte) {
	checkTagEnd(t, src, '"')
	checkTagEnd(t, bytes.ReplaceAll(src, []byte(`"`), []byte("'")), '\'')
	checkTagEnd(t, src, '\'')
	checkStarts(t, src)
	checkNextCloser(t, src)
	checkAdvance(t, src)
	checkCensus(t, src)
	for _, words := range searches {
		checkWords(t, words, src)
		checkWords(t, words, append(make([]byte, stretch-len(src)%stretch/2), src...))
	}
}

func TestRandomInput(t *testing.T) {
	pieces := []string{
		` a="b"`, ` b="c"`, ` b="c"`, ` ItemProp="x>y"`, " itemScope", `"`, "'", "=", ">", "<", "?", "/", " ",
		"\r", "\n", "\r\n", "é", "日", "\x00", "+JSON", "<Base", "aDr", "geo", "h-", "<H1", "ab", "out", "</", "<!",
		` href="` + strings.Repeat("long ", 20) + `"`, strings.Repeat("x", 61), ` c="sixteen letters="`,
	}
	rounds := 10_000
	if testing.Short() {
		rounds = 2000
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range rounds {
		src := []byte("<")
		for range random.IntN(32) {
			src = append(src, pieces[random.IntN(len(pieces))]...)
		}
		check(t, src)
	}
}

func FuzzPrimitives(f *testing.F) {
	f.Add([]byte(`<a href="x" itemscope>` + strings.Repeat("é\r\n", 40)))
	f.Fuzz(check)
}
