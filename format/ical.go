package format

import (
	"cmp"
	"io"
	"math"
	"strings"

	"github.com/itemgraph/itemgraph/item"
)

const veventType = "http://microformats.org/profile/hcalendar#vevent"

// A calendar holds the events of all pages, and defines each time zone that they use once.
type calendar struct {
	frame
	defined map[string]bool
}

func openCalendar(w io.Writer, _ *Options) container {
	return &calendar{defined: map[string]bool{}, frame: frame{
		w:        w,
		header:   "BEGIN:VCALENDAR\r\nPRODID:-//itemgraph//itemgraph//EN\r\nVERSION:2.0\r\n",
		footer:   "END:VCALENDAR\r\n",
		optional: true, // a calendar with no event is invalid
	}}
}

func (c *calendar) add(page *encoder) error {
	for _, offset := range page.offsets {
		if c.defined[offset] {
			continue
		}
		c.defined[offset] = true
		zone := "BEGIN:VTIMEZONE\r\nTZID:UTC" + offset + "\r\nBEGIN:STANDARD\r\nDTSTART:16010101T000000\r\n" +
			"TZOFFSETFROM:" + offset + "\r\nTZOFFSETTO:" + offset + "\r\nEND:STANDARD\r\nEND:VTIMEZONE\r\n"
		if err := c.addText([]byte(zone)); err != nil {
			return err
		}
	}
	return c.frame.add(page)
}

// https://html.spec.whatwg.org/multipage/microdata.html#conversion-to-icalendar
func (e *encoder) iCalendar() {
	var events int32
	for it := range e.doc.All() {
		if it.HasType(veventType) && e.ok() {
			e.event(it, events)
			events++
		} else if it.HasType(classEventType) && e.ok() {
			e.event(e.asVevent(it), events)
			events++
		}
	}
}

// An eventEncoder writes one event.
//
// https://www.rfc-editor.org/rfc/rfc5545#section-3.6.1
type eventEncoder struct {
	component
	start  moment
	recurs bool
}

var singleInEvent = []string{
	"class", "created", "description", "dtend", "dtstamp", "dtstart", "duration", "geo", "last-modified", "location",
	"organizer", "priority", "recurrence-id", "rrule", "sequence", "status", "summary", "transp", "uid", "url",
}

func (e *encoder) event(it *item.Item, number int32) {
	v := eventEncoder{component: component{encoder: e, single: singleInEvent}}
	pairs := pairsInPageOrder(it)
	for _, p := range pairs {
		if p.name == "dtstart" && v.start.form == noMoment {
			v.start = parseMoment(p.Text)
		}
		v.recurs = v.recurs || p.name == "rrule"
	}
	e.put("BEGIN:VEVENT\r\n")
	v.add("dtstamp", content{";VALUE=DATE-TIME", e.stamp(it)}, "")
	for _, p := range pairs {
		if !e.ok() {
			return
		}
		v.add(p.name, v.content(p.name, p.Text), p.Text)
	}
	v.add("uid", textContent(it.IRI), "")
	if !v.has("uid") {
		e.put("UID:")
		e.putLabel(number)
		e.put("\r\n")
	}
	e.put("END:VEVENT\r\n")
}

// stamp stands in for the standard's "current date and time", which would make each run's output differ.
func (e *encoder) stamp(event *item.Item) string {
	return cmp.Or(
		timestampContent(event.Get("dtstamp").Text).value,
		timestampContent(event.Get("last-modified").Text).value,
		timestampContent(event.Get("created").Text).value,
		timestampContent(e.doc.Record.Date).value,
		"19700101T000000Z",
	)
}

// content gives a value the type that its name has.
func (v *eventEncoder) content(name, text string) content {
	trimmed := strings.TrimSpace(text)
	switch name {
	case "categories", "comment", "contact", "description", "location", "related-to", "resources", "summary", "uid":
		return textContent(text)
	case "attach", "attendee", "organizer", "url":
		return uriContent(trimmed)
	case "dtstart", "exdate", "recurrence-id":
		return v.momentContent(parseMoment(text))
	case "dtend":
		end := parseMoment(text)
		if !v.has("duration") && (v.start.form == noMoment || end.form == v.start.form) {
			return v.momentContent(end)
		}
	case "duration":
		if !v.has("dtend") && isDuration(trimmed) {
			return content{value: trimmed}
		}
	case "rdate":
		if from, to, isPeriod := strings.Cut(trimmed, "/"); isPeriod {
			return periodContent(from, to)
		}
		return v.momentContent(parseMoment(text))
	case "rrule":
		return ruleContent(text, v.start)
	case "created", "last-modified":
		return content{";VALUE=DATE-TIME", timestampContent(text).value}
	case "geo":
		if latitude, longitude, ok := parsePosition(trimmed); ok {
			return content{value: latitude + ";" + longitude}
		}
	case "priority":
		return integerContent(trimmed, 9)
	case "sequence":
		return integerContent(trimmed, math.MaxInt32)
	case "class":
		return keywordContent(trimmed, "PUBLIC", "PRIVATE", "CONFIDENTIAL")
	case "status":
		return keywordContent(trimmed, "TENTATIVE", "CONFIRMED", "CANCELLED")
	case "transp":
		return keywordContent(trimmed, "OPAQUE", "TRANSPARENT")
	}
	return content{}
}

// momentContent writes a time in UTC, unless the event recurs: a rule counts days where the event
// starts, and Monday evening there may be Tuesday in UTC. Then the start's offset becomes a time zone.
func (v *eventEncoder) momentContent(m moment) content {
	if m.form == wholeDay {
		return content{";VALUE=DATE", m.basic()}
	}
	_, seconds := v.start.Zone()
	if m.form != exactTime || !v.recurs || seconds == 0 {
		return content{";VALUE=DATE-TIME", m.basic()}
	}
	offset := v.start.Format("-0700")
	v.offsets = append(v.offsets, offset)
	return content{";VALUE=DATE-TIME;TZID=UTC" + offset, m.In(v.start.Location()).Format(localLayout)}
}

// periodContent reads a start, and an end or a duration.
func periodContent(from, to string) content {
	start := parseMoment(from)
	if start.form != localTime && start.form != exactTime {
		return content{}
	}
	if end := parseMoment(to); end.form == start.form {
		to = end.basic()
	} else if !isDuration(to) {
		return content{}
	}
	return content{";VALUE=PERIOD", start.basic() + "/" + to}
}
