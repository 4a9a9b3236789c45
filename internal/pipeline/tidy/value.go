package tidy

import (
	"strings"

	"github.com/itemgraph/itemgraph/internal/text/lexical"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/schemaorg"
)

const (
	dates     = schemaorg.Date | schemaorg.DateTime | schemaorg.Time
	temporals = dates | schemaorg.Duration
	literals  = schemaorg.Text | schemaorg.Number | schemaorg.Boolean | temporals
)

// A slot is where a value stands.
type slot struct {
	property *schemaorg.Term // nil if it is unknown
	owner    *item.Item
	scope    // the owner's
}

func (s slot) expects() schemaorg.Expectation {
	if s.property == nil {
		return 0
	}
	return s.property.Expects
}

// tidyValue cleans a value that is not an item, and gives it the kind and the spelling that its slot expects.
func (t *Pass) tidyValue(v *item.Value, s slot) {
	expects := s.expects()
	switch {
	case v.Kind == item.URL || v.Kind == item.Reference:
		if t.setTerm(v, s.property) || !t.takeLinkText(v, expects) {
			v.Lang = ""
			return
		}
	case v.Kind == item.Typed && !isRespellable(v.Datatype()):
		return
	case !v.LaidOut:
		t.clean(v)
	}
	if v.Text == "" {
		return
	}
	isPlainText := expects == schemaorg.Text
	if !isPlainText && t.setTerm(v, s.property) {
		return
	}
	switch {
	case s.property == nil && isTime(v):
		t.setLiteral(v, readTemporal(v.Text, temporals), temporals)
	case s.property == nil:
	case expects&literals == 0:
		t.setURL(v, expects)
	case isPlainText && isCurrency(s.property):
		if code := lexical.ReadCurrency(v.Text); code.OK() {
			t.respell(v, code.Text)
		}
	default:
		t.setLiteral(v, t.read(v, s), expects)
	}
	if v.Lang != "" && s.property != nil && isCode(s.property, v.Text) {
		v.Lang = ""
	}
}

// takeLinkText makes a link its text where the property takes no URL, and reports whether it did.
func (t *Pass) takeLinkText(v *item.Value, expects schemaorg.Expectation) bool {
	if expects&literals == 0 || expects&schemaorg.URL != 0 || v.Detail == nil {
		return false
	}
	if v.Detail.LinkText == "" && !t.page.IsCut(v.Span) {
		return false
	}
	v.Kind = item.Text
	v.Text = v.Detail.LinkText
	v.Visible = true
	v.LaidOut = true
	return true
}

// isRespellable is false for datatypes such as rdf:JSON and rdf:HTML, in which every character counts.
func isRespellable(datatype string) bool {
	return strings.HasPrefix(datatype, lexical.XSD) || vocabularyOf(datatype) == schemaVocabulary
}

func isTime(v *item.Value) bool { return v.Kind == item.Time || v.Kind == item.TimeText }

func isCurrency(property *schemaorg.Term) bool {
	return property.Name == "priceCurrency" || property.Name == "currency" || property.Name == "salaryCurrency"
}

// read finds a value of a datatype that the slot expects.
func (t *Pass) read(v *item.Value, s slot) lexical.Reading {
	expects := s.expects()
	if expects&schemaorg.Number != 0 {
		if number := t.readNumber(v, s); number.OK() {
			return number
		}
	}
	if expects&schemaorg.Boolean != 0 {
		// "No" and "1" are truth values only where they can be nothing else.
		truth := lexical.ReadBoolean(v.Text)
		if truth.OK() && (expects&literals == schemaorg.Boolean || strings.EqualFold(truth.Text, v.Text)) {
			return truth
		}
	}
	return readTemporal(v.Text, expects)
}

func readTemporal(text string, expects schemaorg.Expectation) lexical.Reading {
	if expects&dates != 0 {
		date := lexical.ReadDate(text)
		if date.OK() && (date.Datatype != lexical.Time || expects&schemaorg.Time != 0) {
			return date
		}
	}
	if expects&schemaorg.Duration != 0 {
		return lexical.ReadDuration(text)
	}
	return lexical.Reading{}
}

func (t *Pass) setLiteral(v *item.Value, reading lexical.Reading, expects schemaorg.Expectation) {
	switch {
	case reading.OK():
		v.Kind = item.Typed
		v.Lang = ""
		t.respell(v, reading.Text)
		if v.Detail == nil {
			v.Detail = detailOf(reading.Datatype)
		} else if v.Detail.Datatype != reading.Datatype {
			t.ownDetail(v).Datatype = reading.Datatype
		}
	case expects&schemaorg.Text != 0 && (v.Kind == item.Number || v.Kind == item.Data):
		v.Kind = item.Text // such as a postcode or a product code
	case expects&temporals != 0 && isTime(v):
		v.Kind = item.Text // or RDF would type a zero date
	}
}

// respell changes a value's text, and keeps what was there.
func (t *Pass) respell(v *item.Value, text string) {
	if text != v.Text {
		t.ownDetail(v).Written = v.Text
		v.Text = text
	}
}

// ownDetail gives a value a copy of its detail, which other values may share.
func (t *Pass) ownDetail(v *item.Value) *item.Detail {
	own := t.details.New()
	if v.Detail != nil {
		*own = *v.Detail
	}
	v.Detail = own
	return own
}

// The details of the values that have only a datatype, which most typed values share.
var typedDetails = [...]item.Detail{
	{Datatype: lexical.Integer},
	{Datatype: lexical.Decimal},
	{Datatype: lexical.DateTime},
	{Datatype: lexical.Date},
	{Datatype: lexical.Duration},
	{Datatype: lexical.Boolean},
	{Datatype: lexical.Time},
}

func detailOf(datatype string) *item.Detail {
	for i := range typedDetails {
		if typedDetails[i].Datatype == datatype {
			return &typedDetails[i]
		}
	}
	return &item.Detail{Datatype: datatype}
}
