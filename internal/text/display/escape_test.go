package display

import (
	"encoding/json"
	"io"
	"strings"
	"testing"
	"testing/iotest"
)

func escaped(r io.Reader) string {
	var out strings.Builder
	_, _ = io.Copy(Escaping(&out), r)
	return out.String()
}

func TestEscapingHoweverWritesAreCut(t *testing.T) {
	const text, want = "é\x1b[1m\n\x7f\u009b\u202e\u061c\u2028\x9b日", "é\x1b[1m\n" + `\u007F\u009B\u202E\u061C\u2028\uFFFD日`
	if got := escaped(iotest.OneByteReader(strings.NewReader(text))); got != want {
		t.Errorf("got %q", got)
	}
}

func TestEscapedJSONMeansTheSame(t *testing.T) {
	var all strings.Builder
	for r := range rune(0x2100) {
		all.WriteRune(r)
	}
	data, _ := json.Marshal(all.String())
	out := escaped(strings.NewReader(string(data)))
	var back string
	if err := json.Unmarshal([]byte(out), &back); err != nil || back != all.String() || String(out) != out {
		t.Errorf("%v, %q", err, out)
	}
}
