package table

import (
	"fmt"
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/text/spelling"
	"github.com/itemgraph/itemgraph/item"
)

// A reader is one of the types that a kind's file can give a column. docs/tables.md describes each.
type reader struct {
	name  string
	gives Type
	// read returns what a candidate stands for, or nil if it is not of this type.
	read func(*search, *candidate) any
	// choose, if set, makes the cell from all the sources, of which there is at least one. Otherwise the first wins.
	choose func(*search, []source) candidate
	// textsOf, if set, may decide what stands for an item, in place of its usual text.
	textsOf func(*search, *item.Item) (texts []item.Value, decided bool)
	// fromLeader, if set, reads the cell from the value that it goes with. One that is not sure comes last.
	fromLeader func(*search) (c candidate, isSure bool)

	usesFirst   bool // choose looks at no source but the first
	varies      bool // from one size or date of a thing to the next, so that its alternatives are candidates too
	isURL       bool
	isMoney     bool
	joinsItself bool
}

var readers = []reader{
	{name: "text", gives: Text, read: readText},
	{name: "line", gives: Text, read: readLine},
	{name: "name", gives: Text, read: readName},
	{name: "label", gives: Text, read: readLine, choose: chooseLabel, usesFirst: true},
	{name: "title", gives: Text, read: readLine, choose: chooseTitle},
	{name: "code", gives: Text, read: readCode, choose: chooseCode, textsOf: codeOf, varies: true},
	{name: "place", gives: Text, read: readName, choose: choosePlaces, usesFirst: true, joinsItself: true},
	{name: "url", gives: Text, read: readURL, isURL: true},
	{name: "link", gives: Text, read: readLink, choose: chooseLink, isURL: true, varies: true},
	{name: "image", gives: Text, read: readImage, isURL: true},
	{name: "email", gives: Text, read: readEmail},
	{name: "time", gives: Text, read: readTime, choose: chooseTime, varies: true},
	{name: "currency", gives: Text, read: readCurrency, fromLeader: currencyOfLeader, varies: true},
	{name: "language", gives: Text, read: readLanguage},
	{name: "term", gives: Text, read: readTerm, choose: chooseTerm, varies: true},
	{name: "type", gives: Text, read: readTerm, choose: chooseNarrowestType},

	{name: "number", gives: Number, read: readNumber, textsOf: noneOfRange},
	{name: "amount", gives: Number, read: readAmount, textsOf: noneOfRange, isMoney: true},
	{name: "price", gives: Number, read: readPrice, choose: choosePrice, textsOf: noneOfRange, isMoney: true, varies: true},
	{name: "list_price", gives: Number, read: readListPrice, varies: true},
	{name: "rating", gives: Number, read: readRating, textsOf: noneOfRange},
	{name: "minutes", gives: Number, read: readMinutes, textsOf: noneOfRange},
	{name: "calories", gives: Number, read: readCalories},
	{name: "latitude", gives: Number, read: readCoordinate},
	{name: "longitude", gives: Number, read: readCoordinate},
	{name: "count", gives: Integer, read: readCount},
	{name: "servings", gives: Integer, read: readServings},
	{name: "boolean", gives: Boolean, read: readBoolean},

	{name: "list", gives: List, read: readText, choose: chooseList, usesFirst: true},
	{name: "lines", gives: List, read: readText, choose: chooseLines, usesFirst: true, textsOf: quantityOf},
	{name: "names", gives: List, read: readByline, choose: chooseNames},
	{name: "labels", gives: List, read: readName, choose: chooseDistinct, usesFirst: true},
	{name: "keywords", gives: List, read: readName, choose: chooseKeywords, usesFirst: true},
	{name: "categories", gives: List, read: readName, choose: chooseCategories, textsOf: crumbOf},
	{name: "images", gives: List, read: readImage, choose: chooseDistinct, usesFirst: true, isURL: true},
	{name: "hours", gives: List, read: readText, choose: chooseHours, textsOf: hoursOf},
}

func readerNamed(name string) (*reader, error) {
	var names []string
	for i := range readers {
		if readers[i].name == name {
			return &readers[i], nil
		}
		names = append(names, readers[i].name)
	}
	hint := spelling.Hint(spelling.Nearest(name, slices.Values(names)))
	return nil, fmt.Errorf("unknown type %q: use one of %s%s", name, strings.Join(names, ", "), hint)
}
