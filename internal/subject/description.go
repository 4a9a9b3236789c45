package subject

import (
	"slices"
	"strconv"
	"strings"

	"github.com/itemgraph/itemgraph/internal/text/lexical"
	"github.com/itemgraph/itemgraph/internal/text/wording"
	"github.com/itemgraph/itemgraph/item"
)

// A description is what an item says that tells it from other things, ready to be compared.
type description struct {
	item   *item.Item
	facts  []fact
	names  []string // each a [wording.Key]
	url    location
	street string       // as a [streetKey], if it is an address or has one as text
	parts  []*item.Item // the first of each of partProperties, or nil
}

// A fact is a property of which a thing has one value, so that two values mean two things.
// Others, such as a description or an image, often differ between items of the same thing.
type fact struct {
	property string
	kind     factKind
	texts    []string
}

type factKind uint8

const (
	noFact factKind = iota
	nameFact
	codeFact // compared as text, so that 12.10 and 12.100 are two codes
	numberFact
	dateFact
	streetFact
	textFact
)

func factKindOf(property string) factKind {
	switch property {
	case "name", "headline", "title":
		return nameFact
	case "sku", "gtin", "gtin8", "gtin12", "gtin13", "gtin14", "isbn":
		return codeFact
	case "price", "lowPrice", "highPrice", "ratingValue", "latitude", "longitude":
		return numberFact
	case "startDate":
		return dateFact
	case "streetAddress":
		return streetFact
	case "mpn", "color", "size", "priceCurrency", "value", "position", "postalCode", "contentUrl", "text", "reviewBody":
		return textFact
	}
	return noFact
}

// partProperties lead to what tells a product's variants, or a firm's branches, apart.
var partProperties = []string{"offers", "address", "location", "jobLocation"}

func describe(it *item.Item) *description {
	d := &description{item: it}
	for i := range it.Properties {
		p := &it.Properties[i]
		first := &p.Values[0]
		if kind := factKindOf(p.Name); kind != noFact {
			d.addFact(p, kind)
		} else if p.Name == "url" && isAddress(first) {
			d.url = locationOf(first.Text)
		} else if place := slices.Index(partProperties, p.Name); place >= 0 && first.Item != nil {
			d.setPart(place, first.Item.Whole())
		} else if p.Name == "address" {
			d.street = streetKey(first.Text)
		}
	}
	return d
}

// isAddress is false of an image, and of a link to "#", which is one that a script fills in.
func isAddress(v *item.Value) bool {
	isUnfilled := v.Text == "" || strings.HasSuffix(v.Text, "#") || lexical.IsPlaceholder(v.Written())
	return !isUnfilled && !IsImageFile(v.Text)
}

func (d *description) addFact(p *item.Property, kind factKind) {
	f := fact{property: p.Name, kind: kind}
	for _, v := range leading(p.Values) {
		if text := comparableText(v.Text, kind); text != "" {
			f.texts = append(f.texts, text)
		}
	}
	if len(f.texts) == 0 {
		return
	}
	d.facts = append(d.facts, f)
	if kind == nameFact {
		d.names = append(d.names, f.texts...)
	} else if p.Name == "streetAddress" {
		d.street = streetKey(f.texts[0])
	}
}

func (d *description) setPart(place int, part *item.Item) {
	if d.parts == nil {
		d.parts = make([]*item.Item, len(partProperties))
	}
	d.parts[place] = part
}

// comparableText returns a text that is equal for values that say the same, or "" for one that says nothing.
func comparableText(text string, kind factKind) string {
	text = strings.TrimSpace(text)
	if lexical.IsPlaceholder(text) {
		return ""
	}
	switch kind {
	case nameFact:
		return wording.Key(text)
	case codeFact:
		if strings.Trim(text, "0") == "" {
			return ""
		}
	case numberFact:
		if number, err := strconv.ParseFloat(text, 64); err == nil {
			return strconv.FormatFloat(number, 'g', -1, 64)
		}
	case dateFact:
		return text
	}
	return strings.ToLower(text)
}

func (d *description) fact(property string) *fact {
	for i := range d.facts {
		if d.facts[i].property == property {
			return &d.facts[i]
		}
	}
	return nil
}

// agrees reports whether two facts of one property have a value in common.
func (f *fact) agrees(other *fact) bool {
	if f.kind == dateFact {
		return isSameStart(f.texts[0], other.texts[0])
	}
	if f.kind == streetFact {
		return streetKey(f.texts[0]) == streetKey(other.texts[0])
	}
	return haveCommon(f.texts, other.texts)
}

// isSameStart is also true of a date and a time on that day, and of one time with and without its offset.
func isSameStart(a, b string) bool {
	if strings.HasPrefix(a, b) || strings.HasPrefix(b, a) {
		return true
	}
	one, errOne := lexical.ReadDate(a).Time()
	other, errOther := lexical.ReadDate(b).Time()
	return errOne == nil && errOther == nil && one.Equal(other)
}

func haveCommon(a, b []string) bool {
	return slices.ContainsFunc(a, func(text string) bool { return slices.Contains(b, text) })
}
