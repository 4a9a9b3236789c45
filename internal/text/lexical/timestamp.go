package lexical

import (
	"strconv"
	"time"
)

// readTimestamp reads text that starts with eight digits or more: a date with no marks in it, or a Unix time.
func readTimestamp(text string) Reading {
	c := cursor(text)
	digits := c.digits()
	switch len(digits) {
	case len("20060102"):
		if c.skipAny("T ") {
			digits += c.digits()
		}
		return readCompactDate(digits, c)
	case len("200601021504"), len("20060102150405"):
		return readCompactDate(digits, c)
	case len("1136214245000"):
		return readUnixTime(digits[:10], digits[10:], c)
	case len("2006010215"):
		if readCompactDate(digits+"00", c).OK() {
			return ambiguous // a date with its hour, or a Unix time after 2029
		}
	}
	fraction := ""
	if c.skip('.') {
		fraction = c.digits()
	}
	return readUnixTime(digits, fraction, c)
}

func readCompactDate(digits string, rest cursor) Reading {
	if century := digits[:2]; century != "19" && century != "20" {
		return Reading{} // more likely a day or a month, or no date at all
	}
	date := digits[:4] + "-" + digits[4:6] + "-" + digits[6:8]
	switch clock := digits[8:]; len(clock) {
	case 0:
	case len("1504"):
		date += "T" + clock[:2] + ":" + clock[2:]
	case len("150405"):
		date += "T" + clock[:2] + ":" + clock[2:4] + ":" + clock[4:]
	default:
		date += "T" + clock
	}
	return ReadDate(date + string(rest))
}

// readUnixTime takes the years from 1973 to 2099. Other numbers are more likely something else.
func readUnixTime(secondDigits, fraction string, rest cursor) Reading {
	const earliest, latest = 100_000_000, 4_102_444_799
	seconds, err := strconv.ParseInt(secondDigits, 10, 64)
	if err != nil || seconds < earliest || seconds > latest || rest != "" {
		return Reading{}
	}
	text := time.Unix(seconds, 0).UTC().Format("2006-01-02T15:04:05")
	if span(fraction, func(c byte) bool { return c == '0' }) < len(fraction) {
		text += "." + fraction
	}
	return Reading{Text: text + "Z", Datatype: DateTime}
}
