package microformats

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/itemgraph/itemgraph/internal/html"
)

// assembleTime joins the first date, time of day and zone among the parts of a value. It returns "" if there are none.
//
// https://microformats.org/wiki/value-class-pattern#Date_and_time_parsing
func assembleTime(parts []string) string {
	var date, clock, zone string
	for _, part := range parts {
		part = strings.ToUpper(strings.Trim(part, html.Space))
		partDate, rest := cutDate(part)
		if partDate != "" && rest != "" {
			if date == "" && clock == "" {
				return part // it is whole already
			}
			continue
		}
		partClock, partZone := cutZone(rest)
		partClock, isClock := readClock(partClock)
		if isClock {
			date = cmp.Or(date, partDate)
			clock = cmp.Or(clock, partClock)
			zone = cmp.Or(zone, partZone)
		}
	}
	if clock == "" {
		return date
	}
	return strings.TrimPrefix(date+" "+clock+zone, " ")
}

// hasShape reports whether text is as the shape, in which 0 stands for any digit.
func hasShape(text, shape string) bool {
	if len(text) != len(shape) {
		return false
	}
	for i := range len(shape) {
		isDigit := '0' <= text[i] && text[i] <= '9'
		if text[i] != shape[i] && (shape[i] != '0' || !isDigit) {
			return false
		}
	}
	return true
}

func hasAnyShape(text string, shapes ...string) bool {
	return slices.ContainsFunc(shapes, func(shape string) bool { return hasShape(text, shape) })
}

// cutDate cuts a date, by its month or its day of the year, from the start of text.
func cutDate(text string) (date, rest string) {
	for _, shape := range []string{"0000-00-00", "0000-000"} {
		if end := min(len(shape), len(text)); hasShape(text[:end], shape) {
			return text[:end], text[end:]
		}
	}
	return "", text
}

// cutZone cuts a zone from the end of text, and drops its colon.
func cutZone(text string) (rest, zone string) {
	at := strings.LastIndexAny(text, "Z+-")
	if at < 0 || text[at:] != "Z" && !hasAnyShape(text[at+1:], "0", "00", "0000", "00:00") {
		return text, ""
	}
	return text[:at], strings.Replace(text[at:], ":", "", 1)
}

// readClock returns a time of day in 24 hours. An empty text is good, and stays so.
func readClock(text string) (clock string, ok bool) {
	if text == "" {
		return "", true
	}
	clock = strings.TrimRight(text, "APM. ")
	half := strings.Trim(strings.ReplaceAll(text[len(clock):], ".", ""), " ")
	hours, rest, hasMinutes := strings.Cut(clock, ":")
	if !hasAnyShape(hours, "0", "00") || hasMinutes && !hasAnyShape(rest, "00", "00:00") {
		return "", false
	}
	hour, _ := strconv.Atoi(hours)
	switch {
	case half == "AM" && hour <= 12:
		hour %= 12
	case half == "PM":
		hour = hour%12 + 12
	case half != "" || !hasMinutes:
		return "", false
	}
	return fmt.Sprintf("%02d:%s", hour, cmp.Or(rest, "00")), true
}

// implyEndDates gives an end that is only a time of day the date of its item's start.
func implyEndDates(claims []claim) {
	start := slices.IndexFunc(claims, func(c claim) bool { return c.property == property{asTime, "start"} })
	if start < 0 {
		return
	}
	date, _ := cutDate(claims[start].value.Text)
	for i := range claims {
		end := &claims[i]
		if date == "" || end.property != (property{asTime, "end"}) {
			continue
		}
		if whole := assembleTime([]string{date, end.value.Text}); whole != date {
			end.value.Text = whole
		}
	}
}
