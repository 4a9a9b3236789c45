package warc

import "testing"

func TestARCDates(t *testing.T) {
	for digits, want := range map[string]string{
		"20001212073915":    "2000-12-12T07:39:15Z",
		"20001212073915123": "2000-12-12T07:39:15Z",
		"200012120739":      "2000-12-12T07:39:00Z",
		"20001212":          "2000-12-12",
		"2000121207391":     "",
		"2000":              "",
	} {
		h, ok := parseARCLine([]byte("http://a.example/a 2024 b 192.0.2.1 " + digits + " text/html 5\n"))
		if got := h.fields.get("WARC-Date"); !ok || got != want {
			t.Errorf("%s gives %q, %v", digits, got, ok)
		}
	}
}
