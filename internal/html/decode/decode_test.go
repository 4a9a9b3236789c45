package decode

import (
	"bytes"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"

	"github.com/itemgraph/itemgraph/internal/fixture"
	"github.com/itemgraph/itemgraph/internal/html/scan"
	"github.com/itemgraph/itemgraph/item"
)

const cyrillicXML = `<?xml version="1.0" encoding='windows-1251'?>`

// read decodes a page whose meta elements have these labels.
func read(page, label string, xml bool, metas ...string) Text {
	text := Open([]byte(page), label, xml, new(scan.Census))
	text.DecodeTo(len(page))
	text.Redeclare(slices.Values(metas))
	return text
}

func TestChoiceOfEncoding(t *testing.T) {
	for _, c := range []struct {
		name, page, label, meta string
		xml                     bool
		want                    string // the end of the text
	}{
		{name: "undeclared", page: "\xE9\x80.", want: "é€."},
		{name: "a mark over a label", page: "\uFEFFé", label: "gbk", want: "é"},
		{name: "a mark for UTF-16", page: "\xFF\xFE\xE9\x00", label: "gbk", want: "é"},
		{name: "a label over valid UTF-8", page: "é", label: "latin1", want: "Ã©"},
		{name: "a label over a meta", page: "\xE9.", label: "latin1", meta: "koi8-r", want: "é."},
		{name: "an unknown label", page: "é", label: "nonsense", want: "é"},
		{name: "valid UTF-8 over a meta", page: "é", meta: "koi8-r", want: "é"},
		{name: "valid UTF-8 over an XML declaration", page: cyrillicXML + "é", xml: true, want: "é"},
		{name: "UTF-8 that is cut short", page: "é\xE6\x97", meta: "koi8-r", want: "é\uFFFD"},
		{name: "a meta", page: "\xE9.", meta: "koi8-r", want: "И."},
		{name: "a meta for UTF-16", page: "é\xFF", meta: "utf-16", want: "é\uFFFD"},
		{name: "ISO-2022-JP", page: "\x1B$BF|\x1B(B", meta: "iso-2022-jp", want: "日"},
		{name: "an XML declaration", page: cyrillicXML + "\xE9.", want: "й."},
		{name: "a meta over an XML declaration", page: cyrillicXML + "\xE9.", meta: "koi8-r", want: "И."},
		{name: "the reverse in XML", page: cyrillicXML + "\xE9.", meta: "koi8-r", xml: true, want: "й."},
		{name: "a late XML declaration", page: " " + cyrillicXML + "\xE9.", want: "é."},
		{name: "an encoding past the declaration", page: "<?xml?><a encoding='koi8-r'>\xE9.", want: "é."},
		{name: "UTF-16LE with no mark", page: "<\x00?\x00x\x00\xE9\x00", want: "<?xé"},
		{name: "UTF-16BE with no mark", page: "\x00<\x00?\x00x\x00\xE9", meta: "koi8-r", want: "<?xé"},
	} {
		if got := read(c.page, c.label, c.xml, c.meta); !bytes.HasSuffix(got.Bytes, []byte(c.want)) {
			t.Errorf("%s: got %q as %s, want %q", c.name, got.Bytes, got.name, c.want)
		}
	}
}

func TestWhatTheLibraryLacks(t *testing.T) {
	for _, c := range []struct{ label, page, want string }{
		{"gb2312", "\xBA\xC3\x94\x39\xFC\x36\x81\x30\x85\x33\x81\x30\x89\x38\x80", "好😀®ß€"},
		{"gbk", "\xAA\xA1\xF8\xA1\xA1\x40\xA6\xD9\xFE\xA0", "\uE000\uE234\uE4C6\uFE10\u9FBB"},
		{"gb18030", "\x84\x31\xA4\x37a", "\uFFFDa"},
		{"gb18030", "\xA9\x58\xA9<", "\uFFFD\uFFFD<"},
		{"shift_jis", "\xF0\x40\xF9\xFC", "\uE000\uE757"},
		{"shift_jis", "\x82\x40", "\uFFFD@"},
		{"big5", "\x81\x40\x88\x62", "\uFFFD@\u00CA\u0304"},
		{"latin1", "\x81\x9D", "\u0081\u009D"},
		{"iso-8859-2", "\x80\xA1", "\u0080Ą"},
		{"iso-8859-3", "\xA5", "\uFFFD"},
	} {
		if got := Page([]byte(c.page), c.label).Bytes; string(got) != c.want {
			t.Errorf("%q in %s is %+q, want %+q", c.page, c.label, got, c.want)
		}
	}
}

func TestTextThatNeedsNoDecodingIsNotCopied(t *testing.T) {
	page := []byte("<p>plain")
	for _, label := range []string{"", "utf-8", "iso-8859-1", "shift_jis"} {
		text := Open(page, label, false, new(scan.Census))
		if !text.Whole() || text.Shifted() || &text.Bytes[0] != &page[0] {
			t.Errorf("ASCII is copied under the label %q", label)
		}
	}
}

