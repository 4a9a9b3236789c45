package tidy

import (
	"strings"

	"github.com/itemgraph/itemgraph/internal/text/lexical"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/schemaorg"
)

// A measure is what a property's numbers stand for, which decides what may be written around them.
type measure uint8

const (
	unknownMeasure measure = iota
	money
	count
	rating
	degrees
)

func measureOf(property string) measure {
	switch property {
	case "price", "lowPrice", "highPrice", "minPrice", "maxPrice", "totalPrice", "amount",
		"baseSalary", "estimatedSalary":
		return money
	case "ratingValue", "bestRating", "worstRating":
		return rating
	case "latitude", "longitude":
		return degrees
	case "numberOfItems", "numberOfPages", "numberOfEpisodes", "numberOfSeasons", "numTracks":
		return count
	}
	if strings.HasSuffix(property, "Count") {
		return count
	}
	return unknownMeasure
}

// ReadNumber reads a value of the property with this name, for a caller that knows it to be a number.
// The value need not have been tidied.
func ReadNumber(v *item.Value, property string) lexical.Reading {
	return measureOf(property).read(v.Text, NotationOf(v))
}

func (m measure) read(text string, notation lexical.Notation) (number lexical.Reading) {
	switch m {
	case money:
		number, _ = lexical.ReadPrice(text, notation, "")
	case count:
		number = lexical.ReadCount(text, notation)
	case rating:
		number, _ = lexical.ReadRating(text)
	case degrees:
		number = lexical.ReadNumber(text, lexical.Fractional)
	default:
		number, _ = lexical.ReadAmount(text, notation)
	}
	return number
}

// NotationOf returns what settles a number with two readings: for visible text, its language.
func NotationOf(v *item.Value) lexical.Notation {
	isForReaders := v.Visible || v.LaidOut
	if v.Kind == item.Typed || !isForReaders {
		return lexical.Machine
	}
	return lexical.NotationOf(v.Lang)
}

// readNumber reads a value of a property that takes numbers, and perhaps text too.
func (t *Pass) readNumber(v *item.Value, s slot) lexical.Reading {
	m := measureOf(s.property.Name)
	if m == unknownMeasure && s.isMoney {
		m = money
	}
	switch {
	case m == money:
		return t.readPrice(v, s)
	case m == rating:
		return readRating(v.Text, s.owner)
	case m != unknownMeasure || s.expects()&schemaorg.Text == 0 || isQuantity(s.itemType):
		return m.read(v.Text, NotationOf(v))
	case mayBeCode(v.Text, s) || lexical.Number(v.Text) == "":
		return lexical.Reading{}
	}
	// Nothing says that this is a number, so it is one only if it is spelled as one.
	if number := lexical.ReadNumber(v.Text, NotationOf(v)); number.Text == v.Text {
		return number
	}
	return lexical.Reading{}
}

// readRating leaves "9/10" alone if nothing else gives the scale, as consumers would take it for 9 out of 5.
func readRating(text string, owner *item.Item) lexical.Reading {
	number, best := lexical.ReadRating(text)
	if best != "" && best != "5" && best != "5.0" && owner.Values("bestRating") == nil {
		return lexical.Reading{}
	}
	return number
}

func isQuantity(itemType *schemaorg.Term) bool {
	return itemType != nil && (itemType.Name == "QuantitativeValue" || itemType.Name == "MonetaryAmount")
}

// mayBeCode reports whether digits may be an identifier, which a store would change if it were a number.
func mayBeCode(text string, s slot) bool {
	hasLeadingZero := len(text) > 1 && text[0] == '0' && text[1] != '.'
	hasExponent := strings.ContainsAny(text, "eE")
	isIdentifier := s.property.Name == "value" && s.owner.Values("propertyID") != nil
	return hasLeadingZero || hasExponent || text[0] == '+' || isIdentifier || s.property.Name == "version"
}
