package lexical

import (
	"cmp"
	"strings"
)

// ReadDate reads a date, a time of day or both, such as "2012/10/10", "Tue, 30 Apr 2024 16:17:29 GMT", "4:30 pm" or
// a Unix time. The offset is the one that is written, if any. The zero dates of databases are no dates.
func ReadDate(text string) Reading {
	if isStandardDate(text) {
		return checkedDate(text)
	}
	text = fold(text)
	if isStandardDate(text) {
		return checkedDate(text)
	}
	if span(text, isDigit) >= len("20060102") {
		return readTimestamp(text)
	}
	var parts dateParts
	for c := cursor(text); c != ""; {
		if !parts.readNext(&c) {
			return Reading{Ambiguous: parts.isRange}
		}
	}
	return parts.reading()
}

// isStandardDate leaves out years of five digits or more, which are timestamps on real pages.
func isStandardDate(text string) bool {
	datatype := Temporal(text)
	return datatype != "" && datatype != Duration && span(strings.TrimPrefix(text, "-"), isDigit) <= 4
}

// checkedDate reads what is meant to be a standard spelling, but may name a day that does not exist.
func checkedDate(text string) Reading {
	// MySQL's zero, the zero of Go and .NET, and what PHP makes of MySQL's.
	for _, zero := range [...]string{"0000", "0001-01-01", "-0001-11-30"} {
		if strings.HasPrefix(text, zero) {
			return Reading{}
		}
	}
	if datatype := Temporal(text); datatype != "" {
		return Reading{Text: text, Datatype: datatype}
	}
	return Reading{}
}

// dateParts holds what has been found of a date, in whatever order.
type dateParts struct {
	numbers    [3]string
	count      int  // of numbers
	month      int  // from its name, or 0
	dots       int  // the numbers that a point follows
	labelled   bool // words of no known meaning came first, such as "Published on" or the day of the week
	afterT     bool // the T of ISO 8601 was written
	clock      string
	offset     string // written in digits
	zoneOffset string // that of a named zone
	isRange    bool
}

// The words that may stand between the parts of a date.
const dateFillers = "at of the on st nd rd th er de del à às a las la um uhr alle ore om kl klo г года в " +
	"年 月 日 년 월 일 mon tue wed thu fri sat sun monday tuesday wednesday thursday friday saturday sunday"

// The words that make a date a bound or a guess.
const dateQualifiers = "before after circa c ca about around"

// readNext reads one part or one separator, and reports whether it can belong to a date.
func (d *dateParts) readNext(c *cursor) bool {
	if c.atDigit() {
		return d.readDigits(c)
	}
	if word := c.word(); word != "" {
		return d.readWord(word)
	}
	if d.clock != "" && c.skipAny("([") {
		// The name of the zone again, as JavaScript and Java write it.
		name := c.take(len(*c))
		return !hasDigit(name)
	}
	before := *c
	c.skipAll(" \n,./-:|@·•")
	return *c != before
}

func (d *dateParts) readDigits(c *cursor) bool {
	if clock, hasSeconds := c.clock(); clock != "" {
		d.isRange = d.clock != ""
		d.clock = clock
		d.offset = c.offset()
		// "10:00-12:00" is two hours of a morning, unless it is plainly ISO 8601.
		if strings.HasPrefix(d.offset, "-") && !hasSeconds && !d.afterT && d.offset[1:] > clock[:len("15:04")] {
			d.isRange = true
		}
		return !d.isRange
	}
	if d.count == len(d.numbers) {
		d.isRange = true
		return false
	}
	d.numbers[d.count] = c.digits()
	d.count++
	if c.skip('.') {
		d.dots++
	}
	return true
}

func (d *dateParts) readWord(word string) bool {
	if word == "T" || word == "t" {
		d.afterT = true
		return true
	}
	isFirst := d.count == 0 && d.month == 0 && d.clock == ""
	if offset, isZone := zoneOffset(word); isZone && !isFirst {
		d.zoneOffset = cmp.Or(d.zoneOffset, offset)
		return true
	}
	if isAmong(word, dateFillers) {
		return true
	}
	if month := monthNamed(word); month != 0 {
		d.isRange = d.month != 0
		d.month = month
		return !d.isRange
	}
	d.labelled = true
	return isFirst && !isAmong(word, dateQualifiers)
}

func (d *dateParts) reading() Reading {
	clock := d.clock
	if clock != "" {
		clock += cmp.Or(d.offset, d.zoneOffset)
	}
	if d.count == 0 && d.month == 0 && !d.labelled {
		return checkedDate(clock)
	}
	if d.count == 1 && d.month != 0 && clock == "" && !d.labelled && len(d.numbers[0]) == 4 {
		return checkedDate(d.numbers[0] + "-" + twoDigits(d.month))
	}
	year, month, day, isAmbiguous := d.order()
	if len(year) != 4 || len(month) > 2 || len(day) > 2 {
		return Reading{}
	}
	text := year + "-" + twoDigits(valueOf(month)) + "-" + twoDigits(valueOf(day))
	if clock != "" {
		text += "T" + clock
	}
	date := checkedDate(text)
	if date.OK() && isAmbiguous {
		return ambiguous
	}
	return date
}

// order tells the year, the month and the day apart. The year is "" if the date is not whole.
func (d *dateParts) order() (year, month, day string, isAmbiguous bool) {
	first, second := d.numbers[0], d.numbers[1]
	switch {
	case d.month != 0 && d.count == 2 && len(first) == 4:
		return first, twoDigits(d.month), second, false
	case d.month != 0 && d.count == 2:
		return second, twoDigits(d.month), first, false
	case d.month != 0 || d.count != 3:
		return "", "", "", false
	case len(first) == 4:
		return first, second, d.numbers[2], false
	case valueOf(second) > 12:
		return d.numbers[2], first, second, false
	}
	// No country's usual form has points and the month first.
	isDayFirst := valueOf(first) > 12 || valueOf(first) == valueOf(second) || d.dots >= 2
	return d.numbers[2], second, first, !isDayFirst
}

func twoDigits(n int) string { return string([]byte{'0' + byte(n/10), '0' + byte(n%10)}) }
