package table

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/itemgraph/itemgraph/internal/pipeline/tidy"
	"github.com/itemgraph/itemgraph/internal/text/lexical"
	"github.com/itemgraph/itemgraph/internal/text/weburl"
	"github.com/itemgraph/itemgraph/internal/text/wording"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/schemaorg"
)

// A reader is one of the types that a kind's file can give a column.
type reader struct {
	name  string
	gives Type
	// read returns the cell that a value stands for, or nil if it is not of this type.
	read func(*item.Value, *rules) any
	// choose, if set, makes the cell from all the sources, of which there is at least one. Otherwise the first wins.
	choose func(*filler, []source) bid
	// comparesTwins says that the main thing's twins bid too. It is for what differs from one variant to the next.
	comparesTwins bool
}

var readers = []reader{
	{name: "text", gives: Text, read: readText},
	{name: "line", gives: Text, read: readLine},
	{name: "code", gives: Text, read: readCode, choose: chooseCode, comparesTwins: true},
	{name: "label", gives: Text, read: readLine, choose: chooseLabel},
	{name: "title", gives: Text, read: readLine, choose: chooseTitle},
	{name: "url", gives: Text, read: readURL},
	{name: "time", gives: Text, read: readTime, choose: chooseFullestTime},
	{name: "currency", gives: Text, read: readCurrency, comparesTwins: true},
	{name: "language", gives: Text, read: readLanguage},
	{name: "term", gives: Text, read: readTerm, comparesTwins: true},
	{name: "type", gives: Text, read: readTerm, choose: chooseNarrowestType},
	{name: "number", gives: Number, read: readNumber},
	{name: "amount", gives: Number, read: readAmount},
	{name: "price", gives: Number, read: readPrice, choose: choosePrice, comparesTwins: true},
	{name: "rating", gives: Number, read: readRating},
	{name: "minutes", gives: Number, read: readMinutes},
	{name: "count", gives: Integer, read: readCount},
	{name: "boolean", gives: Boolean, read: readBoolean},
	{name: "list", gives: List, read: readText, choose: chooseList},
	{name: "lines", gives: List, read: readText, choose: chooseLines},
	{name: "names", gives: List, read: readByline, choose: chooseNames},
}

// rules are a column's further keys.
type rules struct {
	above       *float64
	enumeration *schemaorg.Term
	trueIf      string
	join        string
}

func (c *Column) read(v *item.Value) any {
	if isBlank(v.Text) {
		return nil
	}
	return c.reader.read(v, &c.rules)
}

// placeholders are what templates write where they have no value.
var placeholders = []string{"null", "undefined", "n/a", "nan", "-", "[object object]"}

func isBlank(text string) bool {
	isPlaceholder := func(placeholder string) bool { return strings.EqualFold(placeholder, text) }
	isUnrendered := strings.HasPrefix(text, "{{") && strings.HasSuffix(text, "}}")
	return strings.TrimSpace(text) == "" || isUnrendered || slices.ContainsFunc(placeholders, isPlaceholder)
}

func isLink(v *item.Value) bool { return v.Kind == item.URL || v.Kind == item.Reference }

// readText takes a link's text in place of its URL.
func readText(v *item.Value, _ *rules) any {
	switch {
	case !isLink(v):
		return strings.TrimSpace(v.Text)
	case v.Detail != nil && v.Detail.LinkText != "":
		return v.Detail.LinkText
	}
	return nil
}

func readLine(v *item.Value, r *rules) any {
	text, ok := readText(v, r).(string)
	if !ok {
		return nil
	}
	return oneLine(text)
}

func oneLine(text string) string {
	if !strings.ContainsAny(text, "\n\r\t") && !strings.Contains(text, "  ") {
		return text
	}
	return strings.Join(strings.Fields(text), " ")
}

// readCode drops the label that visible text or a scheme puts before a code, as in "SKU: 007" or "sku:007".
func readCode(v *item.Value, r *rules) any {
	code, ok := readLine(v, r).(string)
	if !ok {
		return nil
	}
	label, rest, labelled := strings.Cut(code, ":")
	rest = strings.TrimSpace(rest)
	isLabel := v.Visible && !strings.ContainsAny(label, digits) || slices.Contains(codeSchemes, strings.ToLower(label))
	if labelled && isLabel {
		code = rest
	}
	if isBlank(code) || strings.Trim(code, "0") == "" {
		return nil
	}
	return code
}

