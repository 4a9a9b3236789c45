package warc

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph/internal/fixture"
)

// A meteredFraming adds up the bytes that the search for the end of each header can cover.
type meteredFraming struct {
	warcFraming
	searched *int
}

func (m meteredFraming) header(w *window) (head, error) {
	h, err := m.warcFraming.header(w)
	if h.size > 0 {
		*m.searched += h.size
	} else if err == errHeader {
		*m.searched += min(len(w.unread()), maxHeader)
	}
	return h, err
}

// lastTarget reads to the end.
func lastTarget(t *testing.T, r *Reader) (target string) {
	for {
		record, err := r.Next()
		if _, damaged := err.(*Damage); err == nil {
			target = record.Target()
		} else if err == io.EOF {
			return target
		} else if !damaged {
			t.Fatal(err)
		}
	}
}

func TestBadHeadersAreSearchedOnlyAFewTimes(t *testing.T) {
	units := []string{"WARC/1.1\r\n", "WARC/1.1\r\na: b\r\n", "a: WARC/1.1\n", "WARC/1.1\nContent-Length: 3\n"}
	first := fixture.Response("first", "")
	for _, unit := range units {
		for _, count := range []int{5000, 110_000} { // within the greatest header, and past it
			for _, end := range []string{"", "\r\nnot its block"} {
				archive := first + strings.Repeat(unit, count) + end + fixture.Response("last", "")
				searched := 0
				r := NewReader(strings.NewReader(archive), 1<<20, 1)
				r.framing = meteredFraming{searched: &searched}
				if got := lastTarget(t, r); got != "last" || searched > 3*len(archive) {
					t.Errorf("%d of %q: searched %d bytes, and ended at %q", count, unit, searched, got)
				}
			}
		}
	}
}

// overlappingMembers returns gzip members that each start a record, and run through all the others before they fail.
func overlappingMembers(count int) []byte {
	const gzipHeader = "\x1F\x8B\x08\x00\x00\x00\x00\x00\x00\xFF"
	stored := func(data string) string {
		sizes := binary.LittleEndian.AppendUint32(nil, uint32(len(data))|uint32(^uint16(len(data)))<<16)
		return "\x00" + string(sizes) + data
	}
	return []byte(strings.Repeat(stored(gzipHeader+stored("WARC/1.1\r\n")), count) + "\x07")
}

func TestOverlappingMembersAreReadOnlyAFewTimes(t *testing.T) {
	archive := slices.Concat(fixture.Gzip(fixture.Response("first", "")), overlappingMembers(20_000),
		fixture.Gzip(fixture.Response("last", "")))
	for _, workers := range []int{1, 3} {
		r := NewReader(bytes.NewReader(archive), 1<<20, workers)
		if got := lastTarget(t, r); got != "last" || r.members.produced > int64(8*len(archive)) {
			t.Errorf("inflated %d bytes from %d, and ended at %q", r.members.produced, len(archive), got)
		}
	}
}

func arcRecord(target, more, page string) string {
	block := "HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\n" + page
	return fmt.Sprintf("%s 192.0.2.1 20120102030405 text/html %s%d\n%s\n", target, more, len(block), block)
}

const arcVersion = "filedesc://a.arc 0.0.0.0 20120102030405 text/plain 30\n1 0 Test\nURL IP-address Date\n\n"

func TestARC(t *testing.T) {
	records := []string{
		arcVersion,
		arcRecord("http://a.example/a b", "", "<p>one\n"),
		strings.Replace(arcRecord("http://a.example/short", "", "<p>two"), " 50\n", " 47\n", 1),
		arcRecord("http://a.example/2", "200 - - 0 a.arc ", "<p>version 2"),
	}
	for name, compress := range compressors {
		damage := fmt.Sprint("damage at offset ", len(compress(records[:2]...)))
		want := []string{"filedesc://a.arc", "http://a.example/a b", damage, "http://a.example/2"}
		if got := list(t, compress(records...)); !slices.Equal(got, want) {
			t.Errorf("%s: got %q", name, got)
		}
	}
	record := fixture.Must(NewReader(strings.NewReader(records[1]), 100, 1).Next())
	if record.Date() != "2012-01-02T03:04:05Z" || string(record.Payload().Data) != "<p>one\n" {
		t.Errorf("got %s, %q", record.Date(), record.Payload().Data)
	}
}

func TestPayloads(t *testing.T) {
	const (
		interim = "HTTP/1.1 100 Continue\r\n\r\n"
		ok      = "HTTP/1.1 200 OK\r\n"
		html    = "Content-Type: text/html\r\n"
	)
	for block, want := range map[string]string{
		interim + "HTTP/1.1 103 Hints\r\nLink: x\r\n\r\n" + ok + html + "\r\n<p>": "page success",
		interim + "HTTP/1.1 404 No\r\n" + html + "\r\n<p>":                        "page",
		ok + "Content-Type: text/plain\r\n" + html + "\r\n<p>":                    "page success",
		ok + html + "Content-Length: 99\r\n\r\n<p>":                               "page success truncated",
		ok + html + "Content-Length: 99\r\n\r\n</html>\n":                         "page success",
		ok + "Content-Type: text/xml\r\n\r\n<html>":                               "page success",
		ok + "Content-Type: text/xml\r\n\r\n<urlset>":                             "success",
		ok + "Content-Type: image/png\r\n\r\n<html>":                              "success",
	} {
		archive := strings.NewReader(fixture.Record("response", "https://a.example/", "", block))
		payload := fixture.Must(NewReader(archive, 1<<20, 1).Next()).Payload()
		for word, got := range map[string]bool{
			"page": payload.MayBePage, "success": payload.Success, "truncated": payload.Truncated,
		} {
			if got != strings.Contains(want, word) {
				t.Errorf("%q: %s is %v", block, word, got)
			}
		}
	}
}
