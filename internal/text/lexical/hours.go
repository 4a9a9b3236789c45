package lexical

import (
	"slices"
	"strings"
)

// A Week gathers opening hours. It has the periods of each day from Monday on, such as "09:00-17:00".
type Week [7][]string

var weekdays = [7]string{"Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"}

// weekdayNamed takes a day's name in English, or its first two letters or more. It returns -1 for any other word.
func weekdayNamed(word string) int {
	return slices.IndexFunc(weekdays[:], func(name string) bool {
		return 2 <= len(word) && len(word) <= len(name) && strings.EqualFold(name[:len(word)], word)
	})
}

// Read adds hours such as "Mo-Fr 9:00-17:00, Sa 10am-1pm", and reports whether it understood all of the text.
func (w *Week) Read(text string) bool {
	const longest = 512
	if len(text) > longest {
		return false
	}
	var days [7]bool
	hasPeriod := false // since the last day was named
	for c := cursor(strings.Map(foldRune, text)); ; {
		c.skipAll(" \n,;:.&/")
		switch {
		case c == "":
			return hasPeriod
		case c.atDigit():
			hasPeriod = w.readPeriod(&c, days)
			if !hasPeriod {
				return false
			}
		case c.skipWord("closed off"):
			hasPeriod = true
		default:
			if hasPeriod {
				days = [7]bool{}
			}
			hasPeriod = false
			if !readDays(&c, &days) {
				return false
			}
		}
	}
}

// skipWord skips one of the words in a list.
func (c *cursor) skipWord(list string) bool {
	rest := *c
	found := isAmong(rest.word(), list)
	if found {
		*c = rest
	}
	return found
}

// skipRangeMark skips the dash or the word between two ends, with the spaces around it.
func (c *cursor) skipRangeMark() bool {
	c.skipAll(" .")
	found := c.skip('-') || c.skipWord("to")
	c.skipAll(" ")
	return found
}

// readDays reads one day, or a range of them.
func readDays(c *cursor, days *[7]bool) bool {
	first := weekdayNamed(c.word())
	last := first
	if c.skipRangeMark() && !c.atDigit() {
		last = weekdayNamed(c.word())
	}
	if first < 0 || last < 0 {
		return false
	}
	for day := first; day != last; day = (day + 1) % len(days) {
		days[day] = true
	}
	days[last] = true
	return true
}

func (w *Week) readPeriod(c *cursor, days [7]bool) bool {
	const mostPeriods = 8 // of one day
	opens, _ := c.clock()
	if !c.skipRangeMark() {
		return false
	}
	closes, _ := c.clock()
	if !isTimeOfDay(opens) || !isTimeOfDay(closes) || days == [7]bool{} {
		return false
	}
	period := opens[:len("15:04")] + "-" + closes[:len("15:04")]
	if period == "00:00-00:00" { // which is how schema.org says closed
		return true
	}
	for day, isNamed := range days {
		if isNamed && len(w[day]) < mostPeriods && !slices.Contains(w[day], period) {
			w[day] = append(w[day], period)
		}
	}
	return true
}

func isTimeOfDay(clock string) bool { return Temporal(clock) == Time }

// Lines returns a line such as "Mo-Fr 09:00-17:00" for each period of each run of days with the same hours.
func (w *Week) Lines() (lines []string) {
	for day := range w {
		slices.Sort(w[day])
	}
	for first := 0; first < len(w); {
		last := first
		for last+1 < len(w) && slices.Equal(w[last+1], w[first]) {
			last++
		}
		days := weekdays[first][:2]
		if last > first {
			days += "-" + weekdays[last][:2]
		}
		for _, period := range w[first] {
			lines = append(lines, days+" "+period)
		}
		first = last + 1
	}
	return lines
}
