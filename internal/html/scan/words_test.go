package scan

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph/internal/fixture"
)

var (
	fewWords  = []string{"<base", "<html", "<body", "itemscope", "itemprop"}
	manyWords = append(strings.Fields(`+json ;json <meta <link <h1 adr geo "h- 'h- =h- typeof vocab about property
		resource prefix vcard hentry hfeed hreview hreview-aggregate vevent hproduct hrecipe hresume hnews
		hlisting hmedia <template <title <time inlist datatype`), append(fewWords, " h-", "\th-")...)

	searches = []*Words{
		NewWords(fewWords...), NewWords(manyWords...),
		NewWords("itemprop", "prop", "item", "tempr"), NewWords("<h1", "+json"),
	}
)

type hit struct{ word, at int }

// plainHits defines [Words.Backward].
func plainHits(words []string, src []byte) (hits []hit) {
	for at := range slices.Backward(src) {
		for i, word := range words {
			if HasPrefixFold(src[at:], word) {
				hits = append(hits, hit{i, at})
			}
		}
	}
	return hits
}

func checkWords(t *testing.T, words *Words, src []byte) {
	var got []hit
	for word, at := range words.Backward(src) {
		got = append(got, hit{word, at})
	}
	want := plainHits(words.words, src)
	if !slices.Equal(got, want) {
		t.Fatalf("%q in %q: got %v, want %v", words.words, src, got, want)
	}
	from, end := len(src)/3, len(src)-len(src)/5
	var between []int
	for _, h := range want {
		if from <= h.at && h.at < end {
			between = append(between, h.at)
		}
	}
	var places []int
	for _, at := range words.BackwardBetween(src, from, end) {
		places = append(places, at)
	}
	if !slices.Equal(places, slices.Compact(between)) {
		t.Fatalf("%q in %q from %d to %d: got %v, want %v", words.words, src, from, end, places, between)
	}
	if words.In(src) != (len(want) > 0) {
		t.Fatalf("%q in %q: In disagrees with %v", words.words, src, want)
	}
}

func TestEveryWordAtEveryOffset(t *testing.T) {
	for _, words := range searches {
		for i, word := range words.words {
			for at := range 2*block + stretch {
				for _, after := range []string{"", "é", strings.Repeat("\xff", block+at%7)} {
					src := []byte(strings.Repeat(".", at) + strings.ToUpper(word) + after)
					found := false
					for got, start := range words.Backward(src) {
						found = found || got == i && start == at
					}
					if !found {
						t.Fatalf("%q was not found in %q", word, src)
					}
				}
			}
		}
	}
}

// Words from three letters overlap, repeat and contain each other.
func TestRandomWords(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	text := func(letters string, length int) []byte {
		text := make([]byte, length)
		for i := range text {
			text[i] = letters[random.IntN(len(letters))]
		}
		return text
	}
	for round := range 300 {
		words := make([]string, 1+random.IntN(MostWords)>>(round%4))
		for i := range words {
			words[i] = string(text("aq<", 3+round%3+random.IntN(5)))
		}
		checkWords(t, NewWords(words...), text("aAqQ<<\x1c", random.IntN(600)))
	}
}

func TestCommonSearchIsCoarse(t *testing.T) {
	if !NewWords(slices.Concat(fewWords, []string{"+json", ";json", "<meta", "<link"})...).coarse {
		t.Error("the search for the common syntaxes takes the slower filter")
	}
}

func TestWordsThatCannotBeFound(t *testing.T) {
	for _, word := range []string{"ab", "Abc", "abé"} {
		t.Run(word, func(t *testing.T) {
			defer func() {
				if recover() == nil {
					t.Error("NewWords took it")
				}
			}()
			NewWords(word)
		})
	}
}

func BenchmarkWords(b *testing.B) {
	var pages [][]byte
	for _, page := range fixture.Pages(b) {
		pages = append(pages, page.HTML)
	}
	for name, list := range map[string][]string{"few": fewWords, "many": manyWords} {
		b.Run(name+"/new", func(b *testing.B) {
			for b.Loop() {
				NewWords(list...)
			}
		})
		b.Run(name+"/search", func(b *testing.B) {
			words := NewWords(list...)
			b.SetBytes(int64(len(bytes.Join(pages, nil))))
			for b.Loop() {
				for _, page := range pages {
					for range words.Backward(page) {
					}
				}
			}
		})
	}
}
