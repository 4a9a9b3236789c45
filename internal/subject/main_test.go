package subject_test

import (
	"fmt"
	"testing"

	"github.com/itemgraph/itemgraph/internal/fixture/pagetest"
	"github.com/itemgraph/itemgraph/internal/subject"
)

func TestMainThing(t *testing.T) {
	lamp := product("A", `"name":"Lamp"`)
	bulb := product("B", `"name":"Bulb"`)
	const inner = `{"@type":"Product","award":"C","name":"Rug"}`
	checkAbout(t, sought("Product"), []pageCase{
		{"alone", lamp, "A"},
		{"the mainEntity", lamp + pagetest.Thing("ItemPage", `"mainEntity":`+inner), "C"},
		{"by its URL", "<h1>Bulb</h1>" + bulb + product("A", `"name":"Light","url":"/lamp/"`), "A"},
		{"by its offer's URL", bulb + product("A", `"name":"Light","offers":{"url":"/lamp"}`), "A"},
		{"by the heading", "<title>Bulb</title><h1>Lamp</h1>" + bulb + lamp, "A"},
		{"by the title", "<title>Lamp | Shop</title>" + bulb + lamp, "A"},
		{"not by a shared word", "<title>Lamp sale</title>" + bulb + lamp, "listing"},
		{
			"among those of other pages",
			"<h1>Acme Lamp</h1>" + product("B", `"name":"Bulb","url":"/bulb"`) + lamp, "A",
		},
		{"not with another page's URL", product("A", `"name":"Bulb","url":"/bulb"`), "none"},
		{"with another URL, but in the title", "<title>Buy a bulb</title>" + product("A", `"name":"Bulb","url":"/b"`), "A"},
		{"with an image for its URL", product("A", `"name":"Bulb","url":"/bulb.jpg"`), "A"},
		{"not in an aside", "<title>News</title><aside>" + lamp + "</aside>", "none"},
		{"in an aside, but in the title", "<title>Lamp</title><aside>" + lamp + "</aside>", "A"},
		{"not a list's member", pagetest.Thing("ItemList", `"itemListElement":`+inner), "none"},
		{"not one that is mentioned", pagetest.Thing("WebPage", `"mentions":`+inner), "none"},
		{"not a related one", product("A", `"name":"Lamp","isRelatedTo":`+inner), "A"},
		{
			"one of its sizes, each on its own page",
			"<h1>Coat</h1>" + product("A", `"name":"Coat","url":"/s"`) + product("B", `"name":"Coat","url":"/m"`), "A",
		},
	})
}

func TestDatesOfATourAreAListing(t *testing.T) {
	date := func(mark, day, more string) string {
		return thing("Event", mark, `"name":"Tour","startDate":"2026-05-`+day+`"`+more)
	}
	checkAbout(t, sought("Event"), []pageCase{
		{"none is singled out", "<h1>Tour</h1>" + date("A", "01", "") + date("B", "02", ""), "listing"},
		{"one has the URL", "<h1>Tour</h1>" + date("A", "01", "") + date("B", "02", `,"url":"/lamp"`), "B"},
	})
}

func TestBystanders(t *testing.T) {
	stool := product("P", `"name":"Oak stool"`)
	checkAbout(t, sought("Article", "Review"), []pageCase{
		{"a customer's review", "<h1>Oak stool</h1>" + stool + thing("Review", "A", `"name":"Wobbles"`), "none"},
		{"a critic's review", "<h1>Wobbles</h1>" + stool + thing("Review", "A", `"name":"Wobbles"`), "A"},
	})
	post := pagetest.Thing("Article", `"headline":"Ten tents"`)
	paywalled := pagetest.Thing("Article", `"isAccessibleForFree":false`)
	collection := pagetest.Thing("CollectionPage", `"name":"Lamps"`)
	checkAbout(t, sought("Product"), []pageCase{
		{
			"a subscription",
			pagetest.Thing("NewsArticle", `"isPartOf":{"@id":"#paper"}`) + product("A", `"@id":"#paper","name":"Post"`), "none",
		},
		{"what a paywall sells", "<h1>Ten tents</h1>" + paywalled + product("A", `"name":"Plus"`), "none"},
		{"a category", collection + product("A", `"name":"Lamps","offers":{"@type":"AggregateOffer","lowPrice":3}`), "none"},
		{"a post's double", post + product("A", `"name":"Ten tents","offers":{"price":1}`), "none"},
		{"a product with a post", post + product("A", `"name":"Ten tents","sku":"7"`), "A"},
		{"stars for every page", "<h1>Help</h1>" + product("A", `"name":"Acme","aggregateRating":{"ratingValue":5}`), "none"},
	})
}

