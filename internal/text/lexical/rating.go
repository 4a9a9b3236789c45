package lexical

import "strings"

// ReadRating reads a rating, such as "4,5", "4.5 stars" or "Rated 4.5 out of 5".
// It also returns the top of the scale, where that is written.
func ReadRating(text string) (rating Reading, best string) {
	if plain := readPlain(text, Fractional); plain.OK() {
		return plain, ""
	}
	before, numeral, after := cutNumeral(fold(text))
	between, scale, rest := cutNumeral(after)
	if hasDigit(rest) || hasDigit(between) || scale != "" && !introducesScale(between) {
		return ambiguous, ""
	}
	if changesValue(after) || before != "-" && isJoined(before) {
		return Reading{}, ""
	}
	rating = signed(readNumeral(numeral, Fractional), before == "-")
	if !rating.OK() {
		return rating, ""
	}
	return rating, readNumeral(scale, Fractional).Text
}

// introducesScale reports whether the text between two numbers says that the first is out of the second.
func introducesScale(between string) bool {
	between = strings.TrimSpace(between)
	lastWord := between[strings.LastIndexByte(between, ' ')+1:]
	return isAmong(lastWord, "/ of von sur de su van av af z из")
}

// ReadScore reads a rating or a percentage. The top of its scale is 0 unless the text gives it, as "9/10" and "90%" do.
func ReadScore(text string) (score, best float64, ok bool) {
	if number, isPercentage := strings.CutSuffix(strings.TrimSpace(text), "%"); isPercentage {
		score, err := ReadNumber(number, Fractional).Float()
		return score, 100, err == nil
	}
	rating, scale := ReadRating(text)
	score, err := rating.Float()
	best, _ = ReadNumber(scale, Fractional).Float()
	return score, best, err == nil
}
