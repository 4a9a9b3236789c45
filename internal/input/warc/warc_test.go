package warc

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/zstd"

	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/internal/input/unpack"
	"github.com/itemgraph/itemgraph/limit"
)

// list returns each record's target and each damage's place, and checks that the workers make no difference.
func list(t testing.TB, archive []byte) []string {
	t.Helper()
	var results [2][]string
	for i, workers := range []int{1, 3} {
		for r := NewReader(iotest.HalfReader(bytes.NewReader(archive)), 1<<20, workers); ; {
			record, err := r.Next()
			if damage, ok := err.(*Damage); ok {
				results[i] = append(results[i], "damage at "+damage.Place.String())
			} else if err == nil {
				payload := record.Payload()
				// It must only not panic.
				_, _ = unpack.Bytes(payload.Data, payload.Source, limit.Set{PageSize: 1 << 20})
				results[i] = append(results[i], record.Target())
			} else if err == io.EOF {
				break
			} else {
				t.Fatal(err)
			}
		}
	}
	if !slices.Equal(results[0], results[1]) {
		t.Fatalf("one worker gives %q, and three %q", results[0], results[1])
	}
	return results[0]
}

func targets(n int) (names []string) {
	for i := range n {
		names = append(names, fmt.Sprintf("https://a.example/%d", i))
	}
	return names
}

func zstdFrames(options []zstd.EOption, parts ...string) (out []byte) {
	encoder := fixture.Must(zstd.NewWriter(nil, options...))
	for _, part := range parts {
		out = encoder.EncodeAll([]byte(part), out)
	}
	return out
}

var compressors = map[string]func(...string) []byte{
	"plain": func(parts ...string) []byte { return []byte(strings.Join(parts, "")) },
	"gzip":  fixture.Gzip,
	"zstd":  func(parts ...string) []byte { return zstdFrames(nil, parts...) },
}

func TestLayouts(t *testing.T) {
	records := fixture.Crawl("a", 60, 20_000) // several of the lookahead's pieces
	whole := strings.Join(records, "")
	for name, compress := range compressors {
		for layout, parts := range map[string][]string{
			"by record":    records,
			"whole":        {whole},
			"cut anywhere": {whole[:77], "", whole[77:900_001], whole[900_001:]},
		} {
			if got := list(t, compress(parts...)); !slices.Equal(got, targets(60)) {
				t.Errorf("%s, %s: got %q", name, layout, got)
			}
		}
	}
}

func TestZstdDictionary(t *testing.T) {
	records := fixture.Crawl("a", 40, 100)
	var samples [][]byte
	for _, record := range records {
		samples = append(samples, []byte(record))
	}
	dictionary := fixture.Must(zstd.BuildDict(zstd.BuildDictOptions{
		ID: 40_000, Contents: samples, History: samples[0], Offsets: [3]int{1, 4, 8},
	}))
	stored := zstdFrames(nil, string(dictionary))
	frameHeader := binary.LittleEndian.AppendUint32([]byte(dictionaryMagic), uint32(len(stored)))
	frames := zstdFrames([]zstd.EOption{zstd.WithEncoderDict(dictionary)}, records...)
	archive := slices.Concat(frameHeader, stored, frames)
	if got := list(t, archive); !slices.Equal(got, targets(40)) || !HasDictionary(archive) {
		t.Errorf("got %q", got)
	}
}

func TestAnArchiveInsideARecordIsNotOurs(t *testing.T) {
	var archive bytes.Buffer
	inner := string(fixture.Gzip(fixture.Crawl("inner", 40, 20_000)...))
	for _, record := range []string{fixture.Record("resource", "outer", "", inner), fixture.Response("last", "")} {
		w := fixture.Must(gzip.NewWriterLevel(&archive, gzip.NoCompression))
		fixture.Must(io.WriteString(w, record))
		w.Close()
	}
	if got := list(t, archive.Bytes()); !slices.Equal(got, []string{"outer", "last"}) {
		t.Errorf("got %q", got)
	}
}

func TestDamageCostsOneRecord(t *testing.T) {
	records := fixture.Crawl("a", 30, 20_000)
	length := func(change string) func(string) string {
		return func(s string) string { return strings.Replace(s, "Content-Length: 4", "Content-Length: "+change, 1) }
	}
	half := func(s string) string { return s[:len(s)/2] }
	flip := func(s string) string { return s[:len(s)/2] + string([]byte{s[len(s)/2] ^ 0x55}) + s[len(s)/2+1:] }
	same := func(s string) string { return s }
	places := []int{1, 17, 29}
	if testing.Short() {
		places = []int{17}
	}
	for name, compress := range compressors {
		for damage, change := range map[string][2]func(string) string{
			"short length": {length("3"), same}, "long length": {length("9"), same}, "no length": {length("x"), same},
			"no header": {func(s string) string { return s[10:] }, same}, "cut": {same, half},
			"cut header": {func(s string) string { return s[:70] }, same}, "flipped": {same, flip},
		} {
			for _, at := range places {
				if name == "plain" && damage == "flipped" {
					continue // nothing shows it
				}
				before := compress(records[:at]...)
				damaged := change[1](string(compress(change[0](records[at]))))
				archive := slices.Concat(before, []byte(damaged), compress(records[at+1:]...))
				want := targets(30)
				want[at] = fmt.Sprint("damage at offset ", len(before))
				if got := list(t, archive); !slices.Equal(got, want) {
					t.Errorf("%s, %s at %d: got %q", name, damage, at, got[at-1:min(at+3, len(got))])
				}
			}
		}
	}
}

