package scan

import (
	"bytes"
	"testing"
)

func checkCensus(t *testing.T, piece []byte) {
	src := bytes.Repeat(piece, 1+3*PartSize/max(len(piece), 1))
	for _, run := range variants {
		run(func() { checkTallies(t, src) })
	}
}

func checkTallies(t *testing.T, src []byte) {
	tallies := new(Census).Of(src)
	if useVector && len(tallies)*PartSize < len(src) {
		t.Fatalf("%q has %d tallies", src, len(tallies))
	}
	for i, tally := range tallies {
		breaks, isASCII := 0, true
		for at := i * PartSize; at < min((i+1)*PartSize, len(src)); at++ {
			if src[at] == '\n' || (src[at] == '\r' && !bytes.HasPrefix(src[at:], []byte("\r\n"))) {
				breaks++
			}
			isASCII = isASCII && src[at] < 0x80
		}
		if tally.Breaks() != breaks || tally.IsASCII() != isASCII {
			t.Fatalf("part %d of %q: got %#x, want %d breaks, ASCII %v", i, src, tally, breaks, isASCII)
		}
	}
}

func TestCensusOfEveryPlace(t *testing.T) {
	checkCensus(t, []byte("\n"))
	for at := range PartSize + 1 {
		for _, rare := range []string{"\r\n", "\r", "\x80"} {
			checkCensus(t, append(append(bytes.Repeat([]byte("."), at), rare...), make([]byte, PartSize)...))
		}
	}
}
