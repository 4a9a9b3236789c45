package lexical

import (
	"regexp"
	"strings"
	"testing"
	"time"
)

func TestForms(t *testing.T) {
	for want, texts := range map[string]string{
		Integer:   "0 -12 +007",
		Decimal:   "1.5 .5 5. -0.0",
		Double:    "1e3 -1.5E-7",
		Date:      "2024-02-29 2000-02-29Z -0044-03-15 12024-01-01+14:00",
		Time:      "09:30:00 24:00:00 23:59:59.5-05:00",
		DateTime:  "2011-10-08T09:30:00 2011-10-08T09:30:00.25Z",
		YearMonth: "2011-10 2011-10-05:00",
		Duration:  "P1Y PT1.5S -P1DT2H P0Y0M0DT0H10M",
		"": ". e3 1e 1,5 NaN 2023-02-29 1900-02-29 2011-13 2011-1-1 24:00:01 09:30 2011-10-08T09:30 " +
			"2011-10-08+15:00 P PT P1H PT1.5H P1M1Y P1DT 02011-01",
	} {
		for text := range strings.FieldsSeq(texts) {
			if got := Number(text) + Temporal(text); got != want {
				t.Errorf("%q is %q, want %q", text, got, want)
			}
		}
	}
	if got := Temporal("2011"); got != Year {
		t.Errorf("2011 is %q", got)
	}
}

func TestISO8601(t *testing.T) {
	for text, want := range map[string]string{
		"2011-10-08 09:30": "2011-10-08T09:30:00", "2011-10-08T09:30:15+0200": "2011-10-08T09:30:15+02:00",
		"2011-10-08 09:30:00 UTC": "2011-10-08T09:30:00Z", "09:30": "09:30:00", "P2W": "P14D",
	} {
		if datatype, form := ISO8601(text); form != want || datatype == "" {
			t.Errorf("%q gives %q of type %q, want %q", text, form, datatype, want)
		}
	}
}

// The grammars, as their standards write them.
var (
	languageTag = regexp.MustCompile(`^(?:(?:[a-z]{2,3}(?:-[a-z]{3}){0,3}|[a-z]{4,8})` +
		`(?:-[a-z]{4})?(?:-[a-z]{2}|-\d{3})?(?:-[a-z\d]{5,8}|-\d[a-z\d]{3})*` +
		`(?:-[a-wyz\d](?:-[a-z\d]{2,8})+)*(?:-x(?:-[a-z\d]{1,8})+)?|x(?:-[a-z\d]{1,8})+|` +
		strings.Join(irregularTags, "|") + `)$`)
	number   = regexp.MustCompile(`^[+-]?(\d+(\.\d*)?|\.\d+)([eE][+-]?\d+)?$`)
	duration = regexp.MustCompile(`^-?P(\d+Y)?(\d+M)?(\d+D)?(T(\d+H)?(\d+M)?(\d+(\.\d+)?S)?)?$`)
)

// FuzzForms checks that the tests for numbers, durations and language tags agree with regular expressions.
func FuzzForms(f *testing.F) {
	const tags = "en de-CH-1996 zh-cmn-Hans-CN en-a-bb-x-c x-y i-ami en- en--us e en-US-US"
	for seed := range strings.FieldsSeq(tags + " 1.5e3 P1DT2H 2024-02-29 09:30") {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, s string) {
		lower := strings.Map(func(r rune) rune {
			if r > 0x7F {
				return '?'
			}
			return r
		}, s)
		if got := IsLanguageTag(s); got != languageTag.MatchString(strings.ToLower(lower)) {
			t.Errorf("IsLanguageTag(%q) = %v", s, got)
		}
		if got := Number(s); (got != "") != number.MatchString(s) {
			t.Errorf("Number(%q) = %q", s, got)
		}
		got := Temporal(s)
		if (got == Duration) != (duration.MatchString(s) && !strings.HasSuffix(s, "P") && !strings.HasSuffix(s, "T")) {
			t.Errorf("Temporal(%q) = %q", s, got)
		}
		if _, err := time.Parse(time.DateOnly, s); err == nil && got != Date {
			t.Errorf("Temporal(%q) = %q, want a date", s, got)
		}
		if datatype, form := ISO8601(s); datatype != "" && Temporal(form) != datatype {
			t.Errorf("ISO8601(%q) = %q, %q", s, datatype, form)
		}
	})
}
