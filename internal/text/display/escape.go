package display

import (
	"fmt"
	"io"
	"unicode/utf8"

	"golang.org/x/text/transform"
)

// Escaping returns a writer that spells as \uXXXX each character from DEL up that [Rune] replaces. JSON, N-Triples and
// Turtle read that as the same character. Those below a space pass, since a format lays itself out and colours itself
// with them, and so must deal with the page's own.
func Escaping(w io.Writer) io.Writer { return transform.NewWriter(w, escaper{}) }

type escaper struct{ transform.NopResetter }

func (escaper) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	for read < len(src) {
		if len(dst)-written < len(`\uXXXX`) {
			return written, read, transform.ErrShortDst
		}
		if src[read] < 0x7F {
			dst[written] = src[read]
			written++
			read++
			continue
		}
		if !atEOF && !utf8.FullRune(src[read:]) {
			return written, read, transform.ErrShortSrc
		}
		r, size := utf8.DecodeRune(src[read:])
		spelled := src[read : read+size]
		isStrayByte := r == utf8.RuneError && size == 1
		if isStrayByte || Rune(r) != r {
			spelled = fmt.Appendf(nil, `\u%04X`, r)
		}
		written += copy(dst[written:], spelled)
		read += size
	}
	return written, read, nil
}
