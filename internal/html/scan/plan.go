package scan

import (
	"math"
	"math/bits"
)

// The vector filter looks at a window of four bytes from each word. The words
// are dealt into eight buckets, a bit each. Each half of each byte of a window
// is looked up in a table of the buckets that allow it there, and an offset is
// a candidate if some bucket allows them all. This is the Teddy algorithm.
//
// A bucket also allows every mixture of its words, so the choice of windows and
// buckets decides how many candidates are false. It never changes the result.

const (
	window  = 4
	buckets = 8
	// A short word leaves its bucket only three bytes to test, so in a crowd such words share these few.
	shortBuckets = 2
)

// tables give the buckets that allow a byte, for each byte of the window.
type tables struct {
	halves [2][window][16]byte // by its low half, and by its high half
	whole  [window][128]byte   // by all but its top bit, which AVX-512 can look up at once
	coarse bool                // the low halves are filter enough
}

// A bucket has, for each byte of the window, a bit for each low and high half that it allows.
type bucket [window]struct{ low, high uint16 }

// A plan is a choice of windows and buckets.
type plan struct {
	coarse  bool    // high halves are not looked at, which takes a third of the work
	places  []place // by word
	buckets [buckets]bucket
	rates   [buckets]float32 // the candidates that each is expected to give for a byte of text
}

// A place says where a word's window starts, and which bucket has it.
type place struct{ window, bucket int }

func planFilter(words []string) plan {
	// At this rate false candidates cost about as much as a look at the high halves.
	const tolerable = 1.0 / 500
	if len(words) > 3*buckets { // which spares trying
		return deal(words, false)
	}
	p := deal(words, true)
	var rate float32
	for _, r := range p.rates {
		rate += r
	}
	if rate > tolerable {
		return deal(words, false)
	}
	return p
}

// isShort reports whether a word leaves the last byte of its window open.
func isShort(word string) bool { return len(word) < window }

// deal puts each word in turn where it adds the fewest candidates.
func deal(words []string, coarse bool) plan {
	p := plan{coarse: coarse, places: make([]place, len(words))}
	// Short words spoil a bucket most, so they choose first, and others can avoid them.
	for _, short := range []bool{true, false} {
		for i, word := range words {
			if isShort(word) == short {
				p.places[i] = p.add(word, len(words) > 2*buckets)
			}
		}
	}
	return p
}

// add puts a word's best window in the best bucket.
func (p *plan) add(word string, crowded bool) (best place) {
	choices := p.buckets[:]
	if crowded && isShort(word) {
		choices = choices[:shortBuckets]
	}
	least := float32(math.MaxFloat32)
	for i, b := range choices {
		for from := range max(len(word)-window, 0) + 1 {
			mixed := b.with(word[from:], p.coarse)
			added := mixed.rate() - p.rates[i]
			if added < least {
				added += mixed.familiarRate()
			}
			if added < least {
				best = place{from, i}
				least = added
			}
		}
		if p.rates[i] == 0 {
			break // the rest are empty too
		}
	}
	p.buckets[best.bucket] = p.buckets[best.bucket].with(word[best.window:], p.coarse)
	p.rates[best.bucket] += least
	return best
}

// with returns the bucket, allowing also the window at the start of text.
func (b bucket) with(text string, coarse bool) bucket {
	const anyHalf = math.MaxUint16
	for i := range b {
		if i == len(text) {
			b[i].low, b[i].high = anyHalf, anyHalf
			break
		}
		c := text[i]
		b[i].low |= 1 << (c & 15)
		b[i].high |= 1 << (c >> 4)
		if 'a' <= c && c <= 'z' {
			b[i].high |= 1 << (c &^ caseBit >> 4)
		}
		if coarse {
			b[i].high = anyHalf
		}
	}
	return b
}

// rate estimates how often the bucket allows a window, as if a page's bytes were independent.
func (b bucket) rate() float32 {
	rate := float32(1)
	for _, allowed := range b {
		var sum float32
		for high := allowed.high & printableHalves; high != 0; high &= high - 1 {
			for low := allowed.low; low != 0; low &= low - 1 {
				sum += share(byte(bits.TrailingZeros16(high)<<4 | bits.TrailingZeros16(low)))
			}
		}
		rate *= max(sum, share(0))
	}
	return rate
}

// familiar holds words that pages have far more often than their letters suggest. What is sought
// is often one of them with a letter or two more, and those are then what its window must take in.
const familiar = `href="html class="link content-type body base item property scope template improve ` +
	`header border event entry card feed news review recipe -product -promo about include`

// familiarRate estimates how often the bucket allows a part of a familiar word.
func (b bucket) familiarRate() (rate float32) {
	const eachRate = 1.0 / 5000
	for at := 0; at+window <= len(familiar); at++ {
		if b.allows(familiar[at : at+window]) {
			rate += eachRate
		}
	}
	return rate
}

func (b bucket) allows(text string) bool {
	for i, allowed := range b {
		if allowed.low>>(text[i]&15)&(allowed.high>>(text[i]>>4))&1 == 0 {
			return false
		}
	}
	return true
}

func (p *plan) tables(words []string) tables {
	t := tables{coarse: p.coarse}
	for i, b := range p.buckets {
		for at, allowed := range b {
			for half := range 16 {
				t.halves[0][at][half] |= byte(allowed.low>>half&1) << i
				t.halves[1][at][half] |= byte(allowed.high>>half&1) << i
			}
		}
	}
	for i, place := range p.places {
		text := words[i][place.window:]
		for at := range window {
			for c := range byte(128) {
				if at >= len(text) || Lower(c) == text[at] {
					t.whole[at][c] |= 1 << place.bucket
				}
			}
		}
	}
	return t
}

// printableHalves are the high halves of the bytes from a space to DEL.
const printableHalves = 0b1111_1100

// share returns roughly what part of a web page is this ASCII byte.
func share(c byte) float32 { return (float32(perThousand[c&127]) + 0.5) / 1000 }

// perThousand was counted on 48 real pages, with capitals as their small letters. Rarer bytes are left out.
var perThousand = [128]uint8{
	' ': 83, '"': 29, '&': 4, '(': 6, ')': 6, ',': 12, '-': 33, '.': 23, '/': 14, ':': 12, ';': 7,
	'<': 8, '=': 13, '>': 9, '_': 5, '{': 4, '}': 4, '\'': 2,
	'0': 15, '1': 13, '2': 12, '3': 8, '4': 8, '5': 7, '6': 7, '7': 6, '8': 6, '9': 6,
	'a': 46, 'b': 11, 'c': 30, 'd': 25, 'e': 66, 'f': 11, 'g': 14, 'h': 15, 'i': 42, 'j': 2, 'k': 7, 'l': 32, 'm': 21,
	'n': 39, 'o': 41, 'p': 26, 'q': 3, 'r': 38, 's': 39, 't': 56, 'u': 16, 'v': 8, 'w': 11, 'x': 6, 'y': 9, 'z': 2,
}
