package table

import (
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/text/lexical"
	"github.com/itemgraph/itemgraph/item"
)

// choosePrice takes the lowest price of the first source, among the offers that are for anyone, with tax, new
// and in stock, where there are any. What a selector finds may be other things' prices, so its first is taken.
func choosePrice(s *search, sources []source) candidate {
	prices := s.preferNamed(sources)[0]
	if prices[0].path.Selection() != nil {
		return prices[0]
	}
	prices = s.toBePaid(prices, sources)
	for _, wanted := range [...]func(*candidate) bool{s.isForAnyone, s.mayIncludeTax, s.isNew, s.canBeBought} {
		if kept := prices.keep(wanted); len(kept) > 0 {
			prices = kept
		}
	}
	lowest := prices[0]
	currency := s.nearest(&lowest, "priceCurrency")
	for _, c := range prices[1:] {
		if amountOf(&c) < amountOf(&lowest) && s.nearest(&c, "priceCurrency") == currency {
			lowest = c
		}
	}
	lowest = onSaleByTags(lowest, sources)
	s.isContested = len(s.contradicting(&lowest, sources)) > 0
	return lowest
}

func amountOf(c *candidate) float64 { return c.value.(float64) }

// nearest returns the text of a property of the nearest item on a candidate's trail that has it.
func (s *search) nearest(c *candidate, property string) string {
	for _, it := range slices.Backward(c.Trail) {
		if text := s.walker.Get(it, property).Text; text != "" {
			return text
		}
	}
	return ""
}

func (s *search) isForAnyone(c *candidate) bool {
	isEndUser := func(v item.Value) bool { return strings.EqualFold(shortName(v.Text), "Enduser") }
	customers := s.walker.Property(offerOf(c), "eligibleCustomerType")
	const kinds = 4 // of customer, in all
	return customers == nil || slices.ContainsFunc(customers[:min(len(customers), kinds)], isEndUser)
}

func (s *search) mayIncludeTax(c *candidate) bool {
	return !s.excludesTax(c.owner()) && !s.isSpecified(c, s.excludesTax)
}

func (s *search) isNew(c *candidate) bool {
	condition := shortName(s.nearest(c, "itemCondition"))
	return condition != "UsedCondition" && condition != "RefurbishedCondition" && condition != "DamagedCondition"
}

func (s *search) canBeBought(c *candidate) bool {
	availability := shortName(s.nearest(c, "availability"))
	return availability != "OutOfStock" && availability != "SoldOut" && availability != "Discontinued"
}

// offerOf returns the offer that has a price, itself or in a specification.
func offerOf(c *candidate) *item.Item {
	isInSpecification := strings.Contains(c.path.String(), "priceSpecification") && len(c.Trail) > 1
	if isInSpecification {
		return c.Trail[len(c.Trail)-2]
	}
	return c.owner()
}

// toBePaid replaces each price that its own offer shows to be before tax or before a sale.
func (s *search) toBePaid(prices source, sources []source) source {
	const most = 8 // prices of one offer
	ofOffer := map[*item.Item]source{}
	for _, source := range sources {
		for _, c := range source {
			if offer := offerOf(&c); len(ofOffer[offer]) < most {
				ofOffer[offer] = append(ofOffer[offer], c)
			}
		}
	}
	paid := make(source, len(prices))
	for i := range prices {
		c := &prices[i]
		isComparable := func(other *candidate) bool {
			return s.nearest(other, "priceCurrency") == s.nearest(c, "priceCurrency")
		}
		paid[i] = s.withTax(s.onSale(*c, ofOffer[offerOf(c)].keep(isComparable)), ofOffer[offerOf(c)].keep(isComparable))
	}
	return paid
}

// onSale returns a lower price of the same offer, if that is a sale's or this one is also the list price.
func (s *search) onSale(price candidate, fellows source) candidate {
	isListed := s.isSpecified(&price, s.hasListType)
	for _, other := range fellows {
		isSale := s.saysAny(other.owner(), "priceType", "SalePrice")
		isLower := amountOf(&other) < amountOf(&price)
		undercutsList := isListed && !s.excludesTax(other.owner())
		if isLower && (isSale || undercutsList) {
			return other
		}
	}
	return price
}

// withTax returns the same offer's price with tax, if this one is said to be without.
func (s *search) withTax(price candidate, fellows source) candidate {
	if s.mayIncludeTax(&price) {
		return price
	}
	for _, other := range fellows {
		if amountOf(&other) > amountOf(&price) && !s.excludesTax(other.owner()) {
			return other
		}
	}
	return price
}

func (s *search) excludesTax(it *item.Item) bool {
	return s.saysAny(it, "valueAddedTaxIncluded", "false")
}

// isSpecified reports whether a price's offer has the same amount in a specification that passes a test.
func (s *search) isSpecified(price *candidate, passes func(*item.Item) bool) bool {
	const most = 8
	specifications := s.walker.Property(offerOf(price), "priceSpecification")
	return slices.ContainsFunc(specifications[:min(len(specifications), most)], func(v item.Value) bool {
		amount, err := lexical.ReadNumber(s.walker.Get(v.Item.Whole(), "price").Text, lexical.Machine).Float()
		return err == nil && amount == amountOf(price) && passes(v.Item.Whole())
	})
}

// onSaleByTags returns the sale's price, where the page's tags give this one as the price before a sale.
// It stays with its offer, whose currency and availability still hold.
func onSaleByTags(price candidate, sources []source) candidate {
	tag := func(ending string) int {
		return slices.IndexFunc(sources, func(s source) bool { return strings.HasSuffix(s[0].Property, ending) })
	}
	regular, sale := tag("#price:amount"), tag("#sale_price:amount")
	if regular < 0 || sale < 0 || sources[regular][0].value != price.value {
		return price
	}
	reduced := sources[sale][0]
	if amountOf(&reduced) >= amountOf(&price) {
		return price
	}
	reduced.Trail = price.Trail
	return reduced
}
