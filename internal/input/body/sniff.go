package body

import (
	"bytes"
	"encoding/json"
	"net/http"
	"strings"

	"github.com/itemgraph/itemgraph/internal/html/decode"
)

// SniffLength is how much of a file [LooksLikeHTML] and [Coding] need.
const SniffLength = 512

// A NotHTMLError says what an input is instead.
type NotHTMLError struct{ Found string }

func (e *NotHTMLError) Error() string { return "not HTML but " + e.Found }

// IsHTML reports whether a media type is one of HTML's.
func IsHTML(mediaType string) bool {
	return mediaType == "text/html" || mediaType == "application/xhtml+xml"
}

// MayBeHTML also allows the types that servers give to files that they do not know.
func MayBeHTML(mediaType string) bool {
	return IsHTML(mediaType) || mediaType == "" || mediaType == "text/plain" || strings.HasSuffix(mediaType, "/octet-stream")
}

// LooksLikeHTML reports whether a browser would take data of no stated type for HTML.
func LooksLikeHTML(data []byte) bool {
	return strings.HasPrefix(http.DetectContentType(bytes.TrimPrefix(data, []byte("\uFEFF"))), "text/html")
}

// CheckHTML refuses data that is clearly something else. Any text can be an HTML fragment.
func CheckHTML(data []byte, encoding string) error {
	start := data[:min(len(data), SniffLength)]
	switch text := bytes.TrimLeft(start, " \t\r\n\uFEFF"); {
	case bytes.HasPrefix(start, []byte("WARC/")):
		return &NotHTMLError{"a web archive; give it a name that ends in .warc, .warc.gz or .warc.zst"}
	case !decode.KeepsASCII(start, encoding):
	case bytes.HasPrefix(start, []byte("<\x00")), bytes.HasPrefix(start, []byte("\x00<")):
		return &NotHTMLError{"binary data; if it is UTF-16 with no byte order mark, name its encoding (utf-16le or utf-16be)"}
	case bytes.HasPrefix(text, []byte("<")):
	case bytes.HasPrefix(start, []byte("%PDF-")), isBinary(start):
		return &NotHTMLError{"binary data (" + http.DetectContentType(start) + ")"}
	case len(text) > 0 && (text[0] == '{' || text[0] == '[') && json.Valid(bytes.TrimPrefix(data, []byte("\uFEFF"))):
		return &NotHTMLError{"JSON"}
	case len(text) > 0 && bytes.IndexByte(data, '<') < 0:
		return &NotHTMLError{"text with no tags"}
	}
	return nil
}

// isBinary reports whether data has more control characters than any text. Random bytes have one in ten.
func isBinary(data []byte) bool {
	const escape = 0x1B // of ISO-2022-JP
	controls := 0
	for _, c := range data {
		if c < '\t' || c > '\r' && c < ' ' && c != escape {
			controls++
		}
	}
	return controls > 2+len(data)/25
}
