package tidy

import (
	"strings"

	"github.com/itemgraph/itemgraph/internal/text/lexical"
	"github.com/itemgraph/itemgraph/internal/text/weburl"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/schemaorg"
)

const literals = schemaorg.Text | schemaorg.Number | schemaorg.Boolean | temporals

const temporals = schemaorg.Date | schemaorg.DateTime | schemaorg.Time | schemaorg.Duration

// tidyValue cleans a value that is not an item, and gives it the kind that its property, if known, expects.
func (t *Pass) tidyValue(v *item.Value, property *schemaorg.Term) {
	var expects schemaorg.Expectation
	if property != nil {
		expects = property.Expects
	}
	if v.Kind == item.URL || v.Kind == item.Reference {
		if setTerm(v, property) {
			return
		}
		if expects&literals == 0 || expects&schemaorg.URL != 0 || v.Detail == nil || v.Detail.LinkText == "" {
			v.Lang = ""
			return
		}
		v.Kind, v.Text = item.Text, v.Detail.LinkText
	} else if !v.LaidOut {
		v.Text = t.plainText(v.Text)
	}
	if v.Text == "" || setTerm(v, property) {
		return
	}
	switch {
	case expects&(schemaorg.URL|schemaorg.Text) == schemaorg.URL && (weburl.Plausible(v.Text) || expects == schemaorg.URL && !strings.ContainsAny(v.Text, " \n")):
		t.page.SetURL(v) // but not the name of a thing, which the property may also take
	case expects&literals != 0:
		setDatatype(v, expects)
	}
}

// setTerm makes a value the URL of the schema.org term that it names, and reports whether it names one.
func setTerm(v *item.Value, property *schemaorg.Term) bool {
	const longestURL = 100
	if len(v.Text) > longestURL || strings.Contains(v.Text, " ") {
		return false
	}
	url, ok := respell(v.Text, schemaorg.Member)
	if !ok && property != nil && property.Expects&(schemaorg.Enumeration|schemaorg.Text) == schemaorg.Enumeration {
		if member := schemaorg.Find(v.Text, schemaorg.Member); member.IsAny(property.Ranges) {
			url, ok = member.URL, true
		}
	}
	// The site's own name, as text, is not a term.
	if !ok || url == schemaorg.Namespace && !weburl.IsAbsolute(v.Text) {
		return false
	}
	if isTruth := url == schemaorg.Namespace+"True" || url == schemaorg.Namespace+"False"; isTruth && property != nil && property.Expects&schemaorg.Boolean != 0 {
		v.Text = url[len(schemaorg.Namespace):]
		setDatatype(v, schemaorg.Boolean)
		return true
	}
	v.Kind, v.Text, v.Lang = item.URL, url, ""
	setDetail(v, func(d *item.Detail) { d.IRI = weburl.ToIRI(url) })
	return true
}

func setDatatype(v *item.Value, expects schemaorg.Expectation) {
	datatype, form := datatypeOf(v.Text, expects)
	switch {
	case datatype != "" && form == v.Text && v.Detail == nil:
		v.Kind, v.Lang, v.Detail = item.Typed, "", typedDetails[datatype]
	case datatype != "":
		v.Kind, v.Lang = item.Typed, ""
		setDetail(v, func(d *item.Detail) { d.Datatype, d.Lexical = datatype, form })
	case expects&schemaorg.Text != 0 && (v.Kind == item.Number || v.Kind == item.Data):
		v.Kind = item.Text // such as a postcode or a product code
	}
}

var typedDetails = func() map[string]*item.Detail {
	details := map[string]*item.Detail{}
	for _, datatype := range []string{
		lexical.Boolean, lexical.Integer, lexical.Decimal, lexical.Double,
		lexical.Date, lexical.Time, lexical.DateTime, lexical.YearMonth, lexical.Year, lexical.Duration,
	} {
		details[datatype] = &item.Detail{Datatype: datatype}
	}
	return details
}()

// datatypeOf returns the expected datatype that text has a value of, if any, and that value in the datatype's own form.
func datatypeOf(text string, expects schemaorg.Expectation) (datatype, form string) {
	// A leading zero marks a code, which a store would change if it were a number.
	isCode := expects&schemaorg.Text != 0 && len(text) > 1 && text[0] == '0' && text[1] != '.'
	if expects&schemaorg.Number != 0 && !isCode {
		if datatype = lexical.Number(text); datatype != "" {
			return datatype, text
		}
	}
	if expects&schemaorg.Boolean != 0 && (strings.EqualFold(text, "true") || strings.EqualFold(text, "false")) {
		return lexical.Boolean, strings.ToLower(text)
	}
	if expects&temporals != 0 {
		if datatype, form = lexical.ISO8601(text); datatype != "" && (datatype == lexical.Duration) == (expects&temporals == schemaorg.Duration) {
			return datatype, form
		}
	}
	return "", ""
}

// setDetail changes a copy of a value's detail, which other values may share.
func setDetail(v *item.Value, change func(*item.Detail)) {
	var detail item.Detail
	if v.Detail != nil {
		detail = *v.Detail
	}
	change(&detail)
	v.Detail = &detail
}
