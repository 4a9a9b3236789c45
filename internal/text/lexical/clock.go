package lexical

import "strings"

// clock reads a time of day, such as "16:17:29.5", "4:17 p.m.", "4pm" or "16h17", and returns its standard
// spelling. If there is none it returns "", and reads nothing.
func (c *cursor) clock() (clock string, hasSeconds bool) {
	rest := *c
	hourDigits := rest.digits()
	minute, second := "00", "00"
	hasMinutes := rest.skipAny(":h")
	if hasMinutes {
		minute = rest.digits()
		hasSeconds = rest.skip(':')
	}
	if hasSeconds {
		second = rest.digits()
	}
	if len(hourDigits) > 2 || len(minute) != 2 || len(second) != 2 {
		return "", false
	}
	if fraction := rest; hasSeconds && fraction.skipAny(".,") && fraction.atDigit() {
		second += "." + fraction.digits()
		rest = fraction
	}
	hour := valueOf(hourDigits)
	switch half := rest.halfOfDay(); {
	case half == 0 && !hasMinutes, half == 'a' && hour > 12:
		return "", false
	case half == 'a':
		hour %= 12
	case half == 'p' && hour < 12:
		hour += 12
	}
	*c = rest
	return twoDigits(hour) + ":" + minute + ":" + second, hasSeconds
}

// halfOfDay reads "am" or "p.m." and returns its first letter, or 0.
func (c *cursor) halfOfDay() byte {
	rest := *c
	rest.skip(' ')
	word := rest.word()
	if len(word) == 1 && rest.skip('.') {
		rest.skip(' ')
		word += rest.word()
	}
	if !isAmong(word, "am pm") {
		return 0
	}
	*c = rest
	return word[0] | 0x20
}

// offset reads an offset from UTC in digits, such as "+02:00", " -0400" or " GMT+2", and returns its standard
// spelling. If there is none it returns "", and reads nothing.
func (c *cursor) offset() string {
	rest := *c
	rest.skip(' ')
	if named := rest; isAmong(named.word(), "GMT UTC Z") {
		rest = named
		rest.skip(' ')
	}
	sign := rest
	if !rest.skipAny("+-") {
		return ""
	}
	hour, minute := rest.digits(), "00"
	if len(hour) > 2 {
		hour, minute = hour[:len(hour)-2], hour[len(hour)-2:]
	} else if rest.skip(':') {
		minute = rest.digits()
	}
	// "10:00-2pm" is a range.
	if hour == "" || len(hour) > 2 || len(minute) != 2 || rest.halfOfDay() != 0 {
		return ""
	}
	*c = rest
	return sign.take(1) + twoDigits(valueOf(hour)) + ":" + minute
}

// zoneOffset returns the offset of a zone's abbreviation. It is "" for one that several offsets share,
// such as "IST" or "ET": the time is then a local one.
func zoneOffset(name string) (offset string, isZone bool) {
	switch strings.ToUpper(name) {
	case "Z", "ZZ", "UT", "UTC", "GMT":
		return "Z", true
	case "WET":
		return "+00:00", true
	case "CET", "MEZ", "WEST":
		return "+01:00", true
	case "CEST", "MESZ", "EET", "SAST":
		return "+02:00", true
	case "EEST", "MSK":
		return "+03:00", true
	case "HKT", "SGT", "AWST":
		return "+08:00", true
	case "JST", "KST":
		return "+09:00", true
	case "AEST":
		return "+10:00", true
	case "AEDT":
		return "+11:00", true
	case "NZST":
		return "+12:00", true
	case "NZDT":
		return "+13:00", true
	case "EDT":
		return "-04:00", true
	case "EST", "CDT":
		return "-05:00", true
	case "MDT":
		return "-06:00", true
	case "MST", "PDT":
		return "-07:00", true
	case "PST":
		return "-08:00", true
	case "ET", "CT", "MT", "PT", "AST", "BST", "CST", "GST", "IST":
		return "", true
	}
	return "", false
}