func TestSourceFailureIsNotDamage(t *testing.T) {
	lost := errors.New("connection lost")
	for name, compress := range compressors {
		archive := compress(fixture.Crawl("a", 5, 1000)...)
		for _, cut := range []int{0, 2, len(archive) / 2, len(archive) - 10} {
			r := NewReader(io.MultiReader(bytes.NewReader(archive[:cut]), iotest.ErrReader(lost)), 1<<20, 2)
			var err error
			for err == nil {
				_, err = r.Next()
			}
			if err != lost {
				t.Errorf("%s cut at %d: got %v", name, cut, err)
			}
		}
	}
}

func TestLargeRecordIsPassedOver(t *testing.T) {
	archive := fixture.Response("big", strings.Repeat("x", 9<<20)) + fixture.Response("small", "")
	r := NewReader(strings.NewReader(archive), 100, 1)
	big := fixture.Must(r.Next())
	small := fixture.Must(r.Next())
	if !big.TooLarge || !big.Payload().MayBePage || small.Target() != "small" || cap(r.buffer) > 4<<20 {
		t.Errorf("got %v with a buffer of %d", big.TooLarge, cap(r.buffer))
	}
}

func TestBodies(t *testing.T) {
	page := fixture.Product(fmt.Sprintf("%x", fixture.Bytes(1, 100_000)))
	zipped := string(fixture.Gzip(page))
	var squeezed bytes.Buffer
	w := brotli.NewWriter(&squeezed)
	fixture.Must(io.WriteString(w, page))
	w.Close()
	chunked := func(s string) string {
		return fmt.Sprintf("5\r\n%s\r\n%x;ext\r\n%s\r\n0\r\n\r\n", s[:5], len(s)-5, s[5:])
	}
	for name, c := range map[string]struct{ warc, http, body string }{
		"chunked":         {"", "Transfer-Encoding: chunked\r\n", chunked(page)},
		"chunked gzip":    {"", "transfer-encoding: Chunked\r\nContent-Encoding: gzip\r\n", chunked(zipped)},
		"brotli":          {"", "Content-Encoding: br\r\n", squeezed.String()},
		"renamed headers": {"", "X-Crawler-Content-Encoding: gzip\r\nX-Crawler-Transfer-Encoding: chunked\r\n", page},
		"already decoded": {"", "Content-Encoding: br\r\nTransfer-Encoding: chunked\r\nbad line\r\n", page},
		"truncated gzip":  {"WARC-Truncated: length\r\n", "Content-Encoding: gzip\r\n", zipped[:len(zipped)-8]},
	} {
		block := "HTTP/1.1 200 OK\r\nContent-Type: text/html;\r\n charset=gbk\r\n" + c.http + "\r\n" + c.body
		archive := fixture.Record("response", "<https://a.example/>", c.warc, block)
		record := fixture.Must(NewReader(strings.NewReader(archive), 1<<20, 1).Next())
		payload := record.Payload()
		got, err := unpack.Bytes(payload.Data, payload.Source, limit.Set{})
		if err != nil || string(got.Bytes) != page || got.Encoding != "gbk" || got.Address != "https://a.example/" {
			t.Errorf("%s: got %v, %d bytes, charset %q", name, err, len(got.Bytes), got.Encoding)
		}
	}
}

// FuzzReader checks that reading any WARC or ARC file ends.
func FuzzReader(f *testing.F) {
	for _, compress := range compressors {
		f.Add(compress(fixture.Crawl("a", 2, 4)...))
	}
	const encoded = "HTTP/1.1 200 OK\nTransfer-Encoding: chunked\nContent-Encoding: deflate\n\n1\r\nx\r\n0\r\n"
	f.Add([]byte(fixture.Record("response", "u", "", encoded)))
	f.Add([]byte(arcVersion + arcRecord("http://a.example/", "", "<p>")))
	f.Add(overlappingMembers(5))
	f.Fuzz(func(t *testing.T, archive []byte) {
		list(t, archive)
		list(t, fixture.Gzip(string(archive[:len(archive)/2]), string(archive[len(archive)/2:])))
	})
}
