package itemgraph_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net/url"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/itemgraph/itemgraph"
	"github.com/itemgraph/itemgraph/table"
)

func ExampleUnmarshalRow() {
	page := `<script type="application/ld+json">{"@context": "https://schema.org", "@type": "Event",
		"name": "Harbour Fair", "startDate": "2026-06-01T10:00+02:00"}</script>`
	events, err := table.Named("event")
	if err != nil {
		log.Fatal(err)
	}
	row, err := itemgraph.ExtractRow(context.Background(), []byte(page), events, itemgraph.Options{})
	if err != nil {
		log.Fatal(err)
	}
	var event struct {
		Title string `table:"name,required"`
		Start time.Time
		Price *float64 // nil if the page gives none, and 0 if it is free
	}
	if err := itemgraph.UnmarshalRow(row, &event); err != nil {
		log.Fatal(err)
	}
	fmt.Println(event.Title, event.Start.UTC(), event.Price)
	// Output: Harbour Fair 2026-06-01 08:00:00 +0000 UTC <nil>
}

type origin struct{ Page string }

type everyType struct {
	origin
	SKU          string
	ImageURL     *url.URL
	GTINCode     string
	URLs         []url.URL
	Price        float64
	Text         string `table:"price"`
	Free         *float64
	Rating       *float64
	Reviews      uint16
	Remote       *bool
	Published    time.Time
	Modified     *time.Time
	TotalMinutes time.Duration
	Authors      []string
	Author       string   `table:"authors"`
	Codes        []string `table:"sku"`
	Any          any      `table:"reviews"`
	Unknown      string
	Kept         string `table:"-"`
}

func TestUnmarshalRow(t *testing.T) {
	row := table.Row{
		"page": "p", "sku": "007", "image_url": "https://h.example/i", "gtin_code": "1", "urls": []string{"/a"},
		"price": 1.234, "free": 0.0, "rating": nil, "reviews": int64(1200), "remote": false,
		"published": "2020-01-13", "total_minutes": int64(90), "authors": []string{"Ann", "Bo"}, "kept": "new",
	}
	got := everyType{Rating: new(4.5), Unknown: "of an earlier row", Kept: "old"}
	want := everyType{
		origin: origin{"p"}, SKU: "007", ImageURL: &url.URL{Scheme: "https", Host: "h.example", Path: "/i"},
		GTINCode: "1", URLs: []url.URL{{Path: "/a"}}, Price: 1.234, Text: "1.234", Free: new(0.0), Reviews: 1200,
		Remote: new(false), Published: time.Date(2020, 1, 13, 0, 0, 0, 0, time.UTC), TotalMinutes: 90 * time.Minute,
		Authors: []string{"Ann", "Bo"}, Author: "Ann", Codes: []string{"007"}, Any: int64(1200), Kept: "old",
	}
	if err := itemgraph.UnmarshalRow(row, &got); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v\nwant %+v", got, err, want)
	}
}

func TestACellThatDoesNotFitCostsOnlyItsField(t *testing.T) {
	var got struct {
		Price   *int
		Reviews int8
		Name    string
	}
	err := itemgraph.UnmarshalRow(table.Row{"price": 19.99, "reviews": int64(300), "name": "Lamp"}, &got)
	misfit, _ := errors.AsType[*itemgraph.UnmarshalError](err)
	if misfit == nil || misfit.Property != "price" || got.Price != nil || got.Reviews != 0 || got.Name != "Lamp" {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestUnmarshalRowErrors(t *testing.T) {
	type required struct {
		Name string `table:",required"`
	}
	type misspelled struct {
		Name string `table:"name,needed"`
	}
	for _, c := range []struct {
		row    table.Row
		target any
		want   string
	}{
		{nil, new(required), itemgraph.ErrNoItem.Error()},
		{table.Row{}, new(required), "name: " + itemgraph.ErrMissing.Error()},
		{table.Row{}, new(misspelled), `unknown option "needed"`},
		{table.Row{}, new(struct{ Offers map[string]int }), "Offers: cannot unmarshal a cell into a map"},
		{table.Row{}, required{}, "not a pointer to a struct"},
		{table.Row{}, (*required)(nil), "not a pointer to a struct"},
		{table.Row{}, nil, "not a pointer to a struct"},
	} {
		if err := itemgraph.UnmarshalRow(c.row, c.target); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%T gives %v, want %q", c.target, err, c.want)
		}
	}
}
