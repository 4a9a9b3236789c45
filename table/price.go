package table

import (
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/pipeline/tidy"
	"github.com/itemgraph/itemgraph/internal/text/lexical"
	"github.com/itemgraph/itemgraph/item"
)

// The price is what a new customer pays to buy one now, with tax where both are given.

func readAmount(s *search, c *candidate) any {
	amount, _ := lexical.ReadPrice(c.Value.Text, tidy.NotationOf(&c.Value), s.nearest(c, "currency"))
	return s.number(c, amount)
}

func readPrice(s *search, c *candidate) any {
	if s.isListPrice(c) {
		return s.refuse(c, "is a list price, or is struck out")
	}
	for _, it := range c.Trail {
		if reason := s.whyNotAsked(it); reason != "" {
			return s.refuse(c, reason)
		}
	}
	if lower, _, isPair := s.pricePair(c); isPair {
		return lower
	}
	return readAmount(s, c)
}

// pricePair reads an element that shows the present price beside the former one, each with a currency sign
// and with no words that could make it a saving or a price by weight.
func (s *search) pricePair(c *candidate) (lower, higher float64, ok bool) {
	const longest = 64
	text := oneLine(c.Value.Text)
	read := func(part string) (float64, bool) {
		number := strings.Trim(part, "$€£¥₹₽₩₺₪ ")
		price, err := lexical.ReadNumber(number, tidy.NotationOf(&c.Value)).Float()
		return price, err == nil && price > 0 && len(number) < len(strings.TrimSpace(part))
	}
	for at := 0; at < len(text) && len(text) <= longest; at++ {
		if text[at] != ' ' {
			continue
		}
		one, isOne := read(text[:at])
		other, isOther := read(text[at+1:])
		if isOne && isOther {
			return min(one, other), max(one, other), true
		}
	}
	return 0, 0, false
}

func (s *search) isListPrice(c *candidate) bool {
	isStruck := c.Value.Detail != nil && c.Value.Detail.Struck
	return isStruck || s.hasListType(c.owner())
}

func (s *search) hasListType(it *item.Item) bool {
	return s.saysAny(it, "priceType", "ListPrice", "StrikethroughPrice", "MSRP", "SRP", "InvoicePrice")
}

// saysAny reports whether a property is one of some terms, however the page spells them.
func (s *search) saysAny(it *item.Item, property string, terms ...string) bool {
	said := shortName(s.walker.Get(it, property).Text)
	return slices.ContainsFunc(terms, func(term string) bool { return strings.EqualFold(term, said) })
}

// readListPrice takes the former price of the offer that gave the price, or a tag's price that is above that.
func readListPrice(s *search, c *candidate) any {
	amount := readAmount(s, c)
	_, higher, isPair := s.pricePair(c)
	if isPair {
		amount = higher
	}
	list, ok := amount.(float64)
	isSaidToBe := isPair || s.isListPrice(c) || s.isRegularPriceTag(c)
	if !ok || len(s.leaders) == 0 || !isSaidToBe {
		return s.refuse(c, "is not said to be a list price")
	}
	if price, ok := s.leaders[0].value.(float64); !ok || list <= price {
		return s.refuse(c, "is not above the price")
	}
	return list
}

// isRegularPriceTag is true of any page path but the plain price tag, which is a list price only beside a sale's.
func (s *search) isRegularPriceTag(c *candidate) bool {
	prefix, isPlainTag := strings.CutSuffix(c.Property, "#price:amount")
	return c.path.OnPage() && (!isPlainTag || s.walker.Property(c.owner(), prefix+"#sale_price:amount") != nil)
}

// whyNotAsked completes a sentence about a price whose offer or specification is not for buying one, or is "".
func (s *search) whyNotAsked(it *item.Item) string {
	has := func(property string) bool { return s.walker.Property(it, property) != nil }
	switch {
	case s.page.Is(it, "DeliveryChargeSpecification", "PaymentChargeSpecification"),
		has("appliesToDeliveryMethod"), has("appliesToPaymentMethod"):
		return "is a charge for delivery or payment"
	case s.page.Is(it, "OfferForLease"), has("leaseLength"), s.saysAny(it, "businessFunction", "LeaseOut"):
		return "is for a lease"
	case s.page.Is(it, "Demand"), s.saysAny(it, "businessFunction", "Buy", "Repair", "Maintain", "Dispose"):
		return "is not for buying it"
	case has("validForMemberTier"):
		return "is for members"
	case has("priceComponentType"):
		return "is only a part of the price"
	case s.isByMeasure(s.walker.Get(it, "referenceQuantity").Item), s.isMeasure(it):
		return "is by weight or measure"
	case s.isSeveral(s.walker.Get(it, "eligibleQuantity").Item):
		return "is for a larger quantity"
	}
	return ""
}

// isByMeasure is false of one piece, and of a pack's own size, which comes with the size to compare by.
func (s *search) isByMeasure(quantity *item.Item) bool {
	if quantity == nil || s.walker.Property(quantity, "valueReference") != nil {
		return false
	}
	return s.isMeasure(quantity) || s.isSeveral(quantity)
}

// isMeasure goes by the code of the unit, or else by its name. Few names are known, since any may be a piece's.
func (s *search) isMeasure(quantity *item.Item) bool {
	if s.walker.Property(quantity, "unitCode") != nil {
		// Time is how a subscription is sold.
		return !s.saysAny(quantity, "unitCode", "", "C62", "H87", "EA", "each", "piece", "pc", "pcs", "MON", "ANN")
	}
	return hasWordOf(s.walker.Get(quantity, "unitText").Text, measures)
}

var measures = strings.Fields(`g gr gram grams 100g kg kilo kilogram oz ounce lb lbs pound
	ml 100ml cl l liter litre gal gallon m meter metre m2 sqm ft foot sqft кг г л м`)

func (s *search) isSeveral(quantity *item.Item) bool {
	least := s.walker.Get(quantity, "minValue")
	if least.Text == "" {
		least = s.walker.Get(quantity, "value")
	}
	number, _ := lexical.ReadNumber(least.Text, lexical.Machine).Float()
	return number > 1
}

// readCurrency also takes the code or sign that is written beside an amount.
func readCurrency(_ *search, c *candidate) any {
	if currency := lexical.ReadCurrency(c.Value.Text); currency.OK() {
		return currency.Text
	}
	if _, currency := lexical.ReadAmount(c.Value.Written(), tidy.NotationOf(&c.Value)); currency != "" {
		return currency
	}
	return nil
}

// currencyOfLeader reads the sign beside the price itself. For one that a selector found, nothing is nearer.
func currencyOfLeader(s *search) (c candidate, isSure bool) {
	if len(s.leaders) == 0 {
		return candidate{}, false
	}
	c = s.leaders[0]
	c.value = readCurrency(s, &c)
	return c, c.value != nil && c.path.Selection() != nil
}
