package query

import (
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/schemaorg"
)

// defining are the properties of which a thing has one value, so that two values mean two things.
// Others, such as a description or an image, often differ between descriptions of the same thing.
var defining = []string{
	"name", "headline", "sku", "gtin", "gtin8", "gtin12", "gtin13", "gtin14", "mpn", "isbn", "color", "size",
	"price", "lowPrice", "highPrice", "priceCurrency", "value", "ratingValue", "position", "startDate",
	"streetAddress", "postalCode", "latitude", "longitude", "contentUrl", "text", "reviewBody",
}

// Contradict reports whether two items cannot describe the same thing: they are of unrelated
// types, or differ in something that a thing has only one of, such as a name, a code or a price.
func Contradict(a, b *item.Item) bool {
	if !typesAgree(a, b) {
		return true
	}
	return slices.ContainsFunc(defining, func(name string) bool { return differ(a.Values(name), b.Values(name)) })
}

// maxCompared bounds the types and values that are compared with each other. Real items have one or two.
const maxCompared = 8

func leading[T any](list []T) []T { return list[:min(len(list), maxCompared)] }

func typesAgree(a, b *item.Item) bool {
	for _, one := range leading(a.Types) {
		for _, other := range leading(b.Types) {
			x := schemaorg.Parse(one, schemaorg.Type)
			y := schemaorg.Parse(other, schemaorg.Type)
			if withoutScheme(one) == withoutScheme(other) || x != nil && y != nil && (x.IsA(y) || y.IsA(x)) {
				return true
			}
		}
	}
	return len(a.Types) == 0 || len(b.Types) == 0
}

// differ reports whether two lists both have text, and none in common.
func differ(a, b []item.Value) bool {
	compared := false
	for _, one := range leading(a) {
		for _, other := range leading(b) {
			if one.Text == "" || other.Text == "" {
				continue
			}
			if sameText(one.Text, other.Text) {
				return false
			}
			compared = true
		}
	}
	return compared
}

func sameText(a, b string) bool {
	return strings.EqualFold(withoutSpareZeros(strings.TrimSpace(a)), withoutSpareZeros(strings.TrimSpace(b)))
}

// withoutSpareZeros makes "10.50" and "10.5" the same, and "10.00" and "10".
func withoutSpareZeros(text string) string {
	if !strings.Contains(text, ".") {
		return text
	}
	return strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
}
