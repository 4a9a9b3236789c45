package subject_test

import (
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph/internal/fixture/pagetest"
	"github.com/itemgraph/itemgraph/internal/subject"
)

func TestContradict(t *testing.T) {
	const street = `,"address":{"streetAddress":"1 High St"}`
	for _, c := range []struct {
		one, other string
		want       bool
	}{
		{`"name":"Oak Stool"`, `"name":"oak  stool!","description":"Low"`, false},
		{`"name":"Teapot"`, `"name":"Teapot lid"`, true},
		{`"name":"Teapot","sku":"T"`, `"name":"Blue teapot","sku":"T"`, false},
		{`"name":"Teapot","sku":"T"`, `"name":"Kettle","sku":"T"`, true},
		{`"name":"Finch"` + street, `"name":"Finch Ltd"` + street, false},
		{`"name":"Finch"` + street, `"name":"Finch Ltd","address":"1 High Street, Leeds"`, false},
		{`"name":"Finch"` + street, `"name":"Finch Ltd","address":"2 High St"`, true},
		{`"sku":"12.10"`, `"sku":"12.100"`, true},
		{`"sku":"N/A"`, `"sku":"7"`, false},
		{`"price":"12.10"`, `"price":12.1`, false},
		{`"url":"/a"`, `"url":"/b"`, true},
		{`"url":"/a"`, `"url":"http://www.h.example/a/?size=m"`, false},
		{`"startDate":"2026-05-01"`, `"startDate":"2026-05-02"`, true},
		{`"startDate":"2026-05-01"`, `"startDate":"2026-05-01T19:00:00"`, false},
		{`"startDate":"2026-05-01T19:00:00Z"`, `"startDate":"2026-05-01T21:00:00+02:00"`, false},
	} {
		doc := pagetest.Extract(t, pagetest.Thing("Thing", c.one)+pagetest.Thing("Thing", c.other), pagetest.Tidy())
		if got := new(subject.Comparer).Contradict(doc.Items[0], doc.Items[1]); got != c.want {
			t.Errorf("{%s} and {%s} give %v", c.one, c.other, got)
		}
	}
}

func TestItemsOfOneThing(t *testing.T) {
	inMicrodata := func(mark, name string) string {
		return pagetest.Scope("Product", `<meta itemprop=award content=`+mark+`><b itemprop=name>`+name+`</b>`)
	}
	review := pagetest.Thing("Review", `"itemReviewed":{"@type":"Product","name":"Lamp"}`)
	checkAbout(t, sought("Product"), []pageCase{
		{"by name, the trusted syntax first", inMicrodata("A", "Lamp") + product("B", `"name":"Lamp"`), "BA"},
		{"by code", product("A", `"name":"Lamp","sku":"7"`) + product("B", `"sku":"7"`), "AB"},
		{"a fragment", product("A", `"name":"Lamp"`) + product("B", `"aggregateRating":{"ratingValue":4}`), "AB"},
		{"not two fragments", product("A", `"name":"Lamp"`) + product("B", `"sku":"1"`) + product("C", `"sku":"2"`), "A"},
		{"not with another code", product("A", `"name":"Lamp","sku":"7"`) + product("B", `"sku":"8"`), "A"},
		{"not an accessory", "<h1>Lamp</h1>" + product("A", `"name":"Lamp"`) + inMicrodata("B", "Bulb"), "A"},
		{"after many mentions", strings.Repeat(review, 20) + product("A", `"name":"Lamp","sku":"7"`), "A"},
	})
}
