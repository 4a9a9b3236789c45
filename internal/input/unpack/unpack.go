// Package unpack turns the bytes that were read or received into a page. Every interface comes through [Bytes], so
// a page means the same in a file, a folder, an archive, a container, a response and an upload.
package unpack

import (
	"bytes"
	"errors"
	"io"

	"github.com/itemgraph/itemgraph/internal/html/decode"
	"github.com/itemgraph/itemgraph/internal/input/compress"
	"github.com/itemgraph/itemgraph/internal/input/sniff"
	"github.com/itemgraph/itemgraph/limit"
)

// A Source is what is known of some bytes. Any field may be empty.
type Source struct {
	Name        string // of the file, or the path of the URL
	Address     string
	ContentType string // the header, its values joined with commas
	Codings     string // the Content-Encoding header, likewise
	Encoding    string // wins over the charset of ContentType

	// Unlabelled says that neither a name nor a type calls the bytes a page, so they must look like one.
	Unlabelled bool
	// Archived bytes were stored by a crawler, which may have cut them short, or undone a coding and kept its header.
	Archived bool
	Chunked  bool // with HTTP's chunked transfer coding
	// MayBeJSON lets JSON pass for a page, for a caller that can take it for JSON-LD.
	MayBeJSON bool
}

// Content is the HTML of a page, out of all its wrappings and ready to be parsed.
type Content struct {
	Bytes     []byte // good until Release, and as long as the raw bytes are
	Address   string // the one that it was saved with, or else that of its source
	Encoding  string // a known label, or ""
	XHTML     bool
	Truncated bool // it was archived, and ends inside a coding
	// LostScripts says that it was saved by a browser that leaves them out. See [NoteLostScripts].
	LostScripts bool

	buffer *bytes.Buffer // holds Bytes, unless they are the raw ones
}

// Release frees the page's bytes.
func (c *Content) Release() { c.replace(nil) }

// replace makes a buffer, or nil, the page's bytes.
func (c *Content) replace(buffer *bytes.Buffer) {
	Release(c.buffer)
	c.buffer = buffer
	c.Bytes = nil
	if buffer != nil {
		c.Bytes = buffer.Bytes()
	}
}

// Bytes takes a page out of its transfer and content codings, its own compression and its MHTML wrapping. It gives a
// [*sniff.NotHTMLError] if what is left is not a page, and a [*limit.Error] if any layer is past the page size limit.
func Bytes(raw []byte, source Source, limits limit.Set) (Content, error) {
	page := Content{Bytes: raw, Address: source.Address, Encoding: source.Encoding}
	if err := page.unpack(source, limits); err != nil {
		page.Release()
		return Content{}, err
	}
	return page, nil
}

// Body undoes only the content codings, for a body that is a form or JSON with a page inside.
func Body(raw []byte, codings string, limits limit.Set) (Content, error) {
	body := Content{Bytes: raw}
	if err := body.undoCodings(Source{Codings: codings}, limits); err != nil {
		body.Release()
		return Content{}, err
	}
	return body, nil
}

func (c *Content) unpack(source Source, limits limit.Set) error {
	if err := limits.Check(limit.PageSize, len(c.Bytes)); err != nil {
		return err
	}
	if source.Chunked {
		if err := c.joinChunks(); err != nil {
			return err
		}
	}
	if err := c.undoCodings(source, limits); err != nil {
		return err
	}
	if coding := compress.Detect(c.Bytes); coding != "" {
		if err := c.undo(coding, source, limits); err != nil {
			return err
		}
	}
	if source.Unlabelled && !sniff.IsPage(source.Name, c.Bytes) {
		return &sniff.NotHTMLError{Found: "another kind of file"}
	}
	if sniff.IsMIME(c.Bytes) {
		contentType, err := c.openMHTML()
		if err != nil {
			return err
		}
		source.ContentType = contentType
	}
	c.label(source)
	if source.MayBeJSON && sniff.IsJSON(c.Bytes) {
		return nil
	}
	return sniff.Check(c.Bytes, c.Encoding)
}

// label sets what the media type and the name say. A server that states HTML is believed whatever the name.
func (c *Content) label(source Source) {
	mediaType, charset := sniff.ContentType(source.ContentType)
	if c.Encoding == "" && charset != "" && decode.Known(charset) {
		c.Encoding = charset
	}
	isXHTMLByName := mediaType != "text/html" && sniff.IsXHTMLName(source.Name)
	c.XHTML = sniff.IsXMLType(mediaType) || isXHTMLByName
}

func (c *Content) undoCodings(source Source, limits limit.Set) error {
	// A header with a label that is not known, such as "none" or "UTF-8", is ignored as a whole.
	// https://fetch.spec.whatwg.org/#handle-content-codings
	codings, _ := compress.ParseCodings(source.Codings)
	for i := len(codings) - 1; i >= 0 && len(c.Bytes) > 0; i-- {
		if err := c.undo(codings[i], source, limits); err != nil {
			return err
		}
	}
	return nil
}

func (c *Content) undo(coding string, source Source, limits limit.Set) error {
	decoded := NewBuffer()
	err := compress.Decode(decoded, c.Bytes, coding, limits.Max(limit.PageSize)+1)
	switch {
	case err == nil:
	case source.Archived && isUndone(c.Bytes, coding, decoded.Len()):
		Release(decoded)
		return nil
	case source.Archived && decoded.Len() > 0 && errors.Is(err, io.ErrUnexpectedEOF):
		c.Truncated = true
	default:
		Release(decoded)
		return err
	}
	c.replace(decoded)
	return limits.Check(limit.PageSize, len(c.Bytes))
}

// isUndone reports whether data that failed to decode was not in the coding at all.
// Brotli and deflate have no magic number, and can make a few bytes of anything.
func isUndone(data []byte, coding string, decoded int) bool {
	if found := compress.Detect(data); found != "" {
		return found != coding
	}
	if sniff.IsPage("", data) {
		return true
	}
	return decoded == 0 && sniff.Check(data, "") == nil
}
