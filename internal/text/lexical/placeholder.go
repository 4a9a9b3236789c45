package lexical

import "strings"

// IsPlaceholder reports whether text stands where a template had no value, as "N/A" and "{{ brand }}" do.
func IsPlaceholder(text string) bool {
	const longest = 300 // a longer text may be about templates
	text = strings.TrimSpace(text)
	if text == "" || len(text) > longest {
		return false
	}
	return isWordForNothing(text) || isBareVariable(text) || hasTemplateMarks(text)
}

func isWordForNothing(text string) bool {
	const longest = len("not applicable")
	if len(text) > longest {
		return false
	}
	if isAlphanumeric(text[0]) && !strings.ContainsRune("nNuU", rune(text[0])) {
		return false // as most short values do, without a copy in lower case
	}
	switch strings.ToLower(text) {
	case "n/a", "n.a.", "-", "--", "---", "–", "—", "undefined", "null", "(null)", "unavailable", "not applicable":
		return true
	}
	return text == "NaN" || text == "None" // in any other letter case, these are a bread and a word
}

// isBareVariable knows "$brandName", "%%title%%" and "{name}".
func isBareVariable(text string) bool {
	if isAlphanumeric(text[0]) {
		return false
	}
	for _, marks := range [...][2]string{{"$", ""}, {"%%", "%%"}, {"%", "%"}, {"{", "}"}, {"[[", "]]"}} {
		name, opened := strings.CutPrefix(text, marks[0])
		name, closed := strings.CutSuffix(name, marks[1])
		if !opened || !closed || len(name) < len("sku") || span(name, isVariableByte) < len(name) {
			continue
		}
		// "$AAPL" is a share, and "$9.99" a price.
		return isLetter(name[0]) && (marks[1] != "" || name[0] >= 'a')
	}
	return false
}

func isVariableByte(c byte) bool { return isAlphanumeric(c) || c == '_' || c == '.' }

// templateMarks open and close a variable in the common template languages. A URL has them percent-encoded.
var templateMarks = [][2]string{
	{"{{", "}}"}, {"{%", "%}"}, {"${", "}"}, {"<%", "%>"}, {"<?", "?>"}, {"%7B%7B", "%7D%7D"}, {"[object ", "]"},
}

func hasTemplateMarks(text string) bool {
	has := func(mark byte) bool { return strings.IndexByte(text, mark) >= 0 } // far quicker than ContainsAny
	if !has('{') && !has('<') && !has('%') && !has('[') {
		return false
	}
	for _, marks := range templateMarks {
		if _, rest, opened := strings.Cut(text, marks[0]); opened && strings.Contains(rest, marks[1]) {
			return true
		}
	}
	return false
}

// IsPlaceholderDate reports whether a standard date is what a Unix time of 0 becomes in any time zone, or the date
// that Go, .NET or PHP write for none.
func IsPlaceholderDate(date string) bool {
	isEveningBefore := strings.HasPrefix(date, "1969-12-31T") && strings.Contains(date, ":00:00")
	isZero := strings.HasPrefix(date, "0001-01-01") || strings.HasPrefix(date, "-0001-11-30")
	return isEveningBefore || isZero || strings.HasPrefix(date, "1970-01-01")
}

// IsPlaceholderPoint reports whether coordinates are 0, 0 or off the globe.
func IsPlaceholderPoint(latitude, longitude float64) bool {
	isOnGlobe := -90 <= latitude && latitude <= 90 && -180 <= longitude && longitude <= 180
	isUnset := latitude == 0 && longitude == 0
	return isUnset || !isOnGlobe
}
