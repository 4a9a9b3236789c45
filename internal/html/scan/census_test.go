package scan

import (
	"bytes"
	"testing"
)

func checkCensus(t *testing.T, piece []byte) {
	src := bytes.Repeat(piece, 1+3*PartSize/max(len(piece), 1))
	tallies := Census(src)
	if useVector && len(piece) > 0 && len(tallies) < 2 {
		t.Fatalf("%q has %d tallies", src, len(tallies))
	}
	for i, tally := range tallies {
		breaks, isASCII := 0, true
		for at := i * PartSize; at < (i+1)*PartSize; at++ {
			if src[at] == '\n' || (src[at] == '\r' && src[at+1] != '\n') {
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
