package format

import (
	"io"
	"strings"
	"time"

	"github.com/itemgraph/itemgraph/item"
)

const veventType = "http://microformats.org/profile/hcalendar#vevent"

// openCalendar puts the events of all pages in one calendar. A calendar with no event is invalid.
func openCalendar(w io.Writer, _ *Options) container {
	return &frame{
		w: w, optional: true,
		header: "BEGIN:VCALENDAR\r\nPRODID:-//itemgraph//itemgraph//EN\r\nVERSION:2.0\r\n", footer: "END:VCALENDAR\r\n",
	}
}

// https://html.spec.whatwg.org/multipage/microdata.html#conversion-to-icalendar
func (e *encoder) iCalendar() {
	for it := range e.doc.All() {
		if !it.HasType(veventType) {
			continue
		}
		e.put("BEGIN:VEVENT\r\n")
		e.putContentLine("DTSTAMP", ";VALUE=DATE-TIME", e.stamp(it))
		for _, p := range pairsInPageOrder(it) {
			if !e.ok() {
				return
			}
			e.eventProperty(p)
		}
		e.put("END:VEVENT\r\n")
	}
}

func (e *encoder) eventProperty(p pair) {
	if p.Kind == item.Nested {
		return
	}
	switch p.name {
	case "dtend", "dtstart", "exdate", "rdate", "created", "last-modified":
		if isDate(p.Text) {
			e.putContentLine(p.name, ";VALUE=DATE", strings.ReplaceAll(p.Text, "-", ""))
		} else if utc := calendarTime(p.Text); utc != "" {
			e.putContentLine(p.name, ";VALUE=DATE-TIME", utc)
		}
	default:
		e.putContentLine(p.name, "", escapeText(p.Text))
	}
}

// stamp stands in for the standard's "current date and time", which would make each run's output differ.
func (e *encoder) stamp(event *item.Item) string {
	for _, text := range []string{event.Get("last-modified").Text, event.Get("created").Text, e.doc.Record.Date} {
		if utc := calendarTime(text); utc != "" {
			return utc
		}
	}
	return "19700101T000000Z"
}

// calendarTime returns a global date and time in UTC, or "". The standard only
// strips hyphens and colons, which garbles any other offset: iCalendar has none.
func calendarTime(s string) string {
	if !isGlobalDateTime(s) {
		return ""
	}
	s = strings.NewReplacer(" ", "T", ":", "").Replace(s)
	for _, layout := range []string{"2006-01-02T150405Z0700", "2006-01-02T1504Z0700"} {
		if t, err := time.Parse(layout, s); err == nil {
			return t.UTC().Format("20060102T150405Z")
		}
	}
	return ""
}
