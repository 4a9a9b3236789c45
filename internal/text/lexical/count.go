package lexical

import "strings"

// The words and signs after a number that make it stand for another, as in "2k" and "3 million".
const multipliers = "k m b mn bn mio mil mill mille mila mln tsd hundred thousand million millions millionen " +
	"millones milhões milioni billion lakh lakhs crore тыс млн bin rb"

// ReadCount reads how many there are of something, such as "1,234 reviews" or "(12)".
func ReadCount(text string, notation Notation) Reading {
	if notation != Machine {
		notation = whole
	}
	if plain := readPlain(text, notation); plain.OK() {
		return plain
	}
	before, numeral, after := cutNumeral(fold(text))
	if hasDigit(after) {
		return ambiguous
	}
	if isJoined(before) || changesValue(after) {
		return Reading{}
	}
	if count := readNumeral(numeral, whole); count.Datatype == Integer {
		return count
	}
	return Reading{}
}

// isJoined reports whether what comes before a number makes it part of a code, as in "B2" and "PG-13".
func isJoined(before string) bool {
	return before != "" && (before[len(before)-1] == '-' || isLetter(before[len(before)-1]))
}

// changesValue reports whether what follows a number makes it a multiple, a share or a bound.
func changesValue(after string) bool {
	c := cursor(after)
	c.skipAll(" ")
	if c.skipAny("%+") {
		return true
	}
	word := c.word()
	return isAmong(word, multipliers) || strings.IndexAny(word, "千万萬億亿천만") == 0
}
