package warc

import (
	"bytes"
	"errors"
	"io"
	"net/http/httputil"
	"strings"

	"github.com/itemgraph/itemgraph/internal/input/body"
	"github.com/itemgraph/itemgraph/limit"
)

// A Record is one record of an archive.
type Record struct {
	Place
	TooLarge bool // only the start of its block was kept

	header header
	block  []byte
}

// Type returns the record's WARC-Type.
func (r *Record) Type() string { return strings.ToLower(r.header.get("WARC-Type")) }

// ID returns the record's WARC-Record-ID, without its brackets.
func (r *Record) ID() string { return unbracket(r.header.get("WARC-Record-ID")) }

// Date returns the record's WARC-Date.
func (r *Record) Date() string { return r.header.get("WARC-Date") }

// Target returns the URI that was captured.
func (r *Record) Target() string { return unbracket(r.header.get("WARC-Target-URI")) }

// A Payload is the file that a response or resource record holds.
type Payload struct {
	Data    []byte // as it was sent: see [Payload.Decode]
	Charset string
	HTML    bool // by its stated type, or failing that by its content
	Success bool // its HTTP status, if it has one, is 2xx

	codings   string
	chunked   bool
	truncated bool
}

// Payload returns what the record captured. Its Data is good as long as the record is.
func (r *Record) Payload() Payload {
	p := Payload{Data: r.block, Success: true, truncated: r.header.get("WARC-Truncated") != ""}
	contentType := r.header.get("Content-Type")
	if end := headerEnd(r.block); r.Type() == "response" && bytes.HasPrefix(r.block, []byte("HTTP/")) {
		if end == 0 {
			end = len(r.block)
		}
		// Common Crawl stores bodies decoded, and renames these headers so that they no longer apply.
		http := header(r.block[:min(end, maxHeader)])
		_, status, _ := strings.Cut(string(http), " ")
		p.Data, p.Success = r.block[end:], strings.HasPrefix(status, "2")
		p.codings = http.get("Content-Encoding")
		p.chunked = strings.Contains(strings.ToLower(http.get("Transfer-Encoding")), "chunked")
		contentType = http.get("Content-Type")
	}
	mediaType, charset := body.ParseContentType(contentType)
	identified, _ := body.ParseContentType(r.header.get("WARC-Identified-Payload-Type"))
	p.Charset = charset
	p.HTML = body.IsHTML(mediaType) || body.MayBeHTML(mediaType) && body.IsHTML(identified) ||
		mediaType == "" && body.LooksLikeHTML(p.Data)
	return p
}

// Encoded reports whether the page is anything but Data itself.
func (p *Payload) Encoded() bool { return p.chunked || p.codings != "" }

// Decode fills an empty buffer with the page. Many crawlers store a decoded
// body under its old headers, so a coding that fails from the start is taken to be undone.
func (p *Payload) Decode(dst *bytes.Buffer, limits limit.Set) error {
	data := p.Data
	if p.chunked {
		joined := body.NewBuffer()
		defer body.Release(joined)
		_, err := joined.ReadFrom(httputil.NewChunkedReader(bytes.NewReader(data)))
		if err == nil || joined.Len() > 0 {
			if data = joined.Bytes(); err != nil && !errors.Is(err, io.ErrUnexpectedEOF) {
				return err
			}
		}
	}
	err := body.Read(dst, bytes.NewReader(data), p.codings, limits)
	switch {
	case err == nil, p.truncated && dst.Len() > 0 && errors.Is(err, io.ErrUnexpectedEOF):
		return nil
	case body.Coding(data) == "" && body.CheckHTML(data, p.Charset) == nil && (dst.Len() == 0 || body.LooksLikeHTML(data)):
		dst.Reset()
		return body.Read(dst, bytes.NewReader(data), "", limits)
	}
	return err
}
