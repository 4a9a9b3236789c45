// Package sniff tells what a file is from its media type, its name and its first bytes.
//
// A page is one HTML document. An archive is a WARC or ARC file. A container is a zip or tar file, which holds
// files as a folder does, or a dump, which is JSON Lines with a page to a line.
package sniff

import (
	"iter"
	"mime"
	"strings"
)

// ContentType returns the media type, in lower case, and the charset of a Content-Type header.
// The values of a repeated header are to be joined with commas. The last valid one counts.
//
// https://fetch.spec.whatwg.org/#concept-header-extract-mime-type
func ContentType(header string) (mediaType, charset string) {
	var firstCharset string // of the values that have the present type
	for value := range splitUnquoted(header, ',') {
		essence, parameters := cutEssence(value)
		if essence == "" || essence == "*/*" {
			continue
		}
		charset = charsetOf(parameters)
		if essence != mediaType {
			mediaType = essence
			firstCharset = charset
		} else if charset == "" {
			charset = firstCharset
		}
	}
	return mediaType, charset
}

// cutEssence returns "" for a value that has no type and subtype. As in Chromium, white space ends them too.
func cutEssence(value string) (essence, parameters string) {
	value = strings.TrimSpace(value)
	end := strings.IndexAny(value, "; \t")
	if end < 0 {
		end = len(value)
	}
	kind, subtype, _ := strings.Cut(value[:end], "/")
	if kind == "" || subtype == "" || strings.ContainsAny(value[:end], `"=<>`) {
		return "", ""
	}
	return strings.ToLower(value[:end]), value[end:]
}

// charsetOf parses the parameters one at a time, so that a malformed one costs only itself.
func charsetOf(parameters string) string {
	for parameter := range splitUnquoted(parameters, ';') {
		if !strings.Contains(parameter, "=") {
			continue
		}
		_, parsed, _ := mime.ParseMediaType("x/x;" + parameter)
		if charset := parsed["charset"]; charset != "" {
			return charset
		}
	}
	return ""
}

// splitUnquoted splits at the separators that are outside quoted strings.
func splitUnquoted(text string, separator byte) iter.Seq[string] {
	return func(yield func(string) bool) {
		start := 0
		quoted := false
		for i := 0; i < len(text); i++ {
			switch c := text[i]; {
			case c == '\\' && quoted:
				i++
			case c == '"':
				quoted = !quoted
			case c == separator && !quoted:
				if !yield(text[start:i]) {
					return
				}
				start = i + 1
			}
		}
		yield(text[start:])
	}
}

// IsHTMLType reports whether a media type is one of HTML's.
func IsHTMLType(mediaType string) bool {
	return mediaType == "text/html" || mediaType == "application/xhtml+xml"
}

// IsXMLType reports whether a page of a media type is XHTML.
func IsXMLType(mediaType string) bool {
	return mediaType == "application/xhtml+xml" || mediaType == "application/xml" || mediaType == "text/xml"
}

// IsVagueType reports whether a media type is one that servers give to files that they do not know.
func IsVagueType(mediaType string) bool {
	switch mediaType {
	case "", "text/plain", "unknown/unknown", "application/unknown":
		return true
	}
	return strings.HasSuffix(mediaType, "/octet-stream")
}

// MayBePageType reports whether a file of a media type is worth reading to see if it is a page.
func MayBePageType(mediaType string) bool {
	switch mediaType {
	case "multipart/related", "message/rfc822", "application/x-mimearchive": // MHTML
		return true
	}
	return IsHTMLType(mediaType) || IsXMLType(mediaType) || IsVagueType(mediaType)
}
