package lexical

import "strings"

// The IRIs of the datatypes.
const (
	XSD = "http://www.w3.org/2001/XMLSchema#"

	Boolean   = XSD + "boolean"
	Integer   = XSD + "integer"
	Decimal   = XSD + "decimal"
	Double    = XSD + "double"
	Date      = XSD + "date"
	Time      = XSD + "time"
	DateTime  = XSD + "dateTime"
	YearMonth = XSD + "gYearMonth"
	Year      = XSD + "gYear"
	Duration  = XSD + "duration"
	String    = XSD + "string"
)

// Number returns the first of [Integer], [Decimal] and [Double] that has s as a finite value, or "".
func Number(s string) string {
	c := cursor(s)
	datatype := Integer
	c.skipAny("+-")
	digits := len(c.digits())
	if c.skip('.') {
		digits += len(c.digits())
		datatype = Decimal
	}
	if c.skipAny("eE") {
		c.skipAny("+-")
		if c.digits() == "" {
			return ""
		}
		datatype = Double
	}
	return c.endAs(datatype, digits > 0)
}

// Temporal returns the datatype of a date, a time, a part of a date or a duration, or "".
func Temporal(s string) string {
	c := cursor(s)
	if len(s) > 2 && s[2] == ':' {
		return c.endAs(Time, c.time() && c.zone())
	}
	c.skip('-')
	if c.skip('P') {
		return c.endAs(Duration, c.duration())
	}
	year := c.digits()
	if len(year) < 4 || len(year) > 4 && year[0] == '0' {
		return ""
	}
	if c.onlyZoneLeft() {
		return Year
	}
	month, ok := c.field('-', 1, 12)
	if !ok {
		return ""
	}
	if c.onlyZoneLeft() {
		return YearMonth
	}
	if _, ok := c.field('-', 1, daysIn(year, month)); !ok {
		return ""
	}
	if c.skip('T') {
		return c.endAs(DateTime, c.time() && c.zone())
	}
	return c.endAs(Date, c.zone())
}

func daysIn(year string, month int) int {
	// 10,000 is a multiple of 400, so four digits decide a leap year.
	y := valueOf(year[len(year)-4:])
	if month == 2 && y%4 == 0 && (y%100 != 0 || y%400 == 0) {
		return 29
	}
	return [...]int{31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31}[month-1]
}

func (c *cursor) endAs(datatype string, ok bool) string {
	if ok && *c == "" {
		return datatype
	}
	return ""
}

// field reads a separator, unless that is 0, and two digits within a range.
func (c *cursor) field(separator byte, least, most int) (int, bool) {
	if separator != 0 && !c.skip(separator) {
		return 0, false
	}
	digits := c.digits()
	if len(digits) != 2 {
		return 0, false
	}
	n := valueOf(digits)
	return n, least <= n && n <= most
}

func (c *cursor) time() bool {
	hour, okHour := c.field(0, 0, 24)
	minute, okMinute := c.field(':', 0, 59)
	second, okSecond := c.field(':', 0, 59)
	fraction := "0"
	if c.skip('.') {
		fraction = c.digits()
	}
	return okHour && okMinute && okSecond && fraction != "" &&
		(hour < 24 || minute+second == 0 && strings.Trim(fraction, "0") == "")
}

// zone reads an optional time zone.
func (c *cursor) zone() bool {
	if !c.skipAny("+-") {
		c.skip('Z')
		return true
	}
	hour, okHour := c.field(0, 0, 14)
	minute, okMinute := c.field(':', 0, 59)
	return okHour && okMinute && (hour < 14 || minute == 0)
}

func (c *cursor) onlyZoneLeft() bool {
	rest := *c
	return rest.zone() && rest == ""
}

// duration reads what follows the P.
func (c *cursor) duration() bool {
	found := c.amounts("YMD")
	if c.skip('T') {
		return c.amounts("HMS")
	}
	return found
}

// amounts reads numbers with these units, in order, and reports whether there was any.
func (c *cursor) amounts(units string) (found bool) {
	for _, unit := range []byte(units) {
		rest := *c
		if rest.digits() != "" && (unit != 'S' || !rest.skip('.') || rest.digits() != "") && rest.skip(unit) {
			*c = rest
			found = true
		}
	}
	return found
}
