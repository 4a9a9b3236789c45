package table

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/itemgraph/itemgraph/internal/pipeline/tidy"
	"github.com/itemgraph/itemgraph/internal/text/lexical"
	"github.com/itemgraph/itemgraph/internal/text/wording"
	"github.com/itemgraph/itemgraph/item"
)

func readNumber(s *search, c *candidate) any {
	return s.number(c, lexical.ReadNumber(c.Value.Text, tidy.NotationOf(&c.Value)))
}

func (s *search) number(c *candidate, reading lexical.Reading) any {
	number, err := reading.Float()
	switch {
	case reading.Ambiguous:
		return s.refuse(c, "has more than one reading")
	case err != nil:
		return nil
	}
	return s.bounded(c, number)
}

func (s *search) bounded(c *candidate, number float64) any {
	if math.IsInf(number, 0) || math.IsNaN(number) {
		return nil
	}
	if above := s.column.above; above != nil && number <= *above {
		return s.refuse(c, "is not above "+strconv.FormatFloat(*above, 'f', -1, 64))
	}
	return number
}

// noneOfRange gives nothing for an item with bounds in place of a value. One bound alone would pass for the value.
func noneOfRange(s *search, it *item.Item) ([]item.Value, bool) {
	if inner := s.walker.Get(it, "value").Item; inner != nil {
		it = inner.Whole() // as a salary's amount is
	}
	has := func(property string) bool { return s.walker.Property(it, property) != nil }
	return nil, !has("value") && (has("minValue") || has("maxValue"))
}

// readRating gives a rating out of 5.
func readRating(s *search, c *candidate) any {
	const scale = 5
	score, writtenBest, ok := lexical.ReadScore(c.Value.Written())
	if !ok { // as where it lost its tags
		score, writtenBest, ok = lexical.ReadScore(c.Value.Text)
	}
	if !ok {
		return nil
	}
	rating := c.owner()
	if c.item != nil {
		rating = c.item
	}
	// Microformats call it "best".
	statedBest, _, _ := lexical.ReadScore(cmp.Or(s.walker.Get(rating, "bestRating").Text, s.walker.Get(rating, "best").Text))
	best := cmp.Or(writtenBest, statedBest, scale)
	if score > best || score < 0 {
		return s.refuse(c, "is off its scale of "+strconv.FormatFloat(best, 'f', -1, 64))
	}
	if best != scale {
		const precision = 1e4 // so that 4.3 of 10 is not 2.1500000000000004
		score = math.Round(score/best*scale*precision) / precision
	}
	return s.bounded(c, score)
}

// readCoordinate takes a latitude or a longitude, unless the two together are a placeholder.
func readCoordinate(s *search, c *candidate) any {
	degrees, err := lexical.ReadNumber(c.Value.Text, lexical.Fractional).Float()
	if err != nil {
		return nil
	}
	latitude, longitude := degrees, s.otherCoordinate(c, "longitude")
	if s.column.reader.name == "longitude" {
		latitude, longitude = s.otherCoordinate(c, "latitude"), degrees
	}
	if lexical.IsPlaceholderPoint(latitude, longitude) {
		return s.refuse(c, "is a placeholder, or off the globe")
	}
	return degrees
}

// otherCoordinate returns the one that stands beside a candidate, or 0.
func (s *search) otherCoordinate(c *candidate, name string) float64 {
	property := strings.TrimSuffix(c.Property, s.column.reader.name) + name // as in place:location:latitude
	degrees, _ := lexical.ReadNumber(s.walker.Get(c.owner(), property).Text, lexical.Fractional).Float()
	return degrees
}

func readCount(s *search, c *candidate) any {
	whole, fraction, _ := strings.Cut(lexical.ReadCount(c.Value.Text, tidy.NotationOf(&c.Value)).Text, ".")
	count, err := strconv.ParseInt(whole, 10, 64)
	if err != nil || strings.Trim(fraction, "0") != "" || s.bounded(c, float64(count)) == nil {
		return nil
	}
	return count
}

// servingWords start the words for a portion or a diner, in the commonest languages.
var servingWords = []string{
	"serv", "portion", "porci", "porz", "porç", "porc", "portie", "person", "pers", "people", "pessoa", "racion", "kişi",
	"порци", "人", "인",
}

// readServings takes "6" and "Serves 6", but not "1 loaf" or "24 biscuits".
func readServings(s *search, c *candidate) any {
	isOtherWord := func(word string) bool { return !strings.ContainsAny(word, digits) }
	isServing := func(word string) bool {
		return slices.ContainsFunc(servingWords, func(start string) bool { return strings.HasPrefix(word, start) })
	}
	words := wording.Of(c.Value.Text)
	if slices.ContainsFunc(words, isOtherWord) && !slices.ContainsFunc(words, isServing) {
		return s.refuse(c, "counts something other than servings")
	}
	return readCount(s, c)
}

// readCalories takes "240" and "240 kcal", but not an amount in joules.
func readCalories(s *search, c *candidate) any {
	text := strings.ToLower(c.Value.Text)
	number := strings.TrimRightFunc(text, func(r rune) bool { return r < '0' || r > '9' })
	unit := strings.TrimSpace(text[len(number):])
	isCalories := strings.Contains(unit, "cal") || strings.Contains(unit, "kal") || strings.Contains(unit, "кал")
	if unit != "" && !isCalories {
		return nil
	}
	number = strings.TrimLeftFunc(number, func(r rune) bool { return r < '0' || r > '9' })
	if len(number) == len("1.200") && number[1] == '.' {
		return s.refuse(c, "has more than one reading")
	}
	notation := lexical.Machine
	if strings.Contains(number, ",") { // which is between thousands if three digits follow
		notation = lexical.DecimalPoint
	}
	return s.number(c, lexical.ReadNumber(number, notation))
}
