//go:build integration

package integration

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/itemgraph/itemgraph/internal/fixture"
)

// These loopback servers stand in for the hosts that the docs name.

const (
	shopHome = `<!doctype html><title>Shop</title><a href="/products/lamp"></a><a href="/products/mug"></a>`
	shopLamp = `<!doctype html><div itemscope itemtype="https://schema.org/Product"><h1 itemprop="name">Brass Lamp</h1>
		<p itemprop="offers" itemscope itemtype="https://schema.org/Offer"><b itemprop="price">89</b></div>
		<p class="delivery">1 week`
	shopMug = `<!doctype html><script type="application/ld+json">{"@context": "https://schema.org", "@type": "Product",
		"name": "Enamel Mug", "offers": {"@type": "Offer", "price": "12"}}</script><p class="delivery">2 days`
)

func listen(t *testing.T, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

// serveShop returns the address of a shop whose mug is cheaper from the second visit to its home page on.
func serveShop(t *testing.T) string {
	var visits atomic.Int64
	return listen(t, func(w http.ResponseWriter, r *http.Request) {
		var page string
		switch r.URL.Path {
		case "/":
			visits.Add(1)
			page = shopHome
		case "/lamp.html":
			page = string(fixture.ReadFile(fixture.Root() + "/examples/lamp.html"))
		case "/products/lamp":
			page = shopLamp
		case "/products/mug":
			page = shopMug
			if visits.Load() > 1 {
				page = strings.Replace(page, `"12"`, `"9.50"`, 1)
			}
		default:
			http.NotFound(w, r)
			return
		}
		w.Header().Set("ETag", fmt.Sprintf(`"%d"`, len(page)))
		http.ServeContent(w, r, "page.html", time.Time{}, strings.NewReader(page))
	})
}

// serveCrawl returns the address of a crawl and its index. Each of its two archives has the shop's pages.
func serveCrawl(t *testing.T) string {
	const entry = `{"url": %q, "status": "200", "filename": "crawl-data/a.warc.gz", "offset": "%d", "length": "%d"}` + "\n"
	var records []byte
	var index string
	for path, page := range map[string]string{"": shopHome, "products/lamp": shopLamp, "products/mug": shopMug} {
		url := "https://shop.example/" + path
		record := fixture.Gzip(fixture.Response(url, page))
		index += fmt.Sprintf(entry, url, len(records), len(record))
		records = append(records, record...)
	}
	return listen(t, func(w http.ResponseWriter, r *http.Request) {
		switch path := r.URL.Path; {
		case strings.HasSuffix(path, "-index"):
			io.WriteString(w, index)
		case strings.HasSuffix(path, ".paths.gz"):
			w.Write(fixture.Gzip("crawl-data/a.warc.gz\ncrawl-data/b.warc.gz\n"))
		default:
			own := fixture.Gzip(fixture.Record("warcinfo", "", "", path)) // so that the archives differ
			archive := bytes.Join([][]byte{records, own}, nil)
			http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(archive))
		}
	})
}
