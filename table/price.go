package table

import (
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/pipeline/tidy"
	"github.com/itemgraph/itemgraph/internal/text/lexical"
	"github.com/itemgraph/itemgraph/item"
)

// readPrice is [readAmount], and also reads an element that shows the present price beside the former one.
func readPrice(v *item.Value, r *rules) any {
	if price := readAmount(v, r); price != nil {
		return price
	}
	const longest = 64
	text := oneLine(v.Text)
	for at := 0; at < len(text) && len(text) <= longest; at++ {
		if text[at] != ' ' {
			continue
		}
		one, isOne := barePrice(text[:at], v, r)
		other, isOther := barePrice(text[at+1:], v, r)
		if isOne && isOther {
			return min(one, other)
		}
	}
	return nil
}

// barePrice reads a number with a currency sign, and no words that could make it a saving or a price by weight.
func barePrice(text string, v *item.Value, r *rules) (float64, bool) {
	number := strings.Trim(text, "$€£¥₹₽₩₺₪ ")
	price, ok := r.number(lexical.ReadNumber(number, tidy.NotationOf(v))).(float64)
	return price, ok && len(number) < len(strings.TrimSpace(text))
}

// choosePrice takes what a buyer would pay, from the first source that has any such price: the
// lowest, among the offers that are for this very page, are new and can be bought, where there are any.
func choosePrice(f *filler, sources []source) bid {
	bids := sources[0]
	if i := slices.IndexFunc(sources, func(s source) bool { return slices.ContainsFunc(s, isAsked) }); i >= 0 {
		bids = sources[i]
	}
	for _, wanted := range []func(bid) bool{isAsked, f.mayBeForThisPage, isNew, canBeBought} {
		if slices.ContainsFunc(bids, wanted) {
			bids = slices.DeleteFunc(slices.Clone(bids), func(b bid) bool { return !wanted(b) })
		}
	}
	lowest := bids[0]
	for _, b := range bids[1:] {
		if b.cell.(float64) < lowest.cell.(float64) && b.says("priceCurrency") == lowest.says("priceCurrency") {
			lowest = b
		}
	}
	return lowest
}

// says returns the text of a property of the nearest item on the bid's trail that has it.
func (b bid) says(property string) string {
	for _, it := range slices.Backward(b.trail) {
		if text := it.Get(property).Text; text != "" {
			return text
		}
	}
	return ""
}

func endsInAny(text string, endings ...string) bool {
	return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(text, ending) })
}

var qualifiers = []string{"validForMemberTier", "priceComponentType", "referenceQuantity", "appliesToDeliveryMethod"}

// isAsked is false of a price that is shown for comparison, is only a part, or is only for members.
func isAsked(b bid) bool {
	owner := b.owner()
	for _, qualifier := range qualifiers {
		if owner.Values(qualifier) != nil {
			return false
		}
	}
	return !endsInAny(owner.Get("priceType").Text, "ListPrice", "StrikethroughPrice", "MSRP", "SRP", "InvoicePrice")
}

// mayBeForThisPage is false of an offer that has a URL of its own, as that of another variant has.
func (f *filler) mayBeForThisPage(b bid) bool {
	url := b.says("url")
	return url == "" || url == f.doc.Address
}

func isNew(b bid) bool {
	return !endsInAny(b.says("itemCondition"), "UsedCondition", "RefurbishedCondition", "DamagedCondition")
}

func canBeBought(b bid) bool {
	return !endsInAny(b.says("availability"), "OutOfStock", "SoldOut", "Discontinued")
}
