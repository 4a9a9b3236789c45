package markup

import "testing"

func TestHasZone(t *testing.T) {
	for date, want := range map[string]bool{
		"2026-01-02T10:00Z": true, "2026-01-02T10:00:00-05:00": true, "2026-01-02T10:00:00": false, "2026-01-02": false,
	} {
		if HasZone(date) != want {
			t.Errorf("%s should give %v", date, want)
		}
	}
}
