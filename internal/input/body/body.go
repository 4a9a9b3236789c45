// Package body forwards to the packages that replace it: compress, sniff and unpack.
package body

import (
	"bytes"
	"io"
	"net/http"

	"github.com/itemgraph/itemgraph/internal/input/compress"
	"github.com/itemgraph/itemgraph/internal/input/sniff"
	"github.com/itemgraph/itemgraph/internal/input/unpack"
	"github.com/itemgraph/itemgraph/limit"
)

const Codings = compress.Accept

type (
	StatusError  = unpack.StatusError
	NotHTMLError = sniff.NotHTMLError
)

var (
	ErrCoding        = compress.ErrCoding
	Coding           = compress.Detect
	NewWriter        = compress.NewWriter
	CutExtension     = compress.CutExtension
	Extensions       = map[string]string{"gzip": ".gz", "zstd": ".zst"}
	NewBuffer        = unpack.NewBuffer
	Release          = unpack.Release
	CheckHTML        = sniff.Check
	ParseContentType = sniff.ContentType
)

func CodingsOf(header http.Header) string { return unpack.FromHeader(header).Codings }

func Read(dst *bytes.Buffer, r io.Reader, codings string, limits limit.Set) error {
	if err := unpack.Read(dst, r, limits); err != nil || codings == "" {
		return err
	}
	if _, err := compress.ParseCodings(codings); err != nil {
		return err
	}
	page, err := unpack.Body(bytes.Clone(dst.Bytes()), codings, limits)
	dst.Reset()
	dst.Write(page.Bytes)
	return err
}

func CheckResponse(response *http.Response, limits limit.Set) (address, charset string, err error) {
	source, err := unpack.CheckResponse(response, limits)
	_, charset = sniff.ContentType(source.ContentType)
	return source.Address, charset, err
}