var codeSchemes = []string{"sku", "mpn", "upc", "ean", "gtin", "isbn"}

// readURL also takes a relative URL, which stays so on a page that has no address.
func readURL(v *item.Value, _ *rules) any {
	isURL := isLink(v) && !strings.HasPrefix(v.Text, "_:") || weburl.IsHTTP(v.Text)
	isDangling := v.Kind == item.Reference && strings.Contains(v.Text, "#") // such as "#photo", which the page lacks
	if !isURL || isDangling || strings.HasPrefix(v.Text, "data:") || strings.HasPrefix(v.Text, "javascript:") {
		return nil
	}
	return v.Text
}

func readTime(v *item.Value, _ *rules) any {
	if time := lexical.ReadDate(v.Text); time.OK() && time.Datatype != lexical.Time {
		return time.Text
	}
	return nil
}

// readCurrency also takes the code or sign that is written beside an amount.
func readCurrency(v *item.Value, _ *rules) any {
	if currency := lexical.ReadCurrency(v.Text); currency.OK() {
		return currency.Text
	}
	if _, currency := lexical.ReadAmount(v.Written(), tidy.NotationOf(v)); currency != "" {
		return currency
	}
	return nil
}

func readLanguage(v *item.Value, _ *rules) any {
	tag := strings.ReplaceAll(v.Text, "_", "-")
	// A tag may start with up to eight letters, but only two or three are assigned. "English" is no tag.
	if language, _, _ := strings.Cut(tag, "-"); len(language) <= 3 && lexical.IsLanguageTag(tag) {
		return tag
	}
	return nil
}

// readTerm gives the short name of a type or an enumeration's member.
func readTerm(v *item.Value, r *rules) any {
	name := v.Text
	if weburl.IsAbsolute(name) {
		name = name[strings.LastIndexAny(name, "/#:")+1:]
	}
	if r.enumeration != nil {
		member := schemaorg.Find(strings.ReplaceAll(wording.Key(name), " ", ""), schemaorg.Member)
		if !member.IsA(r.enumeration) {
			return nil
		}
		return member.Name
	}
	if name == "" {
		return nil
	}
	return oneLine(name)
}

func readNumber(v *item.Value, r *rules) any {
	return r.number(lexical.ReadNumber(v.Text, tidy.NotationOf(v)))
}

func readAmount(v *item.Value, r *rules) any {
	amount, _ := lexical.ReadAmount(v.Text, tidy.NotationOf(v))
	return r.number(amount)
}

func readRating(v *item.Value, r *rules) any {
	rating, _ := lexical.ReadRating(v.Text)
	return r.number(rating)
}

func (r *rules) number(reading lexical.Reading) any {
	number, err := reading.Float()
	if err != nil || !reading.OK() {
		return nil
	}
	return r.bounded(number)
}

func (r *rules) bounded(number float64) any {
	if math.IsInf(number, 0) || math.IsNaN(number) || r.above != nil && number <= *r.above {
		return nil
	}
	return number
}

func readMinutes(v *item.Value, r *rules) any {
	duration := lexical.ReadDuration(v.Text)
	length, err := duration.Length()
	if err != nil || !duration.OK() {
		return nil
	}
	return r.bounded(length.Minutes())
}

func readCount(v *item.Value, r *rules) any {
	whole, fraction, _ := strings.Cut(lexical.ReadCount(v.Text, tidy.NotationOf(v)).Text, ".")
	count, err := strconv.ParseInt(whole, 10, 64)
	if err != nil || strings.Trim(fraction, "0") != "" || r.bounded(float64(count)) == nil {
		return nil
	}
	return count
}

func readBoolean(v *item.Value, r *rules) any {
	name, _ := readTerm(v, &rules{}).(string)
	if r.trueIf != "" {
		return strings.EqualFold(name, r.trueIf)
	}
	if truth := lexical.ReadBoolean(name); truth.OK() {
		return truth.Text == "true"
	}
	return nil
}