func TestDecodingStopsEarly(t *testing.T) {
	text := Open(bytes.Repeat([]byte("caf\xE9 "), 10_000), "", false, new(scan.Census))
	text.DecodeTo(1000)
	if text.read < 1000 || text.read > 1200 || text.Whole() {
		t.Errorf("read %d bytes for 1000", text.read)
	}
}

func TestDoubt(t *testing.T) {
	for _, c := range []struct {
		page, label, meta string
		cause             item.Cause
		encoding, before  string
	}{
		{page: "é"},
		{page: "é\xE6"},
		{page: "e", label: "latin1"},
		{page: "\xE9.", label: "latin1"},
		{page: "\xE9.", meta: "latin1"},
		{page: "é", meta: "latin1"},
		{page: "\xC3\xA9\xBA\xC3.", meta: "gbk"},
		{page: "\xFF\xFE\xE9\x00"},
		{"é\xFF.", "", "", item.CauseUndeclaredEncoding, "windows-1252", "Ã©"},
		{"é" + strings.Repeat(" ", 2000) + "\xFF.", "", "", item.CauseUndeclaredEncoding, "utf-8", " "},
		{"aé", "latin1", "", item.CauseLooksLikeUTF8, "windows-1252", "a"},
		{"aé\xFF", "", "latin1", item.CauseLooksLikeUTF8, "windows-1252", "aÃ©"},
		{"a\xE9.", "utf8", "", item.CauseInvalidUTF8, "utf-8", "a"},
	} {
		text := read(c.page, c.label, false, c.meta)
		d, doubted := text.Doubt()
		before := string(text.Bytes[:d.Offset])
		if doubted != (c.cause != "") || d.Cause != c.cause || d.Encoding != c.encoding ||
			!strings.Contains(d.Message, c.encoding) || !strings.HasSuffix(before, c.before) {
			t.Errorf("%.20q under %q and %q: got %+v", c.page, c.label, c.meta, d)
		}
	}
}

var labels = strings.Fields(`utf-8 utf-16le utf-16be latin1 koi8-r x-user-defined replacement
	gb18030 big5 shift_jis euc-jp euc-kr iso-2022-jp`)

// checkDecoding holds decoding in steps to decoding at once, and that to the library wherever it meets no error.
func checkDecoding(t *testing.T, page []byte, choice uint8) {
	label := labels[int(choice)%len(labels)]
	whole := Page(page, label)
	if !utf8.Valid(whole.Bytes) {
		t.Fatalf("%q in %s is %q", page, label, whole.Bytes)
	}
	library := fixture.Must(fixture.Must(htmlindex.Get(whole.name)).NewDecoder().Bytes(whole.page))
	comparable := whole.name == utf8Name || !bytes.Contains(library, []byte(replacement))
	if comparable && !bytes.Equal(whole.Bytes, library) {
		t.Fatalf("%q in %s is %q, and %q to the library", page, label, whole.Bytes, library)
	}

	stepped := Open(page, label, false, new(scan.Census))
	for offset := range len(page) + 1 {
		stepped.DecodeTo(offset)
		end := int32(len(stepped.Bytes))
		whole.Unshift([]*int32{&end})
		// An escape of ISO-2022-JP has no width, so it may fall on either side.
		if want := stepped.marked + stepped.read; int(end) != want && whole.name != iso2022Name {
			t.Fatalf("%q in %s: offset %d is unshifted to %d, want %d", page, label, len(stepped.Bytes), end, want)
		}
	}
	if !stepped.Whole() || !bytes.Equal(stepped.Bytes, whole.Bytes) {
		t.Fatalf("%q in %s is %q in steps, and %q at once", page, label, stepped.Bytes, whole.Bytes)
	}
	if d, _ := whole.Doubt(); d.Offset > len(whole.Bytes) {
		t.Fatalf("%q in %s has a doubt past its end", page, label)
	}
}

func TestRandomBytes(t *testing.T) {
	for seed := range uint64(2000) {
		page := fixture.Bytes(seed, int(seed%60))
		for i, c := range page {
			page[i] = []byte{c, c | 0xA0, c&7 | '0', c & 0x7F}[(int(seed)+i/4)%4]
		}
		checkDecoding(t, page, uint8(seed))
	}
}

// FuzzDecoding checks that decoding in steps equals decoding at once, and offsets lead back.
func FuzzDecoding(f *testing.F) {
	f.Add([]byte("<p>\xBA\xC3\x94\x39\xFC\x36\x1B$BF|"), uint8(7))
	f.Fuzz(func(t *testing.T, page []byte, choice uint8) { checkDecoding(t, page[:min(len(page), 300)], choice) })
}
