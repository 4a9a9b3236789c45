package lexical

import (
	"strings"
	"testing"
	"time"
)

// Each table has a text and its standard spelling on a line: "?" if it is ambiguous, and "-" if it has no reading.
func checkTable(t *testing.T, table string, read func(string) string) {
	t.Helper()
	for text, want := range rowsOf(table) {
		if got := read(text); got != want {
			t.Errorf("%q gives %s, want %s", text, got, want)
		}
	}
}

func rowsOf(table string) map[string]string {
	rows := map[string]string{}
	for line := range strings.Lines(strings.TrimSpace(table)) {
		text, want, _ := strings.Cut(strings.TrimSpace(line), " => ")
		rows[strings.ReplaceAll(text, `\n`, "\n")] = want
	}
	return rows
}

func show(r Reading, extra string) string {
	switch {
	case r.Ambiguous:
		return "?"
	case !r.OK():
		return "-"
	}
	return strings.TrimSpace(r.Text + " " + extra)
}

const amounts = `
	19.99 => 19.99
	1.234 => 1.234
	1,234 => ?
	0,125 => 0.125
	1.299,00 € => 1299.00 EUR
	$1,299.50 => 1299.50
	$1,299 => 1299
	1.299 € => 1299 EUR
	$1.299 => ?
	1,299 € => ?
	Rp 15.000 => 15000 IDR
	KWD 1.250 => 1.250 KWD
	CHF 1'299.– => 1299 CHF
	12,- Kč => 12 CZK
	Rs. 1,23,456 => 123456
	Rs.99 => 99
	$.99 => 0.99
	1 299,00 => 1299.00
	1.234.567 => 1234567
	US $5.00 => 5.00 USD
	USD$5 => 5 USD
	CAD $5 => 5 CAD
	5,00 $ CAD => 5.00 CAD
	$5 AUD => 5 AUD
	R$ 49,90 => 49.90 BRL
	19€99 => 19.99 EUR
	١٢٫٥٠ SAR => 12.50 SAR
	１，２００円 => 1200 JPY
	Price: £5 each => 5 GBP
	9,90 € inkl. MwSt. => 9.90 EUR
	-$5 => -5
	−5,5 => -5.5
	$10 - $20 => ?
	10-20 => ?
	71,91 € 79,90 € => ?
	19\n999 => ?
	€5 USD => ?
	$5 million => -
	5 Mio. € => -
	$5k => -
	20% => -
	Model 5 => -
	1,2,3 => -
	1.23.456 => -
	Free => -`

func TestAmounts(t *testing.T) {
	checkTable(t, amounts, func(text string) string { return show(ReadAmount(text, Machine)) })
}

func TestLanguageSettlesVisibleNumbers(t *testing.T) {
	checkTable(t, `
		de 1.234 => 1234
		de 1,234 => 1.234
		de 1.5 => 1.5
		de -1.234 => -1234
		de-CH 1.234 => 1.234
		es-MX 1,234 => 1234
		es-419 1,234 => ?
		en-GB 1,234 => 1234
		en 1.234 => 1.234
		en 26,00 => 26.00
		en 5 kg => -
		und 1.234 => ?
		und 0.234 => 0.234`,
		func(row string) string {
			language, text, _ := strings.Cut(row, " ")
			return show(ReadNumber(text, NotationOf(language)), "")
		})
}

const counts = `
	1,234 reviews => 1234
	1.234 => 1234
	(12) => 12
	Based on 7 reviews => 7
	12件 => 12
	1.2k => -
	3 million => -
	2万 => -
	100+ => -
	4.5 stars => -
	3 of 12 => ?`

func TestCounts(t *testing.T) {
	checkTable(t, counts, func(text string) string { return show(ReadCount(text, Unsettled), "") })
}

const ratings = `
	4,5 => 4.5
	4,667 => 4.667
	4.5/5 => 4.5 5
	Rated 4.5 out of 5 stars => 4.5 5
	8,1 von 10 => 8.1 10
	4 stars => 4
	90% => -
	B2 => -
	4½ => ?
	4.5 (12) => ?
	good => -`

func TestRatings(t *testing.T) {
	checkTable(t, ratings, func(text string) string { return show(ReadRating(text)) })
}

const dates = `
	2011 => 2011
	2012/10/10 => 2012-10-10
	2012-1-5 => 2012-01-05
	20200102 => 2020-01-02
	20200102T101500Z => 2020-01-02T10:15:00Z
	20200102101500 => 2020-01-02T10:15:00
	1577959200 => 2020-01-02T10:00:00Z
	1577959200000 => 2020-01-02T10:00:00Z
	1577959200250 => 2020-01-02T10:00:00.250Z
	2020010210 => ?
	12345 => -
	2024-04-30 16:17:29 +02:00 => 2024-04-30T16:17:29+02:00
	2024-04-30T04:17-05:00 => 2024-04-30T04:17:00-05:00
	2024-04-30T16:17:29+0200 => 2024-04-30T16:17:29+02:00
	2024-04-30T16:17:29.5Z+00:00 => 2024-04-30T16:17:29.5+00:00
	2024-04-30T16:17:29+02:00[Europe/Paris] => 2024-04-30T16:17:29+02:00
	2024-04-30EDT16:17:29 => 2024-04-30T16:17:29-04:00
	2024-04-30 16:17:29.25 +0200 CEST => 2024-04-30T16:17:29.25+02:00
	Tue Apr 30 2024 16:17:29 GMT+0530 (India Standard Time) => 2024-04-30T16:17:29+05:30
	Tue, 30 Apr 2024 16:17:29 GMT => 2024-04-30T16:17:29Z
	Tue Apr 30 16:17:29 CEST 2024 => 2024-04-30T16:17:29+02:00
	April 30th, 2024 at 4:17 p.m. ET => 2024-04-30T16:17:00
	Published on July 4, 2021. => 2021-07-04
	sexta-feira, 22 de outubro de 2010 às 20:13 => 2010-10-22T20:13:00
	1er décembre 2020 à 9h05 => 2020-12-01T09:05:00
	3. März 2021 => 2021-03-03
	2020年1月2日 => 2020-01-02
	October 2019 => 2019-10
	13/04/2025 => 2025-04-13
	04/13/2025 12:05 AM => 2025-04-13T00:05:00
	04/04/2025 => 2025-04-04
	03.04.2025 => 2025-04-03
	03/04/2025 => ?
	8pm => 20:00:00
	10:00-12:00 => ?
	May 3 - June 4, 2020 => ?
	May 3-4, 2020 => -
	2020-01-02/2020-01-05 => ?
	before May 3, 2020 => -
	summer 2020 => -
	2 days ago => -
	13/04/25 => -
	2023/02/29 => -
	0000-00-00 => -
	0001-01-01T00:00Z => -
	-0001-11-30T00:00:00+00:00 => -
	PT5M => -`

