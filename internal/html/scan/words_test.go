package scan

import (
	"bytes"
	"cmp"
	"iter"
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

// plainHits defines a search.
func plainHits(words []string, src []byte) (hits []hit) {
	for at, c := range src {
		for i, word := range words {
			if Lower(c) == word[0] && HasPrefixFold(src[at:], word) {
				hits = append(hits, hit{int32(at), uint8(i)})
			}
		}
	}
	return hits
}

// collect orders the words that start at one place, which may come in any order.
func collect(t *testing.T, found iter.Seq2[int, int], isBackward bool) (hits []hit) {
	for word, at := range found {
		hits = append(hits, hit{int32(at), uint8(word)})
	}
	if isBackward {
		slices.Reverse(hits)
	}
	if !slices.IsSortedFunc(hits, func(a, b hit) int { return cmp.Compare(a.at, b.at) }) {
		t.Fatalf("out of order: %v", hits)
	}
	slices.SortFunc(hits, func(a, b hit) int { return cmp.Or(cmp.Compare(a.at, b.at), cmp.Compare(a.word, b.word)) })
	return hits
}

// crowds has each search's words after some others.
var crowds = map[*Words]*Words{}

func checkWords(t *testing.T, words *Words, src []byte) {
	for _, run := range variants {
		run(func() { checkSearches(t, words, src) })
	}
}

// checkSearches goes by no census, by one for the words, by one for more, and by one that lacks them.
func checkSearches(t *testing.T, words *Words, src []byte) {
	want := plainHits(words.list, src)
	from, to := len(src)/3, len(src)-len(src)/5
	between := slices.DeleteFunc(slices.Clone(want), func(h hit) bool { return int(h.at) < from || int(h.at) >= to })
	if crowds[words] == nil {
		others := []string{"href", "long"}[:min(2, MostWords-len(words.list))]
		crowds[words] = NewWords(slices.Concat(others, words.list)...)
	}
	for i, taken := range []*Words{nil, words, crowds[words], noWords} {
		var census Census
		if taken != nil {
			census.Reset(taken)
			census.Of(src)
		}
		same := func(got, want []hit) {
			if !slices.Equal(got, want) {
				t.Fatalf("%q in %q, census %d: got %v, want %v", words.list, src, i, got, want)
			}
		}
		same(collect(t, census.Forward(words, src, from, to), false), between)
		same(collect(t, census.Forward(words, src, 0, len(src)), false), want)
		same(collect(t, census.Backward(words, src), true), want)
		if taken != noWords && len(between) > 0 && !census.MayHave(src, from, to) {
			t.Fatalf("%q in %q, census %d: MayHave denies %v", words.list, src, i, between)
		}
	}
	if words.In(src) != (len(want) > 0) {
		t.Fatalf("%q in %q: In disagrees with %v", words.list, src, want)
	}
}

func TestEveryWordAtEveryEdge(t *testing.T) {
	for _, words := range searches {
		for _, word := range words.list {
			for _, edge := range []int{len(word), block, PartSize, searchStep, stretch} {
				for at := edge - len(word); at <= edge; at++ {
					after := []string{"", "é", strings.Repeat("\xff", PartSize)}[at%3]
					checkWords(t, words, []byte(strings.Repeat(".", at)+strings.ToUpper(word)+after))
				}
			}
		}
	}
}

func TestATextOfNothingButWords(t *testing.T) {
	src := bytes.Repeat([]byte("adr"), 4*stretch)
	checkWords(t, searches[1], src)
	var census Census
	census.Reset(searches[1])
	census.Of(src)
	if listed := len(census.hits); listed > stretch+len(src)/16 {
		t.Errorf("the census lists %d words", listed)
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
		slices.Sort(words)
		checkWords(t, NewWords(slices.Compact(words)...), text("aAqQ<<\x1c", random.IntN(600)))
	}
}

func TestCommonSearchIsCoarse(t *testing.T) {
	if !planFilter(slices.Concat(fewWords, []string{"+json", ";json", "<meta", "<link"})).coarse {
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
				newFilter(list)
			}
		})
		b.Run(name+"/search", func(b *testing.B) {
			words := NewWords(list...)
			var census Census
			b.SetBytes(int64(len(bytes.Join(pages, nil))))
			for b.Loop() {
				for _, page := range pages {
					census.Reset(words)
					census.Of(page)
					for range census.Backward(words, page) {
					}
				}
			}
		})
	}
}
