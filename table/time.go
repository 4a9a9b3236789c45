package table

import (
	"strings"
	"time"

	"github.com/itemgraph/itemgraph/internal/text/lexical"
	"github.com/itemgraph/itemgraph/item"
)

// readTime gives a date, or a time with seconds and perhaps an offset. A year or a month alone is neither.
func readTime(s *search, c *candidate) any {
	reading := lexical.ReadDate(c.Value.Text)
	instant, err := reading.Time()
	hasDay := reading.Datatype == lexical.Date || reading.Datatype == lexical.DateTime
	switch {
	case reading.Ambiguous:
		return s.refuse(c, "has more than one reading")
	case err != nil || !hasDay:
		return nil
	case lexical.IsPlaceholderDate(reading.Text):
		return s.refuse(c, "is a placeholder")
	case reading.Datatype == lexical.Date:
		return instant.Format(time.DateOnly) // without the offset that XML Schema allows
	}
	// Few programs read the end of a day, which is the start of the next.
	if _, rest, isEndOfDay := strings.Cut(reading.Text, "T24:"); isEndOfDay {
		return instant.Format(time.DateOnly) + "T00:" + rest
	}
	return reading.Text
}

// chooseTime takes the first time, unless another source says the same and more:
// the time of day where that has only the date, or the offset where it has none.
func chooseTime(s *search, sources []source) candidate {
	fullest := sources[0][0]
	if len(s.subject.Alternatives) > 0 && !sources[0].isOfOneMind() {
		s.refuse(&fullest, "is one of several dates; each has a row of its own")
		return candidate{}
	}
	for _, source := range sources[1:] {
		other := source[0].text()
		saysMore := strings.HasPrefix(other, fullest.text()) && other != fullest.text()
		isMidnight := strings.Contains(other, "T00:00:00") // which templates make of a date
		if saysMore && !isMidnight {
			fullest = source[0]
		}
	}
	return fullest
}

func readMinutes(s *search, c *candidate) any {
	length, err := lexical.ReadDuration(c.Value.Text).Length()
	if err != nil {
		return nil
	}
	return s.bounded(c, length.Minutes())
}

// hoursOf writes an OpeningHoursSpecification as text. One for a holiday or a season gives none.
func hoursOf(s *search, it *item.Item) ([]item.Value, bool) {
	var days []string
	for _, day := range s.walker.Texts(s.walker.Property(it, "dayOfWeek")) {
		if name := shortName(day.Text); name != "PublicHolidays" && s.walker.Charge(len(name)) {
			days = append(days, name)
		}
	}
	opens := timeOfDay(s.walker.Get(it, "opens").Text)
	closes := timeOfDay(s.walker.Get(it, "closes").Text)
	isSeasonal := s.walker.Property(it, "validFrom") != nil && s.walker.Property(it, "validThrough") != nil
	if len(days) == 0 || opens == "" || closes == "" || isSeasonal {
		return nil, true
	}
	return []item.Value{{Text: strings.Join(days, ",") + " " + opens + "-" + closes, Span: it.Span}}, true
}

// timeOfDay drops the seconds and the offset of a time.
func timeOfDay(text string) string {
	reading := lexical.ReadDate(text)
	if reading.Datatype != lexical.Time {
		return ""
	}
	return reading.Text[:len("15:04")]
}

// chooseHours takes the first source of which all can be read, since a part would show the rest as closed.
func chooseHours(s *search, sources []source) candidate {
	for _, source := range sources {
		var week lexical.Week
		unread := source.keep(func(c *candidate) bool { return !week.Read(c.text()) })
		if len(unread) > 0 {
			s.refuse(&unread[0], "cannot be read as opening hours")
		} else if lines := week.Lines(); len(lines) > 0 {
			return source[0].with(lines)
		}
	}
	return candidate{}
}
