package from

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/input"
	"github.com/itemgraph/itemgraph/internal/input/fetch"
	"github.com/itemgraph/itemgraph/internal/input/list"
	"github.com/itemgraph/itemgraph/internal/input/sitemap"
)

// An origin is one of the user's names, once it is known what that is.
type origin struct {
	name string
	kind originKind
	doc  *document // for a site, the page that names it, or nil
	err  error     // why there is no document

	access  *access  // if the name is an http or https URL
	address *url.URL // of that URL; for a robots.txt, of its site's home page
}

type originKind uint8

const (
	unreadable originKind = iota
	listOrigin
	sitemapOrigin
	siteOrigin
)

func (l *Lists) openOrigin(ctx context.Context, name string) *origin {
	o := &origin{name: name}
	if fetch.IsHTTP(name) {
		l.openURL(ctx, o)
		return o
	}
	o.doc, o.err = l.open(ctx, name)
	o.closeWith(ctx)
	switch {
	case errors.Is(o.err, fs.ErrNotExist) && list.StartsWithHost(name):
		o.err = fmt.Errorf("no such file or directory; for a site, write https://%s", input.Label(name))
	case o.err != nil:
	case sitemap.IsXML(o.doc.text):
		o.kind = sitemapOrigin
	default:
		o.kind = listOrigin
	}
	return o
}

func (l *Lists) openURL(ctx context.Context, o *origin) {
	o.address, o.err = fetch.Parse(o.name)
	if o.err != nil {
		return
	}
	o.access = l.newAccess(o.name)
	isRobots := o.address.Path == "/robots.txt"
	if isRobots {
		o.address = o.address.ResolveReference(&url.URL{Path: "/"})
	}
	if o.address.RequestURI() == "/" {
		// A home page stands for its site even if it may not be fetched, or fails: the sitemaps may still serve.
		o.kind = siteOrigin
		o.address.Path = "/"
		o.doc, o.err = download(ctx, o.access.pages.Client, o.address.String(), homePage)
	} else {
		o.doc, o.err = download(ctx, l.Client, o.name, anyDocument)
	}
	o.closeWith(ctx)
	switch {
	case o.err != nil:
	case o.doc.isPage(o.address):
		o.kind = siteOrigin
	case isRobots: // it stays a site, whatever its home page is
	case sitemap.IsXML(o.doc.text), o.isTextSitemap(ctx):
		o.kind = sitemapOrigin
	default:
		o.kind = listOrigin
	}
}

func (o *origin) closeWith(ctx context.Context) {
	if o.doc != nil {
		context.AfterFunc(ctx, o.doc.close)
	}
}

// isTextSitemap tells a site's list of its pages from a list of the user's, which looks the same.
func (o *origin) isTextSitemap(ctx context.Context) bool {
	name := strings.ToLower(path.Base(o.address.Path))
	switch {
	case !o.doc.startsWithURL():
		return false
	case strings.Contains(name, "sitemap"):
		return true
	}
	return strings.Contains(name, ".txt") && slices.ContainsFunc(o.access.sitemapsOf(ctx, o.address), o.doc.isAt)
}
