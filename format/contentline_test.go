package format_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph/format"
	"github.com/itemgraph/itemgraph/internal/fixture"
)

const (
	card  = `<div itemscope itemtype="http://microformats.org/profile/hcard">`
	event = `<div itemscope itemtype="http://microformats.org/profile/hcalendar#vevent">`
)

// properties turns "a=1|b=2" into markup.
func properties(list string) (markup string) {
	for property := range strings.SplitSeq(list, "|") {
		name, value, _ := strings.Cut(property, "=")
		markup += `<meta itemprop="` + name + `" content="` + value + `">`
	}
	return markup
}

// unfolded returns content lines with a bar after each.
func unfolded(out string) string { return strings.NewReplacer("\r\n ", "", "\r\n", "|").Replace(out) }

func TestVCard(t *testing.T) {
	got := unfolded(text(format.VCard, `<title>Shop; news</title>`+card+`
		<b itemprop=fn>A, B&#10;END:VCARD</b><b itemprop="end x:y">VCARD</b><a itemprop=url href=/a,b;c></a>
		<p itemprop=n itemscope>`+properties("given-name=A|family-name=B|additional-name=C|additional-name=D")+`</p>
		<p itemprop=adr itemscope>`+properties("type=work|street-address=1|street-address=2|locality=L")+`</p>
		<p itemprop=org itemscope>`+properties("organization-name=O|organization-unit=U")+`</p>
		<p itemprop=tel itemscope>`+properties("type=cell|type=work|value=+1 555")+`</p>
		<a itemprop=email href="mailto:a@h.example?subject=x"></a><a itemprop=tel href=tel:+1555></a>
		<p itemprop=related itemscope itemtype="http://microformats.org/profile/hcard">
			<a itemprop=url href=/r></a><b itemprop=rel>friend</b><b itemprop=org>R</b>`))
	const start = `BEGIN:VCARD|VERSION:4.0|PROFILE:VCARD|SOURCE:https://h.example/|NAME:Shop\; news|`
	want := start + `FN:A\, B\nEND:VCARD|URL;VALUE=URI:https://h.example/a,b;c|N:B;A;C,D;;|` +
		`ADR;TYPE=work:;;1,2;L;;;|ORG:O;U|TEL;TYPE=cell,work:+1 555|EMAIL:a@h.example|TEL;VALUE=URI:tel:+1555|` +
		`RELATED;VALUE=URI;TYPE=friend:https://h.example/r|END:VCARD|` +
		start + `URL;VALUE=URI:https://h.example/r|X-REL:friend|ORG:R|FN:R|END:VCARD|`
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestVCardValueTypes(t *testing.T) {
	for list, want := range map[string]string{
		"bday=2000-01-02|bday=2001-01-02": "BDAY:20000102|X-BDAY:2001-01-02",
		"anniversary=in May":              "ANNIVERSARY;VALUE=TEXT:in May",
		"rev=2026-01-02T03:04+01:00":      "REV:20260102T020400Z",
		"geo=1.5;-2|geo=north":            "GEO:geo:1.5,-2|X-GEO:north",
		"sex=o":                           "GENDER:O;",
		"sex=woman":                       "GENDER:;woman",
		"version=2.1|lang=en|lang=?":      "X-VERSION:2.1|LANG:en|X-LANG:?",
		"adr=1 Quay; Leith|n=Ada":         `ADR:;;1 Quay\; Leith;;;;|N:Ada;;;;`,
	} {
		got := unfolded(text(format.VCard, card+properties("fn=x|"+list)))
		if !strings.HasSuffix(got, "|FN:x|"+want+"|END:VCARD|") {
			t.Errorf("%s gives %s", list, got)
		}
	}
}

func TestICalendar(t *testing.T) {
	page := event + properties("summary=a;b|dtstart=2026-05-05T19:00-02:00|created=2026-01-01T00:00:00Z|uid=1")
	want := `BEGIN:VCALENDAR|PRODID:-//itemgraph//itemgraph//EN|VERSION:2.0|BEGIN:VEVENT|` +
		`DTSTAMP;VALUE=DATE-TIME:20260101T000000Z|SUMMARY:a\;b|DTSTART;VALUE=DATE-TIME:20260505T210000Z|` +
		`CREATED;VALUE=DATE-TIME:20260101T000000Z|UID:1|END:VEVENT|END:VCALENDAR|`
	if got := unfolded(text(format.ICal, page)); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestICalendarValueTypes(t *testing.T) {
	for _, c := range []struct{ list, want string }{
		{"rrule=FREQ=WEEKLY;BYDAY=MO,WE;COUNT=4", "RRULE:FREQ=WEEKLY;BYDAY=MO,WE;COUNT=4"},
		{"rrule= rrule:byday=-1fr; freq=monthly;", "RRULE:FREQ=MONTHLY;BYDAY=-1FR"},
		{"rrule=every week", "X-RRULE:every week"},
		{"rrule=FREQ=DAILY;BYMONTH=13", `X-RRULE:FREQ=DAILY\;BYMONTH=13`},
		{"rrule=FREQ=DAILY;UNTIL=20270201|dtstart=2027-01-05T10:00Z", "RRULE:FREQ=DAILY;UNTIL=20270201T235959Z"},
		{"rrule=FREQ=DAILY;UNTIL=20270201T100000Z|dtstart=2027-01-05", "RRULE:FREQ=DAILY;UNTIL=20270201"},
		{"geo=37.38;-122.08", "GEO:37.38;-122.08"},
		{"url=https://h.example/a,b;c d", "URL:https://h.example/a,b;c%20d"},
		{"dtstart=2027-01-05T10:00", "DTSTART;VALUE=DATE-TIME:20270105T100000"},
		{"dtstart=2027-01-05|dtend=2027-01-05T10:00Z", "DTSTART;VALUE=DATE:20270105|X-DTEND:2027-01-05T10:00Z"},
		{"duration=PT1H|dtend=2027-01-05", "DURATION:PT1H|X-DTEND:2027-01-05"},
		{"duration=P1Y", "X-DURATION:P1Y"},
		{"rdate=2027-01-05T10:00+01:00/PT2H|rdate=soon", "RDATE;VALUE=PERIOD:20270105T090000Z/PT2H|X-RDATE:soon"},
		{"status=cancelled|sequence=2|priority=high", "STATUS:CANCELLED|SEQUENCE:2|X-PRIORITY:high"},
		{"summary=a|summary=b|trigger=c", "SUMMARY:a|X-SUMMARY:b|X-TRIGGER:c"},
	} {
		if got := unfolded(text(format.ICal, event+properties(c.list))); !strings.Contains(got, "|"+c.want+"|") {
			t.Errorf("%s gives %s", c.list, got)
		}
	}
}

func TestRecurringEventKeepsItsWeekday(t *testing.T) {
	doc := extract(event +
		properties("dtstart=2027-01-04T20:00-05:00|rrule=FREQ=WEEKLY;BYDAY=MO|exdate=2027-01-12T01:00Z"))
	got := unfolded(fixture.Must(write(format.ICal, format.Options{}, doc, doc)))
	for part, count := range map[string]int{
		"|TZID:UTC-0500|":    1,
		"|TZOFFSETTO:-0500|": 1,
		"|DTSTART;VALUE=DATE-TIME;TZID=UTC-0500:20270104T200000|": 2,
		"|EXDATE;VALUE=DATE-TIME;TZID=UTC-0500:20270111T200000|":  2,
	} {
		if strings.Count(got, part) != count {
			t.Errorf("want %d of %s in %s", count, part, got)
		}
	}
}

func TestEventsGetTheirOwnUIDs(t *testing.T) {
	uids := regexp.MustCompile(`\nUID:\w+`).FindAllString(text(format.ICal, event+"</div>"+event), -1)
	if len(uids) != 2 || uids[0] == uids[1] {
		t.Errorf("got %q", uids)
	}
}

func TestLinesFoldByOctets(t *testing.T) {
	long := strings.Repeat("aé日😀", 40)
	for f, page := range map[*format.Format]string{
		format.VCard: card + properties("note="+long),
		format.ICal:  event + properties("summary="+long),
	} {
		out := text(f, page)
		if _, err := readBack(f, out); err != nil || !strings.Contains(unfolded(out), ":"+long+"|") {
			t.Errorf("%s gives %v and %s", f.Name, err, out)
		}
	}
}
