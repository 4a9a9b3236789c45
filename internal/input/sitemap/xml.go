package sitemap

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"

	"golang.org/x/net/html/charset"
)

// maxDepth leaves room for any extension, and bounds what the decoder keeps of open elements.
const maxDepth = 32

func xmlEntries(text io.Reader) iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		r := &reader{decoder: xml.NewDecoder(text)}
		r.decoder.Strict = false // many sitemaps leave the & of a query bare
		r.decoder.CharsetReader = decodeDeclared
		for {
			entry, err := r.next()
			if err == io.EOF || !yield(entry, err) || err != nil {
				return
			}
		}
	}
}

func decodeDeclared(label string, text io.Reader) (io.Reader, error) {
	if strings.HasPrefix(strings.ToLower(label), "utf-16") {
		return text, nil // the declaration could be read, so it is UTF-16 no longer
	}
	return charset.NewReaderLabel(label, text)
}

// A form names the element of an entry, and its child that has the URL.
type form struct{ entry, location string }

func formOf(root string) (_ form, known bool) {
	switch root {
	case "urlset":
		return form{"url", "loc"}, true
	case "sitemapindex":
		return form{"sitemap", "loc"}, true
	case "rss":
		return form{"item", "link"}, true
	case "feed":
		return form{"entry", "link"}, true
	}
	return form{}, false
}

type reader struct {
	decoder *xml.Decoder
	form    form
	open    []xml.Name
	text    strings.Builder // since the last start tag
	located bool            // the open entry has given a URL
}

func (r *reader) next() (Entry, error) {
	for {
		token, err := r.decoder.Token()
		if err == io.EOF && r.form == (form{}) {
			return Entry{}, errors.New("not a sitemap: it has no element")
		} else if err != nil {
			return Entry{}, err
		}
		var location string
		var found bool
		switch token := token.(type) {
		case xml.StartElement:
			if err := r.start(token.Name); err != nil {
				return Entry{}, err
			}
			location, found = r.link(token)
		case xml.CharData:
			if r.inLocation() {
				r.text.Write(token)
			}
		case xml.EndElement:
			location, found = r.end()
		}
		if found {
			r.located = true
			line, _ := r.decoder.InputPos()
			return Entry{URL: location, Line: line, Sitemap: r.form.entry == "sitemap"}, nil
		}
	}
}

func (r *reader) start(name xml.Name) error {
	if len(r.open) == maxDepth {
		line, _ := r.decoder.InputPos()
		return fmt.Errorf("line %d: elements are nested more than %d deep", line, maxDepth)
	}
	if form, known := formOf(name.Local); known && len(r.open) == 0 {
		r.form = form
	} else if r.form.entry == "" {
		return fmt.Errorf("not a sitemap: its root element is %.40q", name.Local)
	}
	if name.Local == r.form.entry {
		r.located = false
	}
	r.open = append(r.open, name)
	r.text.Reset()
	return nil
}

// inLocation reports whether the innermost element holds an entry's URL. An extension's, such as that of an image,
// has another parent or another namespace.
func (r *reader) inLocation() bool {
	if len(r.open) < 2 {
		return false
	}
	parent, element := r.open[len(r.open)-2], r.open[len(r.open)-1]
	return parent.Local == r.form.entry && element == xml.Name{Space: parent.Space, Local: r.form.location}
}

// link returns the page that an Atom link leads to.
func (r *reader) link(element xml.StartElement) (location string, found bool) {
	if r.located || !r.inLocation() {
		return "", false
	}
	for _, attribute := range element.Attr {
		switch {
		case attribute.Name.Local == "href":
			location = strings.TrimSpace(attribute.Value)
		case attribute.Name.Local == "rel" && attribute.Value != "alternate":
			return "", false
		}
	}
	return location, location != ""
}

// end closes an element. It finds a URL at the end of its text, and none at the end of an entry that gave none.
func (r *reader) end() (location string, found bool) {
	if r.inLocation() {
		location = strings.TrimSpace(r.text.String())
	}
	closed := r.open[len(r.open)-1]
	r.open = r.open[:len(r.open)-1]
	return location, location != "" || closed.Local == r.form.entry && !r.located
}
