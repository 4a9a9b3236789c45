package lexical

import (
	"math"
	"strconv"
	"strings"
	"unicode"
)

// A timeUnit is a place in [durationParts].
type timeUnit int

const (
	years timeUnit = iota
	months
	weeks
	days
	hours
	minutes
	seconds
	noUnit
)

var unitNames = [noUnit]string{
	years:  "y yr yrs year years",
	months: "mo month months",
	weeks:  "w wk wks week weeks",
	days:   "d day days tag tage jour jours día días dia dias giorno giorni dag dagen dagar 日 天",
	hours: "h hr hrs hour hours std stunde stunden heure heures hora horas ora ore uur tim timme timmar timer " +
		"godz ч час часа часов 時間 小时 小時 시간",
	minutes: "m mn min mins minute minutes minuten minuto minutos minuti minuut minuter minutter minut minuty " +
		"мин минут минуты 分 分钟 分鐘 분",
	seconds: "s sec secs second seconds sek sekunden seconde secondes segundos secondi сек 秒 초",
}

// durationParts holds how many there are of each unit.
type durationParts [noUnit]float64

// ReadDuration reads a length of time, such as "PT0.5H", "P2H10M", "1 hour 30 mins" or "1:30:00".
func ReadDuration(text string) Reading {
	if Temporal(text) == Duration {
		return Reading{Text: text, Datatype: Duration}
	}
	text = fold(text)
	if upper := strings.ToUpper(text); Temporal(upper) == Duration && (upper == text || strings.Contains(upper, "T")) {
		return Reading{Text: upper, Datatype: Duration}
	}
	start := strings.IndexFunc(text, unicode.IsNumber)
	if start < 0 || !isDurationLabel(text[:start]) {
		return Reading{}
	}
	c := cursor(text[start:])
	if strings.Contains(string(c), ":") {
		return readStopwatch(c)
	}
	return readUnits(c, strings.HasPrefix(text, "P") && !strings.Contains(text, "T"))
}

// isDurationLabel reports whether what comes before the first number leaves the meaning alone.
func isDurationLabel(label string) bool {
	label = label[strings.LastIndexAny(label, ":\n")+1:]
	label = strings.TrimSuffix(strings.TrimSpace(label), ".")
	return label == "" || isAmong(label, "P PT T ~ about approx approximately ca circa environ")
}

// readStopwatch reads "1:30:00". "1:30" may be hours or minutes.
func readStopwatch(c cursor) Reading {
	var parts durationParts
	for unit := hours; unit <= seconds; unit++ {
		if unit == seconds && c == "" {
			return ambiguous
		}
		if unit != hours && !c.skip(':') {
			return Reading{}
		}
		digits := c.digits()
		if digits == "" || len(digits) > 4 || unit != hours && (len(digits) != 2 || digits >= "60") {
			return Reading{}
		}
		parts[unit] = float64(valueOf(digits))
	}
	if c != "" {
		return Reading{}
	}
	return parts.reading()
}

// readUnits reads numbers with their units, from the largest to the smallest.
// lacksT says that the text is like ISO 8601 with no T, where M may mean months.
func readUnits(c cursor, lacksT bool) Reading {
	var parts durationParts
	previous := timeUnit(-1)
	for c != "" {
		amount, ok := c.quantity()
		if !ok {
			return Reading{}
		}
		c.skipAll(" \n")
		name := c.word()
		unit := unitNamed(name)
		switch {
		case name == "" && c == "" && previous == hours && amount < 60:
			unit = minutes // as in "1h30"
		case isAmong(name, "to or") || name == "" && c.skip('-'):
			return ambiguous
		case name == "M" && lacksT && previous < days && !strings.HasSuffix(string(c), "S"):
			return ambiguous
		case unit == noUnit:
			return Reading{}
		}
		if unit <= previous {
			return ambiguous
		}
		parts[unit] = amount
		previous = unit
		c.skipAll(" \n.,")
		if rest := c; isAmong(rest.word(), "and und et y e en och read") {
			c = rest
			c.skipAll(" ")
		}
	}
	return parts.reading()
}

func unitNamed(name string) timeUnit {
	if name == "DT" {
		return days // with the T of ISO 8601 after it
	}
	for unit, names := range unitNames {
		if isAmong(name, names) {
			return timeUnit(unit)
		}
	}
	return noUnit
}

// quantity reads a number such as "2", "1,5", "1 1/2" or "1½".
func (c *cursor) quantity() (amount float64, ok bool) {
	if share := c.share(); share != 0 {
		return share, true
	}
	before, numeral, after := cutNumeral(string(*c))
	amount, err := strconv.ParseFloat(readNumeral(numeral, Machine).Text, 64)
	if before != "" || err != nil {
		return 0, false
	}
	*c = cursor(after)
	c.skip(' ')
	const largest = 1e9 // so that every sum of parts is exact
	return amount + c.share(), amount < largest
}

// share reads a half or a quarter, or returns 0.
func (c *cursor) share() float64 {
	for i, spellings := range [...][2]string{{"¼", "1/4"}, {"½", "1/2"}, {"¾", "3/4"}} {
		for _, spelling := range spellings {
			if strings.HasPrefix(string(*c), spelling) {
				c.take(len(spelling))
				return float64(i+1) / 4
			}
		}
	}
	return 0
}

// reading spells the parts as XML Schema does, which has no weeks, and fractions only of seconds.
func (p durationParts) reading() Reading {
	p[days] += 7 * p[weeks]
	p.carry(years, 12)
	p.carry(days, 24)
	p.carry(hours, 60)
	p.carry(minutes, 60)
	if p[months] != math.Trunc(p[months]) {
		return Reading{}
	}
	date := p.spell(years, "Y") + p.spell(months, "M") + p.spell(days, "D")
	clock := p.spell(hours, "H") + p.spell(minutes, "M") + p.spell(seconds, "S")
	switch {
	case clock != "":
		clock = "T" + clock
	case date == "":
		clock = "T0S"
	}
	return Reading{Text: "P" + date + clock, Datatype: Duration}
}

// carry moves the fraction of a unit to the next smaller one.
func (p *durationParts) carry(unit timeUnit, ratio float64) {
	const precision = 1e6 // rounding here undoes the error of binary fractions
	integer, fraction := math.Modf(p[unit])
	p[unit] = integer
	p[unit+1] += math.Round(fraction*ratio*precision) / precision
}

func (p *durationParts) spell(unit timeUnit, letter string) string {
	if p[unit] == 0 {
		return ""
	}
	return strconv.FormatFloat(p[unit], 'f', -1, 64) + letter
}
