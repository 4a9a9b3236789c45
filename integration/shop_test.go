//go:build integration

package integration

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

// serveChangingShop returns the address of the docs' price monitor. Its mug is cheaper from the second visit on.
func serveChangingShop(t *testing.T) string {
	const product = `<!doctype html><div itemscope itemtype="https://schema.org/Product"><h1 itemprop="name">%s</h1>` +
		`<p itemprop="offers" itemscope itemtype="https://schema.org/Offer"><b itemprop="price">%s</b></div>`
	var visits atomic.Int64
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var page string
		switch r.URL.Path {
		case "/":
			visits.Add(1)
			page = `<!doctype html><a href="/products/lamp"></a><a href="/products/mug"></a>`
		case "/products/lamp":
			page = fmt.Sprintf(product, "Brass Lamp", "89")
		case "/products/mug":
			page = fmt.Sprintf(product, "Enamel Mug", "12")
			if visits.Load() > 1 {
				page = fmt.Sprintf(product, "Enamel Mug", "9.50")
			}
		default:
			http.NotFound(w, r)
			return
		}
		w.Header().Set("ETag", fmt.Sprintf(`"%d"`, len(page)))
		http.ServeContent(w, r, "page.html", time.Time{}, strings.NewReader(page))
	}))
	t.Cleanup(server.Close)
	return server.URL
}
