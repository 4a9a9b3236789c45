package format

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/itemgraph/itemgraph/internal/text/lexical"
)

// The values of content lines that are not text.

// pattern returns a test of a whole string, which is compiled on first use.
func pattern(expression string) func(string) bool {
	compiled := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:` + expression + `)$`) })
	return func(s string) bool { return compiled().MatchString(s) }
}

// A moment is a date, or a date and time. The zero moment stands for text that is neither.
type moment struct {
	time.Time
	form momentForm
}

type momentForm uint8

const (
	noMoment  momentForm = iota
	wholeDay             // a date
	localTime            // a date and time, wherever the reader is
	exactTime            // a date and time with an offset from UTC
)

// The layouts of ISO 8601's basic form, which content lines use.
const (
	dateLayout  = "20060102"
	localLayout = "20060102T150405"
	utcLayout   = "20060102T150405Z"
)

// parseMoment reads the forms that HTML allows, and those of content lines.
func parseMoment(text string) moment {
	text = strings.TrimSpace(text)
	if datatype, form := lexical.ISO8601(text); datatype == lexical.DateTime {
		text = form
	}
	for _, candidate := range []struct {
		layout string
		form   momentForm
	}{
		{time.DateOnly, wholeDay}, {time.RFC3339, exactTime}, {"2006-01-02T15:04:05", localTime},
		{dateLayout, wholeDay}, {localLayout + "Z0700", exactTime}, {localLayout, localTime},
	} {
		t, err := time.ParseInLocation(candidate.layout, text, time.UTC)
		if year := t.UTC().Year(); err == nil && year >= 1 && year <= 9999 {
			return moment{t, candidate.form}
		}
	}
	return moment{}
}

// basic returns the moment as a content line has it, where the only offset is UTC's. It is "" for the zero moment.
func (m moment) basic() string {
	switch m.form {
	case wholeDay:
		return m.Format(dateLayout)
	case localTime:
		return m.Format(localLayout)
	case exactTime:
		return m.UTC().Format(utcLayout)
	}
	return ""
}

// timestampContent is for when a record was made or changed, which is always a time in UTC. A date gives its start.
func timestampContent(text string) content {
	m := parseMoment(text)
	if m.form != exactTime && m.form != wholeDay {
		return content{}
	}
	return content{value: m.UTC().Format(utcLayout)}
}

var isDegrees = pattern(`[+-]?\d{1,3}(\.\d+)?`)

// parsePosition reads a latitude and a longitude with a semicolon or a comma between them.
func parsePosition(text string) (latitude, longitude string, ok bool) {
	text = strings.ReplaceAll(strings.TrimPrefix(text, "geo:"), ",", ";")
	latitude, longitude, _ = strings.Cut(text, ";")
	latitude = strings.TrimPrefix(strings.TrimSpace(latitude), "+")
	longitude = strings.TrimPrefix(strings.TrimSpace(longitude), "+")
	return latitude, longitude, isDegrees(latitude) && isDegrees(longitude)
}

func integerContent(text string, greatest uint64) content {
	n, err := strconv.ParseUint(text, 10, 64)
	if err != nil || n > greatest {
		return content{}
	}
	return content{value: strconv.FormatUint(n, 10)}
}

const durationTime = `T(\d{1,6}H(\d{1,6}M(\d{1,6}S)?)?|\d{1,6}M(\d{1,6}S)?|\d{1,9}S)`

// https://www.rfc-editor.org/rfc/rfc5545#section-3.3.6
var isDuration = pattern(`P(\d{1,5}W|\d{1,6}D(` + durationTime + `)?|` + durationTime + `)`)

func listOf(member string) string { return `(` + member + `)(,(` + member + `))*` }

const weekday = `(SU|MO|TU|WE|TH|FR|SA)`

// isRulePart covers all but FREQ and UNTIL.
var isRulePart = pattern(`(COUNT|INTERVAL)=[1-9]\d{0,8}|WKST=` + weekday +
	`|BY(SECOND|MINUTE)=` + listOf(`[0-5]?\d`) +
	`|BYHOUR=` + listOf(`[01]?\d|2[0-3]`) +
	`|BYDAY=` + listOf(`([+-]?(0?[1-9]|[1-4]\d|5[0-3]))?`+weekday) +
	`|BYMONTHDAY=` + listOf(`[+-]?(0?[1-9]|[12]\d|3[01])`) +
	`|BYWEEKNO=` + listOf(`[+-]?(0?[1-9]|[1-4]\d|5[0-3])`) +
	`|BYMONTH=` + listOf(`0?[1-9]|1[0-2]`) +
	`|BY(YEARDAY|SETPOS)=` + listOf(`[+-]?([1-9]\d?|[12]\d\d|3[0-5]\d|36[0-6])`))

var isFrequency = pattern(`(SECOND|MINUTE|HOUR|DAI|WEEK|MONTH|YEAR)LY`)

// ruleContent reads the recurrence rule of an event that starts at a moment.
//
// https://www.rfc-editor.org/rfc/rfc5545#section-3.3.10
func ruleContent(text string, start moment) content {
	text = strings.ToUpper(strings.Join(strings.Fields(text), ""))
	parts := []string{""} // FREQ goes first
	seen := map[string]bool{}
	for part := range strings.SplitSeq(strings.Trim(strings.TrimPrefix(text, "RRULE:"), ";"), ";") {
		name, value, _ := strings.Cut(part, "=")
		switch {
		case seen[name]:
			return content{}
		case name == "FREQ" && isFrequency(value):
			parts[0] = part
		case name == "UNTIL" && parseMoment(value).form != noMoment:
			parts = append(parts, "UNTIL="+lastMoment(parseMoment(value), start).basic())
		case isRulePart(part):
			parts = append(parts, part)
		default:
			return content{}
		}
		seen[name] = true
	}
	if !seen["FREQ"] || seen["COUNT"] && seen["UNTIL"] {
		return content{}
	}
	return content{value: strings.Join(parts, ";")}
}

// lastMoment gives the end of a rule the form of the event's start, as it must have. A last day counts in full.
func lastMoment(until, start moment) moment {
	if start.form == noMoment || until.form == start.form {
		return until
	}
	if until.form == wholeDay {
		until.Time = until.Add(24*time.Hour - time.Second)
	}
	if start.form == exactTime {
		_, offset := start.Zone()
		until.Time = until.Add(-time.Duration(offset) * time.Second)
	}
	if until.Year() > 9999 {
		until.Time = time.Date(9999, time.December, 31, 23, 59, 59, 0, time.UTC)
	}
	return moment{until.Time, start.form}
}