func TestTheAddressNamesAVariant(t *testing.T) {
	group := thing("ProductGroup", "G", `"name":"Coat","hasVariant":[
		{"@type":"Product","award":"S","url":"/coat?size=s"},
		{"@type":"Product","award":"M","url":"/coat?size=m"},
		{"@type":"Product","award":"R","url":"/coat?size=m&color=red"}]`)
	for parameters, want := range map[string]string{
		"": "G", "?size=s": "S", "/?utm_source=mail&size=m#top": "M", "?color=red&size=m": "R", "?size=xl": "G",
	} {
		if got := marksOf(pageAt(t, "https://shop.example/coat"+parameters, group).About(sought("Product"))); got != want {
			t.Errorf("%s gives %s, want %s", parameters, got, want)
		}
	}
}

func TestTheAddressNamesAnOffer(t *testing.T) {
	page := product("A", `"name":"Spool","offers":[{"award":"1","url":"?variant=1"},{"award":"2","url":"?variant=2"}]`)
	for parameters, want := range map[string]string{"": "", "?variant=2&ref=mail": "2", "?variant=1": "1"} {
		named := ""
		for offer, isNamed := range pageAt(t, address+parameters, page).About(sought("Product")).Named {
			if isNamed {
				named += offer.Get("award").Text
			}
		}
		if named != want {
			t.Errorf("%s names %q, want %q", parameters, named, want)
		}
	}
}

func TestTheSitesOwnThing(t *testing.T) {
	businesses := sought("LocalBusiness")
	businesses.Sitewide = true
	own := thing("Plumber", "A", `"name":"Finch Pipes","url":"/"`)
	branch := thing("Plumber", "B", `"name":"Finch Bath","url":"/lamp"`)
	for _, c := range []struct {
		page, want string
		basis      subject.Basis
	}{
		{"<title>Privacy | Finch Pipes</title>" + own, "A", subject.TheSite},
		{own + branch, "B", subject.Items},
		{"<h1>Our visit to Cafe Blue</h1>" + thing("Bakery", "C", `"name":"Cafe Blue"`), "C", subject.Items},
		{"<h1>Privacy</h1>" + thing("Bakery", "C", `"name":"Cafe Blue"`), "C", subject.TheSite},
	} {
		if found := pageAt(t, address, c.page).About(businesses); marksOf(found) != c.want || found.Basis != c.basis {
			t.Errorf("%s gives %s, on the basis %d", c.page, marksOf(found), found.Basis)
		}
	}
}

func TestEach(t *testing.T) {
	group := thing("ProductGroup", "G", `"name":"Coat","hasVariant":[
		{"@type":"Product","award":"S","sku":"s"},{"@type":"Product","award":"M","sku":"m"}]`)
	page := "<h1>Lamp</h1>" + group + product("A", `"name":"Lamp"`) + product("B", `"sku":"7"`)
	all, main := pageAt(t, address, page).Each(sought("Product"))
	var got []string
	for _, s := range all {
		got = append(got, fmt.Sprint(marksOf(s), " ", s.IsMain, " ", s.Group != nil))
	}
	if want := "[S false true M false true AB true false]"; fmt.Sprint(got) != want || marksOf(main) != "AB" {
		t.Errorf("got %v, want %s", got, want)
	}
}
