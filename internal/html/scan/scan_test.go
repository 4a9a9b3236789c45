package scan

import (
	"bytes"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"
)

var testWords = NewWords("itemscope", "itemprop", "+json", "<base")

var lineBreak = regexp.MustCompile("\r\n|\r|\n")

// check holds the version that this machine uses to the portable one, and both to plain definitions.
func check(t *testing.T, src []byte) {
	for from := 1; from < min(len(src), 4); from++ {
		end, item := TagEnd(src, from)
		if wantEnd, wantItem := tagEndPortable(src, from); end != wantEnd || item != wantItem {
			t.Fatalf("TagEnd(%q, %d) = %d, %v; the portable version gives %d, %v", src, from, end, item, wantEnd, wantItem)
		}
	}
	lower := bytes.Clone(src)
	for i, c := range lower {
		lower[i] = Lower(c)
	}
	wantWord, wantAt := -1, -1
	for i, word := range testWords.words {
		if at := bytes.LastIndex(lower, []byte(word)); at >= 0 && at+windowStart(word) > wantAt {
			wantWord, wantAt = i, at+windowStart(word)
		}
	}
	portableWord, portableAt := testWords.lastPortable(src, len(src)-shortest+1)
	if word, at := testWords.Last(src); word != wantWord || at != wantAt || portableWord != word || portableAt != at {
		t.Fatalf("Last(%q) = %d, %d, and portably %d, %d, want %d, %d", src, word, at, portableWord, portableAt, wantWord, wantAt)
	}
	for _, to := range []int{len(src), len(src) / 2, len(src) / 5} {
		lines, column := Advance(src, to/8, to, 7)
		if wantLines, wantColumn := advancePortable(src, to/8, to, 7); lines != wantLines || column != wantColumn {
			t.Fatalf("Advance(%q, %d, %d) = %d, %d; the portable version gives %d, %d", src, to/8, to, lines, column, wantLines, wantColumn)
		}
	}
	all := lineBreak.Split(string(src), -1)
	if lines, column := Advance(src, 0, len(src), 1); utf8.Valid(src) && (lines != len(all)-1 || column != 1+utf8.RuneCountInString(all[lines])) {
		t.Fatalf("Advance(%q) = %d, %d", src, lines, column)
	}
}

func TestRandomInput(t *testing.T) {
	pieces := []string{` a="b"`, ` ItemProp="x>y"`, " itemScope", "+JSON", `"`, "'", "=", ">", "/", " ", "\r", "\n", "\r\n", "é", "日", "\x00", "<Base",
		` href="` + strings.Repeat("long ", 20) + `"`, strings.Repeat("x", 61), ` b="c"`, ` b="c"`}
	random := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		src := []byte("<")
		for range random.IntN(24) {
			src = append(src, pieces[random.IntN(len(pieces))]...)
		}
		check(t, src)
	}
}

func TestTagEnd(t *testing.T) {
	for _, c := range []struct {
		tag           string
		regular, item bool
	}{
		{`<a href="x>y" hidden>`, true, false},
		{`<a title="itemprop">`, true, false},
		{`<a class="` + strings.Repeat("x", 200) + `" ITEMSCOPE/>`, true, true},
		{`<a href='x'>`, false, false},
		{`<a href=x>`, false, false},
		{`<a ="x>">`, false, false},
	} {
		want := 0
		if c.regular {
			want = len(c.tag)
		}
		if end, item := TagEnd([]byte(c.tag+strings.Repeat(" ", 70)), 2); end != want || item != c.item {
			t.Errorf("TagEnd(%s) = %d, %v, want %d, %v", c.tag, end, item, want, c.item)
		}
	}
}

func FuzzPrimitives(f *testing.F) {
	f.Add([]byte(`<a href="x" itemscope>` + strings.Repeat("é\r\n", 40)))
	f.Fuzz(check)
}
