//go:build integration

package integration

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/itemgraph/itemgraph/internal/fixture"
)

var auditPictures = flag.String("audit-pictures", "", "a `folder` in which to save pictures of lint's HTML report")

// audit returns the address of the HTML report on some inputs.
func audit(sh shell, args ...string) string {
	sh.t.Helper()
	// A page that cannot be read gives status 2, and a report all the same.
	_, messages, _ := sh.try("itemgraph", append([]string{"lint", "--profile", "google", "-o", "audit.html"}, args...)...)
	if _, err := os.Stat(sh.dir + "/audit.html"); err != nil {
		sh.t.Fatal(messages)
	}
	return "file://" + sh.dir + "/audit.html"
}

// shopArchive returns a crawl of a made-up shop, whose templates have some faults.
func shopArchive(pages int) string {
	const product = `<title>Lamp %[1]d</title><h1>Lamp %[1]d</h1>
<script type="application/ld+json">{"@context": "https://schema.org", "@type": "Product", "name": "Lamp %[1]d",
 "image": "/lamps/%[1]d.jpg", "description": "A lamp", "sku": "L%[1]d", %[2]s
 "offers": {"@type": "Offer", "price": "%[3]s", "priceCurrency": "EUR",
  "availability": "https://schema.org/InStock", "itemCondition": "https://schema.org/NewCondition"}}</script>`
	const reviewed = `"brand": "Harbour",
 "aggregateRating": {"@type": "AggregateRating", "ratingValue": 4.5, "reviewCount": 12},`
	const post = `<title>Post %[1]d</title><script type="application/ld+json">{"@context": "https://schema.org",
 "@type": "BlogPosting", "headline": "Post %[1]d", "image": "/a.jpg", "datePublished": "2026-05-31T14:30:00"}</script>`
	const trail = `
<script type="application/ld+json">{"@context": "https://schema.org", "@type": "BreadcrumbList", "itemListElement": [
 {"@type": "ListItem", "position": 1, "name": "Shop", "item": "%s"},
 {"@type": "ListItem", "position": 2, "name": "Lamps"}]}</script>`
	var archive strings.Builder
	for i := range pages {
		more, price := reviewed, "89.00"
		if i%3 == 0 {
			more = ""
		}
		if i%7 == 3 {
			price = "1.299,00 €"
		}
		path, html, home := fmt.Sprint("lamps/harbour-lamp-", i), fmt.Sprintf(product, i, more, price), "/"
		if i%5 == 0 {
			path, html = fmt.Sprint("journal/", i), fmt.Sprintf(post, i)
		}
		if i%20 == 0 {
			home = "Home"
		}
		archive.WriteString(fixture.Response("https://shop.example/"+path, html+fmt.Sprintf(trail, home)))
	}
	return archive.String()
}

func TestAuditInABrowser(t *testing.T) {
	t.Parallel()
	chromium := newBrowser(t)

	t.Run("real pages", func(t *testing.T) {
		const markup = `"><img src=x onerror=document.title=1><script>document.title=1<\/script><\/pre><h1>Marker`
		sh := newShell(t)
		name := sh.write("javascript:<h1>Marker.html", `<b itemprop='`+markup+`'></b>`)
		tab := chromium.newTab(t, audit(sh, realCrawl(t), name, "<h1>missing.html"))
		tab.expectPart(`$("header").innerText`, fmt.Sprint(len(fixture.Pages(t))+1, " pages checked"))
		tab.expect(`$$("h2").map((h) => h.textContent)`,
			"Rich results,What costs rich results,Errors in the markup,Warnings,Recommended,Retired,Not checked")
		tab.expect(`$("tbody th").textContent`, "Recipe")
		tab.expectPart(`$("#errors").textContent`, `<img src=x onerror=document.title=1>`)
		tab.expectPart(`$("#not-checked").textContent`, "<h1>missing.html")
		tab.expect(`[$$("h1").length, $$("script, img, iframe, [src], [onerror]").length]`, "1,0")
		tab.expect(`$$("a").filter((a) => !/^(https?:|#)/.test(a.getAttribute("href"))).length`, "0")
		tab.expect(`performance.getEntriesByType("resource").length`, "0")
		tab.saveAuditPictures("real")
		tab.expectToFitAPhone()
	})

	t.Run("10,000 pages", func(t *testing.T) {
		sh := newShell(t)
		tab := chromium.newTab(t, audit(sh, sh.write("shop.warc", shopArchive(10_000))))
		tab.expect(`$$("tbody tr:first-child > *").map((cell) => cell.textContent)`, "Breadcrumb,,9,500,0,500")
		tab.expect(`$$("*").length < 10000`, "true")
		tab.click("#costly summary")
		tab.expectPart(`$("#costly article").innerText`, "https://shop.example/lamps/harbour-lamp-9999 ")
		tab.expectToFitAPhone()
	})

	// This takes the docs' picture, shop-desktop.png.
	t.Run("pictures", func(t *testing.T) {
		if *auditPictures == "" {
			t.Skip("give -audit-pictures FOLDER to take them")
		}
		sh := newShell(t)
		crawl := shopArchive(240)
		chromium.newTab(t, audit(sh, sh.write("shop.warc", crawl))).saveAuditPictures("shop")
		sh.run("itemgraph", "lint", "--profile", "google", "--baseline", "base.json", "--update-baseline", "shop.warc")
		sh.write("shop.warc", strings.NewReplacer(`"price": "89`, `"prize": "89`, `"Home"`, `"/abc"`).Replace(crawl))
		chromium.newTab(t, audit(sh, "--baseline", "base.json", "shop.warc")).saveAuditPictures("deploy")
	})
}

func (b browser) expectToFitAPhone() {
	b.t.Helper()
	b.do(chromedp.EmulateViewport(360, 740))
	b.eval(`$$("details").forEach((d) => { d.open = true })`)
	b.expect(`document.documentElement.scrollWidth <= innerWidth`, "true")
}

func (b browser) saveAuditPictures(name string) {
	if *auditPictures == "" {
		return
	}
	save := func(ending string, data []byte) {
		fixture.Must(0, os.WriteFile(filepath.Join(*auditPictures, name+ending), data, 0o644))
	}
	save("-print.pdf", fixture.Must(chromedp.Call(b.ctx, page.PrintToPDF, page.PrintToPDFParams{})).Data)
	for ending, size := range map[string][2]int64{"-desktop.png": {1000, 1160}, "-tall.png": {1000, 4400}, "-phone.png": {375, 3000}} {
		b.do(chromedp.EmulateViewport(size[0], size[1]))
		save(ending, fixture.Must(chromedp.Run(b.ctx, chromedp.CaptureScreenshot())))
	}
}
