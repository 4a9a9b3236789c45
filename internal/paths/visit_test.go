package paths

import (
	"fmt"
	"strings"
	"testing"

	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/limit"
)

func TestIsSchemaName(t *testing.T) {
	for written, want := range map[string]bool{
		"name": true, "Name": true, "https://schema.org/name": true,
		"givenName": false, "https://v.example/name": false, "ame": false,
	} {
		if IsSchemaName(written, "name") != want {
			t.Errorf("%s should give %v", written, want)
		}
	}
}

func thing(typeName string, properties ...item.Property) *item.Item {
	return &item.Item{Types: []string{"https://schema.org/" + typeName}, Properties: properties}
}

func text(name, value string) item.Property {
	return item.Property{Name: name, Values: []item.Value{{Text: value}}}
}

func nested(name string, items ...*item.Item) item.Property {
	p := item.Property{Name: name}
	for _, it := range items {
		p.Values = append(p.Values, ValueOf(it))
	}
	return p
}

func TestVisit(t *testing.T) {
	struck := thing("UnitPriceSpecification", text("price", "12"), text("priceType", "ListPrice"))
	active := thing("UnitPriceSpecification", text("price", "9"))
	offer := thing("Offer", text("availability", "https://schema.org/InStock"),
		nested("priceSpecification", struck, active))
	lamp := thing("Product",
		text("Name", "Lamp"), text("brand", "Acme"), text("http://ogp.me/ns#image", "a.jpg"), nested("offers", offer))
	review := thing("Review", text("name", "Good"), nested("itemReviewed", lamp))
	doc := &item.Document{Items: []*item.Item{review}}
	expect := func() {
		for written, want := range map[string]string{
			"name|brand":                       "Lamp Acme",
			"image":                            "",
			"brand.name":                       "",
			"offers[Offer].availability":       "https://schema.org/InStock",
			"offers[Demand].availability":      "",
			"offers.availability[=InStock]":    "https://schema.org/InStock",
			"offers.availability[=OutOfStock]": "",
			"^itemReviewed.name":               "Good",
			"^review.name":                     "",
			"@this[Product].name":              "Lamp",
			"@this[Event].name":                "",

			"offers.priceSpecification[!priceType].price": "9",
		} {
			field, err := ParseVisitField(written)
			var found []string
			NewWalker(doc, limit.Set{}).Visit(field, lamp, func(_ string, v *item.Value) bool {
				found = append(found, v.Text)
				return true
			})
			if got := strings.Join(found, " "); got != want || err != nil {
				t.Errorf("with %d properties, %s gives %q, %v", len(lamp.Properties), written, got, err)
			}
		}
	}
	expect()
	for i := range manyProperties { // so that it is indexed
		lamp.Properties = append(lamp.Properties, text(fmt.Sprint("p", i), ""))
	}
	expect()
}

func TestOtherBracketsAreRefused(t *testing.T) {
	for written := range strings.FieldsSeq("offers[0] offers[=] offers[!prise] offers[price=3] a[Offer][Place] ^") {
		if _, err := ParseVisitField(written); err == nil {
			t.Errorf("%s is taken", written)
		}
	}
}

func TestUsersCannotWriteTheStepsOfProfiles(t *testing.T) {
	const fields = "^review.name name|@this offers[!Demand] a[=InStock] x=offers[Offer][!price].url"
	for written := range strings.FieldsSeq(fields) {
		if _, err := ParseField(written); err == nil {
			t.Errorf("%s is taken", written)
		}
	}
	if _, err := ParseField("offers[Offer].<^price>"); err != nil {
		t.Error(err)
	}
}
