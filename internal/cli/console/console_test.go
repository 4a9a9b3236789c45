package console

import (
	"strings"
	"testing"
)

func TestAMessageIsOneHarmlessLine(t *testing.T) {
	var out strings.Builder
	New(&out).Printf("%s: failed", "a\x1b[2J\nb.html")
	line, ended := strings.CutSuffix(out.String(), "b.html: failed\n")
	if !ended || strings.ContainsAny(line, "\x1b\n") {
		t.Errorf("got %q", &out)
	}
}

func TestABarMakesWayForAMessage(t *testing.T) {
	var out strings.Builder
	c := New(&out)
	c.draw(&out, Progress{Done: 5, Total: 10, Note: "1 of 2 archives"})
	if !strings.Contains(out.String(), "1 of 2 archives") || !strings.Contains(out.String(), "50%") {
		t.Errorf("the bar is %q", &out)
	}
	c.Printf("a message")
	if !strings.HasSuffix(out.String(), " \ra message\n") {
		t.Errorf("the bar was not wiped: %q", &out)
	}
}
