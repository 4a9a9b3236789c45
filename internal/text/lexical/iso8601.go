package lexical

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// looseDateTime matches what pages write for a time, with or without a date before it.
var looseDateTime = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:(\d{4}-\d\d-\d\d)[Tt ])?(\d\d:\d\d)(:\d\d(?:\.\d+)?)?` +
		` ?(?:([Zz]|UTC|GMT)|([+-]\d\d):?(\d\d)?)?$`)
})

// ISO8601 is [Temporal] for the other forms that ISO 8601 and HTML allow: a
// space for the T, no seconds, a zone with no colon, and weeks. It also returns
// the value as XML Schema writes it.
func ISO8601(s string) (datatype, form string) {
	if datatype := Temporal(s); datatype != "" {
		return datatype, s
	}
	const longest = len("2006-01-02T15:04:05.999999999 +07:00")
	if len(s) < len("P1W") || len(s) > longest {
		return "", ""
	}
	if weeks, err := strconv.ParseUint(s[1:len(s)-1], 10, 32); err == nil && s[0] == 'P' && s[len(s)-1] == 'W' {
		return Duration, "P" + strconv.FormatUint(7*weeks, 10) + "D"
	}
	if !isDigit(s[0]) || !strings.Contains(s, ":") {
		return "", ""
	}
	m := looseDateTime().FindStringSubmatch(s)
	if m == nil {
		return "", ""
	}
	form = m[2] + cmp.Or(m[3], ":00")
	if m[1] != "" {
		form = m[1] + "T" + form
	}
	if m[4] != "" {
		form += "Z"
	} else if m[5] != "" {
		form += m[5] + ":" + cmp.Or(m[6], "00")
	}
	return Temporal(form), form
}
