package display

import "testing"

func TestString(t *testing.T) {
	if got := String("é\x1b[2J\u009b\u202e\u2028\x7f"); got != "é␛[2J\ufffd\ufffd\ufffd\ufffd" {
		t.Errorf("got %q", got)
	}
}

func TestAppendLine(t *testing.T) {
	for text, want := range map[string]string{
		"plain words":       "plain words",
		" two\r\n\tlines ":  "two lines",
		"longer_than_8\x1b": "longer_than_8␛",
		"éééééééééééééééééééééééééé": "ééééééééééééééé…",
	} {
		if got := string(AppendLine([]byte("> "), text, 16)); got != "> "+want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}
