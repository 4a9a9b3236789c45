package lexical

import (
	"errors"
	"math"
	"strconv"
	"strings"
	"time"
)

// Length returns how long a duration is, with days of 24 hours.
func (r Reading) Length() (time.Duration, error) {
	if r.Datatype != Duration {
		return 0, r.failure("a duration, such as PT1H30M")
	}
	sign, amounts, _ := strings.Cut(r.Text, "P")
	date, clock, _ := strings.Cut(amounts, "T")
	if cutAmount(&date, "Y")+cutAmount(&date, "M") != 0 {
		return 0, errors.New("years and months have no fixed length")
	}
	total := cutAmount(&date, "D") * float64(24*time.Hour)
	total += cutAmount(&clock, "H") * float64(time.Hour)
	total += cutAmount(&clock, "M") * float64(time.Minute)
	total += cutAmount(&clock, "S") * float64(time.Second)
	if total >= math.MaxInt64 {
		return 0, strconv.ErrRange
	}
	if sign == "-" {
		total = -total
	}
	return time.Duration(math.Round(total)), nil
}

// cutAmount removes the first part of a duration if that has this unit, and returns its number.
func cutAmount(parts *string, unit string) float64 {
	number, rest, found := strings.Cut(*parts, unit)
	if !found {
		return 0
	}
	*parts = rest
	amount, _ := strconv.ParseFloat(number, 64) // too many digits give infinity
	return amount
}

// Time returns the start of a date or a time. One with no offset is taken to be in UTC.
func (r Reading) Time() (time.Time, error) {
	var layout string
	switch r.Datatype {
	case DateTime:
		layout = "2006-01-02T15:04:05"
	case Date:
		layout = time.DateOnly
	case Time:
		layout = time.TimeOnly
	case YearMonth:
		layout = "2006-01"
	case Year:
		layout = "2006"
	default:
		return time.Time{}, r.failure("a date or a time, such as 2006-01-02")
	}
	// Go has no hour 24, which is the end of the day.
	text := strings.Replace(r.Text, "24:00:00", "00:00:00", 1)
	for _, zone := range [...]string{"Z07:00", ""} {
		t, err := time.Parse(layout+zone, text)
		if err != nil {
			continue
		}
		if text != r.Text {
			t = t.Add(24 * time.Hour)
		}
		return t, nil
	}
	return time.Time{}, strconv.ErrRange
}

// Float returns the value of a number.
func (r Reading) Float() (float64, error) {
	if r.Datatype != Integer && r.Datatype != Decimal && r.Datatype != Double {
		return 0, r.failure("a number")
	}
	number, err := strconv.ParseFloat(r.Text, 64)
	return number, errors.Unwrap(err) // strconv's own text repeats the input
}

// failure says why a reading is not what was wanted.
func (r Reading) failure(wanted string) error {
	if r.Ambiguous {
		return errors.New("it has more than one reading")
	}
	return errors.New("it is not " + wanted)
}
