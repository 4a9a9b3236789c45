package warc

import (
	"bytes"
	"strconv"
	"strings"

	"github.com/itemgraph/itemgraph/internal/input/compress"
	"github.com/itemgraph/itemgraph/internal/input/sniff"
	"github.com/itemgraph/itemgraph/internal/input/unpack"
)

// A Payload is the file that a response or resource record holds.
type Payload struct {
	Data      []byte // as it was sent
	Source    unpack.Source
	MayBePage bool // if false, it is not worth unpacking
	Success   bool // its HTTP status, if it has one, is 2xx
	Truncated bool // the crawler did not keep all of it
}

// Payload returns what the record captured. Its Data is good as long as the record is.
func (r *Record) Payload() Payload {
	address := r.Target()
	name, _, _ := strings.Cut(address, "?")
	contentType := r.header.get("Content-Type")
	p := Payload{
		Data:      r.block,
		Source:    unpack.Source{Name: name, Address: address, ContentType: contentType, Archived: true},
		Success:   true,
		Truncated: r.header.get("WARC-Truncated") != "" || r.header.get("WARC-Segment-Number") != "",
	}
	if r.Type() == "response" && bytes.HasPrefix(r.block, []byte(httpMagic)) {
		p.readHTTP()
	}
	p.checkType(r.header)
	return p
}

const httpMagic = "HTTP/"

// readHTTP takes the header off a response, and those of any interim responses before it.
// Common Crawl stores bodies decoded, and renames the fields for codings so that they no longer apply.
func (p *Payload) readHTTP() {
	http, status := p.cutHeader()
	for strings.HasPrefix(status, "1") && bytes.HasPrefix(p.Data, []byte(httpMagic)) {
		http, status = p.cutHeader()
	}
	p.Success = strings.HasPrefix(status, "2")
	p.Source.ContentType = http.list("Content-Type")
	p.Source.Codings = http.list("Content-Encoding")
	p.Source.Chunked = strings.Contains(strings.ToLower(http.get("Transfer-Encoding")), "chunked")
	if !p.Source.Chunked && p.Source.Codings == "" {
		promised, _ := strconv.Atoi(http.get("Content-Length"))
		endsEarly := promised > len(p.Data) && !endsDocument(p.Data)
		p.Truncated = p.Truncated || endsEarly
	}
}

// endsDocument tells a whole page under a wrong Content-Length from one that was cut.
func endsDocument(data []byte) bool {
	const end = "</html>"
	data = bytes.TrimSpace(data)
	return bytes.EqualFold(data[max(len(data)-len(end), 0):], []byte(end))
}

// cutHeader removes an HTTP header from the data. The status is all that follows the version.
func (p *Payload) cutHeader() (http header, status string) {
	end := headerEnd(p.Data)
	if end == 0 {
		end = len(p.Data)
	}
	http = header(p.Data[:min(end, maxHeader)])
	p.Data = p.Data[end:]
	_, status, _ = strings.Cut(string(http), " ")
	return http, strings.TrimLeft(status, " ")
}

// checkType sets MayBePage by the stated type, and where that says little, by what the crawler found or by the content.
func (p *Payload) checkType(record header) {
	mediaType, _ := sniff.ContentType(p.Source.ContentType)
	if !sniff.MayBePageType(mediaType) {
		return
	}
	if sniff.IsHTMLType(mediaType) {
		p.MayBePage = true
		return
	}
	identified, _ := sniff.ContentType(record.get("WARC-Identified-Payload-Type"))
	p.Source.Unlabelled = !sniff.IsHTMLType(identified)
	encoded := p.Source.Chunked || p.Source.Codings != "" || compress.Detect(p.Data) != ""
	start := p.Data[:min(len(p.Data), sniff.StartLength)]
	p.MayBePage = !p.Source.Unlabelled || encoded || sniff.MayBePage(p.Source.Name, start)
}
