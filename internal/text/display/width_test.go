package display

import "testing"

func TestWidths(t *testing.T) {
	for _, c := range []struct {
		line            string
		width           int
		prefix, without string // for three columns
	}{
		{"", 0, "", ""},
		{"lamps", 5, "lam", "ps"},
		{"cafe\u0301s", 5, "caf", "e\u0301s"},
		{"the\u0301s", 4, "the\u0301", "s"},
		{"ab茶碗", 6, "ab", "碗"},
	} {
		if Width(c.line) != c.width || Prefix(c.line, 3) != c.prefix || Without(c.line, 3) != c.without {
			t.Errorf("%q gives %d, %q and %q", c.line, Width(c.line), Prefix(c.line, 3), Without(c.line, 3))
		}
	}
}
