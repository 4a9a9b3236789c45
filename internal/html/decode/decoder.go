package decode

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/transform"

	"github.com/itemgraph/itemgraph/internal/html/scan"
)

// The tables are those of golang.org/x/text. Its decoders take a byte at a time,
// so these copy ASCII themselves, which is most of a page in any language.

// A decoder fills dst with whole characters from src, which is all that is left of a page.
// What it cannot read becomes U+FFFD.
type decoder interface {
	decode(dst, src []byte) (wrote, read int)
}

func newDecoder(name string) decoder {
	if name == "gbk" || name == "gb18030" {
		// The Encoding standard reads the two alike.
		return &multiByte{simplifiedchinese.GB18030.NewDecoder(), missingChinese}
	}
	encoding, _ := htmlindex.Get(name) // a name is one of its labels
	library := encoding.NewDecoder()
	switch {
	case name == "shift_jis":
		return &multiByte{library, missingJapanese}
	case name == utf8Name:
		return brokenUTF8{}
	case name == "big5", name == "euc-jp", name == "euc-kr":
		return &multiByte{library: library}
	case extendsASCII(name):
		return newSingleByte(library)
	}
	return plain{library}
}

// plain leaves everything to the library.
type plain struct{ library transform.Transformer }

func (d plain) decode(dst, src []byte) (wrote, read int) {
	wrote, read, _ = d.library.Transform(dst, src, true) // its only error is that dst is full
	return wrote, read
}

// brokenUTF8 stands in for the library's decoder, which stops short of the end of a small dst.
type brokenUTF8 struct{}

func (brokenUTF8) decode(dst, src []byte) (wrote, read int) {
	for {
		length := copyASCII(dst[wrote:], src[read:])
		wrote += length
		read += length
		r, width := utf8.DecodeRune(src[read:])
		if width == 0 || utf8.RuneLen(r) > len(dst)-wrote {
			return wrote, read
		}
		// One U+FFFD stands for all that could have been the start of a character.
		for read+width < len(src) && !utf8.FullRune(src[read:read+width+1]) {
			width++
		}
		wrote += utf8.EncodeRune(dst[wrote:], r)
		read += width
	}
}

// singleByte holds the characters of the bytes above ASCII.
type singleByte [128]rune

func newSingleByte(library transform.Transformer) *singleByte {
	const lastControl = 0x9F
	var high [128]byte
	for i := range high {
		high[i] = byte(utf8.RuneSelf + i)
	}
	text, _, _ := transform.Bytes(library, high[:])
	table := singleByte(bytes.Runes(text))
	// The standard gives a control character its own number where the library has nothing.
	for i, r := range table[:lastControl+1-utf8.RuneSelf] {
		if r == utf8.RuneError {
			table[i] = rune(high[i])
		}
	}
	return &table
}

func (d *singleByte) decode(dst, src []byte) (wrote, read int) {
	for read < len(src) && wrote < len(dst) {
		c := src[read]
		if c < utf8.RuneSelf {
			length := copyASCII(dst[wrote:], src[read:])
			wrote += length
			read += length
			continue
		}
		r := d[c-utf8.RuneSelf]
		if utf8.RuneLen(r) > len(dst)-wrote {
			break
		}
		wrote += utf8.EncodeRune(dst[wrote:], r)
		read++
	}
	return wrote, read
}

// multiByte is for an encoding that extends ASCII and has no state.
type multiByte struct {
	library transform.Transformer
	missing func(lead, trail byte) rune // if set, a character that the library lacks, or 0
}

const replacement = "\uFFFD"

func (d *multiByte) decode(dst, src []byte) (wrote, read int) {
	// A step that meets an error is taken twice, so steps start small again after one.
	const leastStep, mostStep = utf8.UTFMax, 64
	for step := mostStep; ; {
		length := copyASCII(dst[wrote:], src[read:])
		wrote += length
		read += length

		out := dst[wrote:min(wrote+step, len(dst))]
		made, took, _ := d.library.Transform(out, src[read:], true)
		if took == 0 {
			return wrote, read
		}
		switch bad := bytes.Index(out[:made], []byte(replacement)); {
		case bad < 0:
			step = min(2*step, mostStep)
		case bad > 0:
			made, took, _ = d.library.Transform(out[:bad], src[read:], true)
			step = leastStep
		default:
			made, took = len(replacement), d.mend(out[:len(replacement)], src[read:])
			step = leastStep
		}
		wrote += made
		read += took
	}
}

// mend decodes the first character of src, which the library takes for an error, and returns its width.
// Every character that it can give fills dst.
func (d *multiByte) mend(dst, src []byte) (width int) {
	_, width, _ = d.library.Transform(dst, src, true)
	if width != 2 {
		return max(width, 1)
	}
	if d.missing != nil {
		if r := d.missing(src[0], src[1]); r != 0 {
			utf8.EncodeRune(dst, r)
			return width
		}
	}
	if src[1] < utf8.RuneSelf {
		return 1 // an error never takes an ASCII byte with it
	}
	return width
}

// copyASCII copies the ASCII that src starts with, as far as it fits, and returns its length.
func copyASCII(dst, src []byte) int {
	src = src[:min(len(src), len(dst))]
	// Text in another script has only a space or two between words.
	if len(src) >= 2 && src[0] < utf8.RuneSelf && src[1] >= utf8.RuneSelf {
		dst[0] = src[0]
		return 1
	}
	return copy(dst, src[:scan.ASCIILength(src)])
}
