package unpack

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"mime/quotedprintable"
	"net/mail"
	"net/textproto"
	"net/url"
	"strings"

	"github.com/itemgraph/itemgraph/internal/input/sniff"
)

// An entity is a MIME message, or a part of one.
type entity struct {
	header textproto.MIMEHeader
	body   io.Reader
}

// maxNesting allows for mail, where the page is among alternatives that are among attachments.
const maxNesting = 4

var errNoPart = errors.New("no part is HTML")

// openMHTML replaces a MIME message by the page in it, and returns that part's Content-Type.
// The other parts are the page's images, styles and frames.
//
// https://www.rfc-editor.org/rfc/rfc2557
func (c *Content) openMHTML() (contentType string, err error) {
	message, err := mail.ReadMessage(bytes.NewReader(bytes.TrimPrefix(c.Bytes, []byte("\uFEFF"))))
	if err != nil {
		return "", damagedMHTML(err)
	}
	root, err := entity{textproto.MIMEHeader(message.Header), message.Body}.findPage(maxNesting)
	if err == errNoPart {
		return "", &sniff.NotHTMLError{Found: "a MIME message with no HTML part"}
	} else if err != nil {
		return "", damagedMHTML(err)
	}
	decoded := NewBuffer()
	_, err = decoded.ReadFrom(root.decoded()) // it is no longer than the message
	c.replace(decoded)
	if err != nil {
		return "", damagedMHTML(err)
	}
	c.LostScripts = strings.Contains(message.Header.Get("From"), "Saved by Blink")
	c.Address = cmp.Or(
		webAddress(message.Header.Get("Snapshot-Content-Location")),
		webAddress(root.header.Get("Content-Location")),
		c.Address,
	)
	return root.header.Get("Content-Type"), nil
}

func damagedMHTML(err error) error { return fmt.Errorf("damaged MHTML: %.200s", err) }

// findPage returns the part that the start parameter names, or else the first that is HTML.
func (e entity) findPage(depth int) (entity, error) {
	contentType := e.header.Get("Content-Type")
	mediaType, _ := sniff.ContentType(contentType)
	if sniff.IsHTMLType(mediaType) {
		return e, nil
	}
	if !strings.HasPrefix(mediaType, "multipart/") || depth == 0 {
		return entity{}, errNoPart
	}
	_, parameters, err := mime.ParseMediaType(contentType)
	if err != nil {
		return entity{}, err
	}
	start := strings.Trim(parameters["start"], "<>")
	parts := multipart.NewReader(e.body, parameters["boundary"])
	for {
		part, err := parts.NextRawPart()
		if err == io.EOF {
			return entity{}, errNoPart
		} else if err != nil {
			return entity{}, err
		}
		if start != "" && strings.Trim(part.Header.Get("Content-ID"), "<>") != start {
			continue
		}
		if page, err := (entity{part.Header, part}).findPage(depth - 1); err != errNoPart {
			return page, err
		}
	}
}

func (e entity) decoded() io.Reader {
	switch strings.ToLower(e.header.Get("Content-Transfer-Encoding")) {
	case "quoted-printable":
		return quotedprintable.NewReader(e.body)
	case "base64":
		return base64.NewDecoder(base64.StdEncoding, e.body)
	}
	return e.body
}

// webAddress returns a location if it has a host. One such as "cid:1" or a local file's says nothing of the page.
func webAddress(location string) string {
	if decoded, err := new(mime.WordDecoder).DecodeHeader(location); err == nil {
		location = decoded
	}
	origin, _, _ := strings.Cut(location, "%") // net/url refuses a stray one, which browsers keep
	if parsed, err := url.Parse(origin); err != nil || parsed.Scheme == "" || parsed.Host == "" {
		return ""
	}
	return location
}
