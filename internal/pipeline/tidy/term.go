package tidy

import (
	"strings"

	"github.com/itemgraph/itemgraph/internal/text/lexical"
	"github.com/itemgraph/itemgraph/internal/text/weburl"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/schemaorg"
)

// setTerm makes a value the URL of the schema.org term that it names, and reports whether it names one.
func (t *Pass) setTerm(v *item.Value, property *schemaorg.Term) bool {
	url, ok := termURL(v, property)
	if !ok {
		return false
	}
	if property != nil && property.Expects&schemaorg.Boolean != 0 {
		if truth := lexical.ReadBoolean(url[len(schemaorg.Namespace):]); truth.OK() {
			t.setLiteral(v, truth, schemaorg.Boolean)
			return true
		}
	}
	v.Kind = item.URL
	v.Lang = ""
	t.respell(v, url)
	if iri := weburl.ToIRI(url); iri != v.IRI() {
		t.ownDetail(v).IRI = iri
	}
	return true
}

func termURL(v *item.Value, property *schemaorg.Term) (url string, ok bool) {
	const longestURL = 160
	if len(v.Text) > longestURL {
		return "", false
	}
	name, isURL := schemaorg.Cut(v.Text)
	if !isURL {
		name = strings.TrimPrefix(v.Text, "schema:")
	}
	// Where text is expected too, words are only words: "Balance" is a category of many things.
	takesNoText := property != nil && property.Expects&schemaorg.Text == 0
	if isURL || takesNoText {
		if name == "oos" { // Open Graph's spelling
			name = "OutOfStock"
		}
		if member := property.MemberNamed(name); member != nil {
			return member.URL, true
		}
	}
	// Prose that starts with the site's name is not a term, and nor is that name alone.
	isSiteName := name == "" && !weburl.IsAbsolute(v.Text)
	if !isURL || isSiteName || strings.ContainsAny(name, " \n") {
		return "", false
	}
	url, _ = urlOf(name, schemaorg.Member)
	return url, true
}
