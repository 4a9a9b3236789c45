// Package compress recognizes, undoes and applies compression.
//
// A coding is a kind of compression, named as in HTTP's Content-Encoding; "" is none. A member is a part of gzip or
// zstd data that can be undone by itself. Those formats allow any number of members, one after another.
package compress

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
)

// The codings.
const (
	Gzip    = "gzip"
	Zstd    = "zstd"
	Brotli  = "br"
	Deflate = "deflate"
	Bzip2   = "bzip2" // of files only
)

// Accept is the value of an Accept-Encoding header for all that [Decode] undoes.
const Accept = "gzip, deflate, br, zstd"

// The first bytes of a member.
const (
	GzipMagic = "\x1F\x8B\x08"
	ZstdMagic = "\x28\xB5\x2F\xFD"
)

// MagicLength is how much of a file [Detect] needs.
const MagicLength = 10

// Detect returns the coding that data starts with: [Gzip], [Zstd], [Bzip2] or "".
func Detect(data []byte) string {
	switch {
	case bytes.HasPrefix(data, []byte(GzipMagic)):
		return Gzip
	case bytes.HasPrefix(data, []byte(ZstdMagic)), isSkippableFrame(data):
		return Zstd
	case len(data) >= MagicLength && string(data[:3]) == "BZh" && string(data[4:10]) == "1AY&SY":
		return Bzip2
	}
	return ""
}

func isSkippableFrame(data []byte) bool {
	return len(data) > 3 && data[0]&0xF0 == 0x50 && string(data[1:4]) == "\x2A\x4D\x18"
}

// ErrCoding is the error for a Content-Encoding header that asks for more than [Accept] offers.
var ErrCoding = errors.New("unsupported content encoding")

// maxCodings keeps a header from asking for the work of many pages.
const maxCodings = 2

// ParseCodings returns the codings of a Content-Encoding header, in the order in which they were applied.
func ParseCodings(header string) ([]string, error) {
	var codings []string
	for label := range strings.SplitSeq(header, ",") {
		coding := strings.ToLower(strings.TrimSpace(label))
		switch coding {
		case "", "identity":
			continue
		case "x-gzip":
			coding = Gzip
		}
		known := coding == Gzip || coding == Zstd || coding == Brotli || coding == Deflate
		if !known || len(codings) == maxCodings {
			return nil, fmt.Errorf("%w: %.60q", ErrCoding, header)
		}
		codings = append(codings, coding)
	}
	return codings, nil
}
