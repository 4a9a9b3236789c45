package lint

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/itemgraph/itemgraph/internal/pipeline/tidy"
	"github.com/itemgraph/itemgraph/internal/text/lexical"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/lint/internal/markup"
)

// The rules about prices, counts, ratings and other quantities.

const plainNumber = "write only digits, with a full stop for decimals"

func (s slot) standardNumber() string { return tidy.ReadNumber(s.value, s.property.Name).Text }

func (s slot) isItem() bool { return s.value.Kind == item.Nested || s.value.Kind == item.Reference }

func (c *checker) checkPrice(s slot) {
	price, isNumber := markup.Number(s.text)
	isPlain := isNumber && price >= 0
	isDiscount := isNumber && price < 0 && s.owner.is("PriceSpecification")
	if s.isItem() || isPlain || isDiscount {
		return
	}
	c.reject(invalidPrice, s, func() words {
		if isNumber {
			return c.rewrite(s, "a price of 0 or more", "", "give what the buyer pays")
		}
		return c.rewrite(s, "a plain number", s.standardNumber(), plainNumber+", and the currency in priceCurrency")
	})
}

func (c *checker) checkCurrency(s slot) {
	code := lexical.ReadCurrency(s.text).Text
	if s.isItem() || code == s.text || s.text == "BTC" || s.text == "ETH" { // schema.org allows those too
		return
	}
	if !strings.EqualFold(code, s.text) {
		c.markUnusable(s)
	}
	c.add(invalidCurrency, s.value.Span, s.property.Name, func() words {
		return c.rewrite(s, "an ISO 4217 code", code, "write the currency's three capital letters, such as USD")
	})
}

func (c *checker) checkCount(s slot) {
	count, isNumber := markup.Number(s.text)
	isWhole := count >= 0 && count == math.Trunc(count)
	if isNumber && !isWhole {
		c.reject(invalidCount, s, func() words {
			return c.rewrite(s, "a whole number of 0 or more", "", "write only digits, with no mark between thousands")
		})
	}
}

func (c *checker) checkRatingCount(s slot) {
	c.checkCount(s)
	if count, ok := markup.Number(s.text); !ok || count != 0 || !isUnrated(s.owner.Item) {
		return
	}
	c.reject(invalidCount, s, func() words {
		return words{
			fmt.Sprintf("%q is 0, so this is an average of no ratings", s.property.Name),
			"consumers reject the rating",
			"leave aggregateRating out until there is one",
		}
	})
}

// isUnrated reports whether an average has counts, and they are all 0.
func isUnrated(average *item.Item) bool {
	ratings, hasRatings := markup.FirstNumber(average, "ratingCount")
	reviews, hasReviews := markup.FirstNumber(average, "reviewCount")
	return (hasRatings || hasReviews) && ratings == 0 && reviews == 0
}

// isScore is false for a grade, such as a hotel's class or an energy label, which may be any text.
func (s slot) isScore() bool {
	via := s.owner.via
	return !s.isItem() && (via == nil || via.Name == "reviewRating" || via.Name == "aggregateRating")
}

func (c *checker) checkScaleEnd(s slot) {
	if _, ok := markup.Number(s.text); !ok && s.isScore() {
		c.reject(invalidRating, s, func() words { return c.rewrite(s, "a number", s.standardNumber(), plainNumber) })
	}
}

// A score is a rating with its scale.
type score struct{ value, worst, best float64 }

// scoreOf reads a rating as tables do, but takes only a number, a fraction or a percentage. The last two carry
// their own scale.
func scoreOf(s slot) (found score, ok bool) {
	value, best, ok := lexical.ReadScore(s.text)
	hasOnlyFigures := strings.Trim(s.text, "0123456789+-./% ") == ""
	if best != 0 {
		return score{value, 0, best}, ok && hasOnlyFigures
	}
	_, isNumber := markup.Number(s.text)
	worst := scaleEnd(s.owner.Item, "worstRating", 1, math.Inf(-1))
	return score{value, worst, scaleEnd(s.owner.Item, "bestRating", 5, math.Inf(1))}, ok && isNumber
}

func scaleEnd(rating *item.Item, name string, ifAbsent, ifUnreadable float64) float64 {
	if markup.Values(rating, name) == nil {
		return ifAbsent
	}
	if end, ok := markup.FirstNumber(rating, name); ok {
		return end
	}
	return ifUnreadable
}

func (c *checker) checkRating(s slot) {
	found, ok := scoreOf(s)
	switch {
	case !s.isScore():
	case !ok:
		c.reject(invalidRating, s, func() words { return c.rewrite(s, "a number", s.standardNumber(), plainNumber) })
	case found.worst > found.best, found.value == 0 && isUnrated(s.owner.Item):
		// The scale or the count is at fault, and has a message of its own.
	case found.value < found.worst || found.value > found.best:
		c.reject(invalidRating, s, func() words {
			fix := "give the scale in worstRating and bestRating, or correct the rating"
			if found.value == 0 {
				fix = "leave the rating out until there is one, or set worstRating to 0"
			}
			return words{
				fmt.Sprintf("the rating %s is outside its scale of %v to %v", quote(s.text), found.worst, found.best),
				"consumers reject the rating",
				fix,
			}
		})
	}
}

func (c *checker) checkDegrees(s slot) {
	most := 180.0
	if s.property.Name == "latitude" {
		most = 90
	}
	degrees, isNumber := markup.Number(s.text)
	isInRange := isNumber && math.Abs(degrees) <= most
	if !s.isItem() && !isInRange {
		c.reject(invalidValue, s, func() words {
			return c.rewrite(s, fmt.Sprintf("degrees from -%v to %[1]v", most), s.standardNumber(), plainNumber)
		})
	}
}

// checkPoint is given a latitude that is in range.
func (c *checker) checkPoint(s slot) {
	latitude, hasLatitude := markup.Number(s.text)
	longitude, hasLongitude := markup.FirstNumber(s.owner.Item, "longitude")
	hasBoth := hasLatitude && hasLongitude && math.Abs(longitude) <= 180
	if hasBoth && lexical.IsPlaceholderPoint(latitude, longitude) {
		c.add(placeholder, s.value.Span, s.property.Name, func() words {
			return words{
				`"latitude" and "longitude" are 0, which programs write for no place`,
				"consumers put it in the sea",
				"give the coordinates, or leave both out",
			}
		})
	}
}

func (c *checker) checkMonths(s slot) {
	digits, isPeriod := strings.CutPrefix(s.text, "P")
	digits, isMonths := strings.CutSuffix(digits, "M")
	months, err := strconv.Atoi(digits)
	if !isPeriod || !isMonths || err != nil || months == 0 {
		return
	}
	// A course, an event or a contract may well take months.
	briefTypes := []string{"HowTo", "MediaObject", "Article", "Movie", "Episode", "MusicRecording", "WebPage"}
	if slices.ContainsFunc(briefTypes, s.owner.is) {
		c.add(monthsForMinutes, s.value.Span, s.property.Name, func() words {
			return words{
				fmt.Sprintf("%q is %s, which is %d months", s.property.Name, quote(s.text), months),
				"consumers show that, or drop it",
				fmt.Sprintf(`write "PT%dM" for minutes`, months),
			}
		})
	}
}
