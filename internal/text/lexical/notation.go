package lexical

import "strings"

// A Notation settles a number with one mark and three digits after it, such as "1.234" or "1,234".
// Every other number shows by itself which mark is the decimal one.
type Notation uint8

// The notations.
const (
	// Machine is for text written for programs, as in JSON-LD or a content attribute.
	// "1.234" is itself, and "1,234" has two readings.
	Machine      Notation = iota
	Unsettled             // visible text in an unknown language: both have two readings
	DecimalPoint          // "1,234" is a whole number
	DecimalComma          // "1.234" is a whole number
	Fractional            // neither is a whole number: for what is always small, such as a latitude
	whole                 // both are whole numbers
)

const (
	pointLanguages = "en zh ja ko th he iw hi bn ta te mr gu kn ml pa ur ne si ms tl fil sw am my ga cy mt"
	commaLanguages = "de fr es it pt nl sv da no nb nn fi is et lv lt pl cs sk sl hr sr bs mk bg ro hu el sq " +
		"ru uk be kk ky uz az hy ka tr id vi ca gl eu af lb fo"
	// The regions that use a point although their languages mostly use a comma.
	pointRegions = "CH LI MX US PR DO GT HN NI PA PE SV"
)

// NotationOf returns the notation of visible text in a language, which is a BCP 47 tag or "".
func NotationOf(tag string) Notation {
	language, rest, _ := strings.Cut(tag, "-")
	region, _, _ := strings.Cut(rest, "-")
	switch {
	case isAmong(language, pointLanguages):
		return DecimalPoint
	case !isAmong(language, commaLanguages) || region == "419": // Latin America has both
		return Unsettled
	case isAmong(region, pointRegions):
		return DecimalPoint
	}
	return DecimalComma
}

// settle reports whether a mark with three digits after it is the decimal mark, and whether the notation says.
func (n Notation) settle(mark byte) (isDecimal, settled bool) {
	switch n {
	case Machine:
		return mark == '.', mark == '.'
	case DecimalPoint:
		return mark == '.', true
	case DecimalComma:
		return mark == ',', true
	}
	return n == Fractional, n != Unsettled
}