func TestDates(t *testing.T) {
	checkTable(t, dates, func(text string) string { return show(ReadDate(text), "") })
	for month := time.January; month <= time.December; month++ {
		for name := range strings.FieldsSeq(monthNames[month-1] + " " + month.String() + " " + month.String()[:3]) {
			if got := monthNamed(name); got != int(month) {
				t.Errorf("%s is month %d", name, got)
			}
		}
	}
}

const durations = `
	PT90M => PT90M 1h30m0s
	P0DT0H30M => P0DT0H30M 30m0s
	PT0.5H => PT30M 30m0s
	P0DT1.1H => PT1H6M 1h6m0s
	pt5m => PT5M 5m0s
	P2H10M => PT2H10M 2h10m0s
	PT1D4H => P1DT4H 28h0m0s
	T13M26S => PT13M26S 13m26s
	PT20 Mins => PT20M 20m0s
	PT1.5M => PT1M30S 1m30s
	P2W => P14D 336h0m0s
	1 hour 30 mins => PT1H30M 1h30m0s
	1 hr. and 5 min. => PT1H5M 1h5m0s
	1½ hours => PT1H30M 1h30m0s
	1 1/4 hours => PT1H15M 1h15m0s
	1h30 => PT1H30M 1h30m0s
	Prep time: 0 min => PT0S 0s
	01:02:03 => PT1H2M3S 1h2m3s
	P30M => P30M
	P1.5M => ?
	1:30 => ?
	10-15 minutes => ?
	5 min 10 min => ?
	1 hour plus chilling => -
	less than 5 min => -
	PT-5M => -
	PT => -
	280 => -`

func TestDurations(t *testing.T) {
	checkTable(t, durations, func(text string) string {
		duration := ReadDuration(text)
		length, err := duration.Length()
		if err != nil {
			return show(duration, "")
		}
		return show(duration, length.String())
	})
}

func TestCurrencies(t *testing.T) {
	checkTable(t, `
		usd => USD
		€ => EUR
		zł => PLN
		VES => VES
		$ => ?
		ABC => -
		XXX => -`,
		func(text string) string { return show(ReadCurrency(text), "") })
}

func TestBooleans(t *testing.T) {
	checkTable(t, `
		True => true
		no => false
		maybe => -`,
		func(text string) string { return show(ReadBoolean(text), "") })
}

func TestTime(t *testing.T) {
	checkTable(t, `
		2020 => 2020-01-01T00:00:00Z
		2020-01-02 10:00 +0200 => 2020-01-02T10:00:00+02:00
		2020-01-02T24:00:00 => 2020-01-03T00:00:00Z
		03/04/2025 => it has more than one reading`,
		func(text string) string {
			instant, err := ReadDate(text).Time()
			if err != nil {
				return err.Error()
			}
			return instant.Format(time.RFC3339)
		})
}

func TestStandardValuesAllocateNothing(t *testing.T) {
	allocations := testing.AllocsPerRun(10, func() {
		ReadAmount("19.99", DecimalComma)
		ReadCount("12", Machine)
		ReadRating("4.5")
		ReadDate("2024-04-30T16:17:29+02:00")
		ReadDuration("PT1H30M")
		ReadCurrency("EUR")
	})
	if allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

// FuzzReadings checks that a standard spelling is valid for its datatype, and is its own reading.
func FuzzReadings(f *testing.F) {
	for text := range rowsOf(amounts + counts + ratings + dates + durations) {
		f.Add(text, uint8(len(text)))
	}
	readers := map[string]func(string, Notation) Reading{
		"number":   ReadNumber,
		"count":    ReadCount,
		"date":     func(text string, _ Notation) Reading { return ReadDate(text) },
		"duration": func(text string, _ Notation) Reading { return ReadDuration(text) },
		"amount": func(text string, notation Notation) Reading {
			amount, _ := ReadAmount(text, notation)
			return amount
		},
		"rating": func(text string, _ Notation) Reading {
			rating, _ := ReadRating(text)
			return rating
		},
	}
	f.Fuzz(func(t *testing.T, text string, notation uint8) {
		for name, read := range readers {
			r := read(text, Notation(notation)%whole)
			if !r.OK() {
				if r.Text != "" {
					t.Errorf("%s %q has no reading but the text %q", name, text, r.Text)
				}
				continue
			}
			if r.Ambiguous || Number(r.Text) != r.Datatype && Temporal(r.Text) != r.Datatype {
				t.Errorf("%s %q gives the invalid %+v", name, text, r)
			}
			if again := read(r.Text, Machine); again != r {
				t.Errorf("%s %q gives %+v, and that gives %+v", name, text, r, again)
			}
		}
	})
}
