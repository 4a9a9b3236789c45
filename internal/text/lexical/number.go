package lexical

import "strings"

// ReadNumber reads a number with nothing around it, such as "1 299,00", "1,23,456" or "٤٢".
func ReadNumber(text string, notation Notation) Reading {
	if plain := readPlain(text, notation); plain.OK() {
		return plain
	}
	before, numeral, after := cutNumeral(fold(text))
	if hasDigit(after) {
		return ambiguous
	}
	if after != "" || before != "" && before != "-" && before != "+" {
		return Reading{}
	}
	return signed(readNumeral(numeral, notation), before == "-")
}

// readPlain is the quick way for a number that has its standard spelling.
func readPlain(text string, notation Notation) Reading {
	datatype := Number(text)
	mayBeGrouped := datatype == Decimal && len(text) > len(".000") && text[len(text)-len(".000")] == '.'
	if isDecimal, _ := notation.settle('.'); datatype == "" || mayBeGrouped && !isDecimal {
		return Reading{}
	}
	return Reading{Text: text, Datatype: datatype}
}

func signed(r Reading, negative bool) Reading {
	if negative && r.OK() {
		r.Text = "-" + r.Text
	}
	return r
}

// cutNumeral cuts folded text around its first numeral: digits, with the marks between them.
func cutNumeral(text string) (before, numeral, after string) {
	start := strings.IndexAny(text, "0123456789")
	if start < 0 {
		return text, "", ""
	}
	end := start
	for {
		end += span(text[end:], isDigit)
		if !continuesNumeral(text[end:]) {
			break
		}
		end++
	}
	// The point of ".99" is the numeral's, but not that of "Rs.99".
	if label, ok := strings.CutSuffix(text[:start], "."); ok && strings.TrimRightFunc(label, isWordRune) == label {
		start--
	}
	return text[:start], text[start:end], text[end:]
}

func continuesNumeral(rest string) bool {
	c := cursor(rest)
	if c.skipAny(".,") {
		return c.atDigit()
	}
	return c.skipAny(" '") && len(c.digits()) == 3
}

// readNumeral reads what [cutNumeral] found.
func readNumeral(numeral string, notation Notation) Reading {
	if numeral == "" {
		return Reading{}
	}
	last := strings.LastIndexAny(numeral, ".,' ")
	if last < 0 {
		return Reading{Text: numeral, Datatype: Integer}
	}
	mark := numeral[last]
	integer, fraction := numeral[:last], numeral[last+1:]
	isDecimal := (mark == '.' || mark == ',') && strings.IndexByte(integer, mark) < 0
	if isDecimal && len(fraction) == 3 && isFirstGroup(integer) {
		var settled bool
		isDecimal, settled = notation.settle(mark)
		if !settled {
			return ambiguous
		}
	}
	if !isDecimal {
		integer = numeral
	}
	digits, ok := ungroup(integer)
	switch {
	case !ok:
		return Reading{}
	case !isDecimal:
		return Reading{Text: digits, Datatype: Integer}
	case digits == "":
		digits = "0"
	}
	return Reading{Text: digits + "." + fraction, Datatype: Decimal}
}

func isFirstGroup(s string) bool {
	return 1 <= len(s) && len(s) <= 3 && s[0] != '0' && span(s, isDigit) == len(s)
}

// ungroup removes the marks from a whole number. Its groups are of three digits, or of two before the last as in India.
func ungroup(integer string) (digits string, ok bool) {
	c := cursor(integer)
	first := c.digits()
	if c == "" {
		return integer, true
	}
	mark := c[0]
	size := 0
	for c.skip(mark) {
		group := c.digits()
		switch {
		case c == "" && len(group) == 3 && isFirstGroup(first):
			return strings.ReplaceAll(integer, string(mark), ""), true
		case size == 0 && (len(group) == 3 || len(group) == 2 && mark == ','):
			size = len(group)
		case len(group) != size:
			return "", false
		}
	}
	return "", false
}
