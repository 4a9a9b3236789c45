package lexical

import (
	"slices"
	"strings"
	"testing"
)

func TestReadPrice(t *testing.T) {
	for _, c := range []struct {
		text      string
		notation  Notation
		offeredIn string
		want      string
	}{
		{"14.990", Machine, "CLP", "14990"},
		{"14.990", DecimalPoint, "COP", "14990"},
		{"7,000", Machine, "JPY", "7000"},
		{"Rp 185.000", DecimalPoint, "", "185000"},
		{"1,299", Machine, "USD", "1299"},
		{"1.299", Unsettled, "EUR", "1299"},
		{"1.299", Machine, "EUR", "1.299"},
		{"2.475", Machine, "KWD", "2.475"},
		{"1,299", Machine, "EUR", ""},
		{"1,299", Machine, "", ""},
		{"R385.00", Unsettled, "ZAR", "385.00"},
		{"KSh 1,200", Unsettled, "KES", "1200"},
		{"1 200 ден.", Unsettled, "", "1200"},
		{"S/. 12.50", Unsettled, "", "12.50"},
		{"Save 20", Unsettled, "USD", ""},
		{"20 off", Unsettled, "USD", ""},
		{"20%", Unsettled, "USD", ""},
		{"2 million", Unsettled, "USD", ""},
		{"5 kg", Unsettled, "USD", ""},
		{"call 555 now", Unsettled, "USD", ""},
	} {
		if got, _ := ReadPrice(c.text, c.notation, c.offeredIn); got.Text != c.want {
			t.Errorf("%q in %q is %q, want %q", c.text, c.offeredIn, got.Text, c.want)
		}
	}
}

func TestPlaceholders(t *testing.T) {
	for text, want := range map[string]bool{
		"N/A": true, " - ": true, "UNAVAILABLE": true, "undefined": true, "NaN": true, "$brandName": true,
		"%%title%%": true, "{name}": true, "Dear ${user.name}": true, "/img/%7B%7Bid%7D%7D": true,
		"Nan": false, "$AAPL": false, "$9.99": false, "$$": false, "50% wool, 50% silk": false, "": false,
	} {
		if IsPlaceholder(text) != want {
			t.Errorf("IsPlaceholder(%q) is not %v", text, want)
		}
	}
}

func TestReadScore(t *testing.T) {
	for text, want := range map[string][2]float64{"4,5": {4.5, 0}, "9/10": {9, 10}, "90 %": {90, 100}} {
		if score, best, ok := ReadScore(text); !ok || [2]float64{score, best} != want {
			t.Errorf("%q is %v of %v", text, score, best)
		}
	}
}

var writtenWeeks = map[string]string{
	"Mo,Tu,We 9:00-17:00":                            "Mo-We 09:00-17:00",
	"Monday - Friday: 9am to 5:30pm, Sunday: closed": "Mo-Fr 09:00-17:30",
	"Sa-Mo 14:00–18:00 08:00-12:00":                  "Mo 08:00-12:00|Mo 14:00-18:00|Sa-Su 08:00-12:00|Sa-Su 14:00-18:00",
	"Mo 09:00-17:00, Tu 09:00-17:00, We 00:00-00:00": "Mo-Tu 09:00-17:00",
	"Mo-Fr 9-5":       "",
	"09:00-17:00":     "",
	"Mo 25:00-26:00":  "",
	"By appointment":  "",
	"Mo 9:00-17:00 x": "",
}

func TestWeek(t *testing.T) {
	for text, want := range writtenWeeks {
		var week Week
		understood := week.Read(text)
		if got := strings.Join(week.Lines(), "|"); understood != (want != "") || understood && got != want {
			t.Errorf("%q gives %q, %v", text, got, understood)
		}
	}
}

func FuzzWeek(f *testing.F) {
	for text := range writtenWeeks {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var first, second Week
		first.Read(text)
		for _, line := range first.Lines() {
			if !second.Read(line) {
				t.Fatalf("%q gives %q, which cannot be read", text, line)
			}
		}
		if !slices.Equal(first.Lines(), second.Lines()) {
			t.Errorf("%q gives %q, which is read as %q", text, first.Lines(), second.Lines())
		}
	})
}
