package compress

import (
	"bytes"
	"errors"
	"io"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/klauspost/compress/zstd"

	"github.com/itemgraph/itemgraph/internal/fixture"
)

func compressed(coding, text string) []byte {
	var out bytes.Buffer
	w := NewWriter(&out, coding)
	fixture.Must(io.WriteString(w, text))
	fixture.Must(0, w.Close())
	return out.Bytes()
}

func decode(data []byte, limit int) (string, error) {
	var out bytes.Buffer
	err := Decode(&out, data, Detect(data), limit)
	return out.String(), err
}

func TestWhatFollowsTheMembers(t *testing.T) {
	for _, coding := range []string{Gzip, Zstd} {
		two := slices.Concat(compressed(coding, "one "), compressed(coding, "two"))
		for rest, isPadding := range map[string]bool{"": true, "\r\n": true, "\x00\x00": true, "<!-- -->": false} {
			data := slices.Concat(two, []byte(rest))
			if got, err := decode(data, 100); got != "one two" || err != nil {
				t.Errorf("%s, then %q: Decode gives %q, %v", coding, rest, got, err)
			}
			got, err := io.ReadAll(NewReader(iotest.OneByteReader(bytes.NewReader(data))))
			if string(got) != "one two" || (err == nil) != isPadding {
				t.Errorf("%s, then %q: NewReader gives %q, %v", coding, rest, got, err)
			}
		}
		if _, err := decode(two[:len(two)-3], 100); !errors.Is(err, io.ErrUnexpectedEOF) {
			t.Errorf("%s cut short: got %v", coding, err)
		}
	}
}

func TestLongWindowTakesOnlyTheLimit(t *testing.T) {
	text := strings.Repeat(string(fixture.Bytes(1, 200_000)), 2)
	data := compressed(Zstd, text)
	if data[descriptorAt]&singleSegment != 0 {
		t.Fatal("the frame has no window to change")
	}
	data[descriptorAt+1] = (31 - minWindowLog) << 3 // as zstd --long=31 writes it
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	got, err := decode(data, 1<<20)
	runtime.ReadMemStats(&after)
	if used := after.TotalAlloc - before.TotalAlloc; got != text || err != nil || used > 16<<20 {
		t.Errorf("got %d bytes and %v, with %d allocated", len(got), err, used)
	}
	if got, err := io.ReadAll(NewReader(bytes.NewReader(data))); string(got) != text || err != nil {
		t.Errorf("as a stream: got %d bytes and %v", len(got), err)
	}
}

func TestSingleSegmentStopsAtTheLimit(t *testing.T) {
	data := fixture.Must(zstd.NewWriter(nil, zstd.WithSingleSegment(true))).EncodeAll(make([]byte, 4<<20), nil)
	if got, err := decode(data, 200_000); len(got) != 200_000 || err != nil {
		t.Errorf("got %d bytes and %v", len(got), err)
	}
}

func TestParseCodings(t *testing.T) {
	for header, want := range map[string]string{
		"": "", "identity": "", "X-GZIP": "gzip", "br , identity,zstd": "br zstd",
		"none": "error", "gzip, UTF-8": "error", "br,br,br": "error",
	} {
		codings, err := ParseCodings(header)
		got := strings.Join(codings, " ")
		if errors.Is(err, ErrCoding) {
			got = "error"
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", header, got, want)
		}
	}
}

func TestNames(t *testing.T) {
	if stem, coding := CutExtension("a.nq.GZ"); stem != "a.nq" || coding != Gzip {
		t.Errorf("got %q, %q", stem, coding)
	}
	if _, coding := CutExtension("a.nq.bz2"); coding != "" || Stem("a.tar.bz2") != "a.tar" {
		t.Error("bzip2 is for reading only")
	}
}

// FuzzZstd holds the reading frame by frame, with rewritten headers, to the library's reading of the whole.
func FuzzZstd(f *testing.F) {
	const limit = 1 << 17
	f.Add(slices.Concat(compressed(Zstd, strings.Repeat("ab", 500)), compressed(Zstd, "")))
	f.Add(compressed(Zstd, strings.Repeat("a", 3*limit)))
	library := fixture.Must(zstd.NewReader(nil, zstd.WithDecoderMaxMemory(math.MaxInt32>>8)))
	f.Fuzz(func(t *testing.T, data []byte) {
		got, err := decode(data, limit)
		want, wantErr := library.DecodeAll(data, nil)
		if Detect(data) == Zstd && wantErr == nil && len(want) < limit && err == nil && got != string(want) {
			t.Errorf("got %q, want %q", got, want)
		}
	})
}
