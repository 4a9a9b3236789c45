package sitemap

import (
	"bufio"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"

	"golang.org/x/net/html/charset"

	"github.com/itemgraph/itemgraph/internal/text/weburl"
)

// maxDepth leaves room for any extension, and bounds what the decoder keeps of open elements.
const maxDepth = 32

// errNotSitemap is the cause of the error for a file of other XML, or of HTML.
var errNotSitemap = errors.New("not a sitemap")

func xmlEntries(text *bufio.Reader, address string) iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		r := newReader(text, address)
		for {
			entry, err := r.next()
			if err == io.EOF || !yield(entry, err) || err != nil {
				return
			}
		}
	}
}

// HasRoot reports whether the first element of a text is that of a sitemap, an index or a feed.
func HasRoot(text *bufio.Reader) bool {
	decoder := newReader(text, "").decoder
	for {
		token, err := decoder.Token()
		if err != nil {
			return false
		}
		if root, ok := token.(xml.StartElement); ok {
			return formOf(root.Name.Local) != form{}
		}
	}
}

// A form names the element of an entry, and its child that has the URL.
type form struct{ entry, location string }

func (f form) isFeed() bool { return f.location == "link" }

// formOf returns the zero form for a root that it does not know.
func formOf(root string) form {
	switch root {
	case "urlset":
		return form{"url", "loc"}
	case "sitemapindex":
		return form{"sitemap", "loc"}
	case "rss", "RDF":
		return form{"item", "link"}
	case "feed":
		return form{"entry", "link"}
	}
	return form{}
}

type reader struct {
	decoder *xml.Decoder
	address string // of the file, or ""
	form    form
	open    []element
	text    strings.Builder // since the last start tag

	located   bool   // the open entry has given a URL
	permalink string // the open entry's guid, if that is the URL of its page
}

type element struct {
	name        xml.Name
	base        string // for the relative URLs in it
	isPermalink bool
}

func newReader(text *bufio.Reader, address string) *reader {
	characters := &cleaner{text: text}
	decoder := xml.NewDecoder(characters)
	decoder.Strict = false // many sitemaps leave the & of a query bare
	decoder.CharsetReader = func(label string, _ io.Reader) (io.Reader, error) {
		if strings.HasPrefix(strings.ToLower(label), "utf-16") {
			return characters, nil // [list.Text] has made UTF-8 of it already
		}
		decoded, err := charset.NewReaderLabel(label, text)
		return &cleaner{text: bufio.NewReader(decoded)}, err
	}
	return &reader{decoder: decoder, address: address}
}

func (r *reader) next() (Entry, error) {
	for {
		token, err := r.decoder.Token()
		if err == io.EOF && r.form == (form{}) {
			return Entry{}, fmt.Errorf("%w: it has no element", errNotSitemap)
		} else if err != nil {
			return Entry{}, err
		}
		var location string
		var found bool
		switch token := token.(type) {
		case xml.StartElement:
			if err := r.start(token); err != nil {
				return Entry{}, err
			}
			location, found = r.link(token)
		case xml.CharData:
			if r.inChild(r.form.location) || r.inChild("guid") {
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

func (r *reader) start(tag xml.StartElement) error {
	if len(r.open) == maxDepth {
		line, _ := r.decoder.InputPos()
		return fmt.Errorf("line %d: elements are nested more than %d deep", line, maxDepth)
	}
	if form := formOf(tag.Name.Local); form.entry != "" && len(r.open) == 0 {
		r.form = form
	} else if r.form.entry == "" {
		return fmt.Errorf("%w: its root element is %.40q", errNotSitemap, tag.Name.Local)
	}
	if tag.Name.Local == r.form.entry {
		r.located = false
		r.permalink = ""
	}
	e := element{name: tag.Name, base: r.base(), isPermalink: true}
	for _, attribute := range tag.Attr {
		switch attribute.Name {
		case xml.Name{Space: "http://www.w3.org/XML/1998/namespace", Local: "base"}:
			e.base = resolve(e.base, attribute.Value)
		case xml.Name{Local: "isPermaLink"}:
			e.isPermalink = !strings.EqualFold(attribute.Value, "false")
		}
	}
	r.open = append(r.open, e)
	r.text.Reset()
	return nil
}

// inChild reports whether the innermost element is an entry's child of this name. An extension's, such as the loc of
// an image, has another parent or another namespace.
func (r *reader) inChild(name string) bool {
	if len(r.open) < 2 {
		return false
	}
	parent, child := r.open[len(r.open)-2].name, r.open[len(r.open)-1].name
	return parent.Local == r.form.entry && child == xml.Name{Space: parent.Space, Local: name}
}

// link returns the page that an Atom link leads to.
func (r *reader) link(tag xml.StartElement) (location string, found bool) {
	if r.located || !r.inChild(r.form.location) {
		return "", false
	}
	for _, attribute := range tag.Attr {
		switch {
		case attribute.Name.Local == "href":
			location = r.absolute(attribute.Value)
		case attribute.Name.Local == "rel" && attribute.Value != "alternate":
			return "", false
		}
	}
	return location, location != ""
}

// end closes an element. It finds a URL at the end of its text. At the end of an entry that gave none, it finds the
// permalink, which may be "".
func (r *reader) end() (location string, found bool) {
	closed := r.open[len(r.open)-1]
	text := strings.TrimSpace(r.text.String())
	switch {
	case r.inChild(r.form.location):
		location = r.absolute(text)
		found = location != ""
	case r.inChild("guid") && closed.isPermalink && weburl.IsHTTP(text):
		r.permalink = text
	case closed.name.Local == r.form.entry && !r.located:
		location, found = r.permalink, true
	}
	r.open = r.open[:len(r.open)-1]
	return location, found
}

func (r *reader) base() string {
	if len(r.open) == 0 {
		return r.address
	}
	return r.open[len(r.open)-1].base
}

// absolute resolves a feed's link. A sitemap must have whole URLs, so there only one that starts with a slash is taken
// to be relative: "shop.example/lamp" lacks its scheme.
func (r *reader) absolute(link string) string {
	link = strings.TrimSpace(link)
	mayBeRelative := r.form.isFeed() || strings.HasPrefix(link, "/")
	if link == "" || !mayBeRelative {
		return link
	}
	return resolve(r.base(), link)
}

// resolve leaves a link as it is if it cannot be resolved.
func resolve(base, link string) string {
	const longest = 8 << 10 // each link repeats its base, whose parsing is slow
	if weburl.IsAbsolute(link) || len(base)+len(link) > longest {
		return link
	}
	parsed, ok := weburl.NewBase(base)
	if !ok {
		return link
	}
	resolved, _ := parsed.Resolve(link)
	return cmp.Or(resolved, link)
}
