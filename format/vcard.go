package format

import (
	"strings"

	"github.com/itemgraph/itemgraph/item"
)

const hcardType = "http://microformats.org/profile/hcard"

// vCard writes a card for every hcard item that is not part of another. The
// standard's conversion stops after the first, which would lose the others.
//
// https://html.spec.whatwg.org/multipage/microdata.html#conversion-to-vcard
func (e *encoder) vCard() {
	inCard := map[*item.Item]bool{}
	for it := range e.doc.All() {
		if !it.HasType(hcardType) || inCard[it] {
			continue
		}
		for _, p := range pairsInPageOrder(it) {
			inCard[p.Item] = true
		}
		if e.card(it); !e.ok() {
			return
		}
	}
}

func (e *encoder) card(it *item.Item) {
	e.put("BEGIN:VCARD\r\nPROFILE:VCARD\r\nVERSION:4.0\r\n")
	if e.doc.Address != "" {
		e.putContentLine("SOURCE", "", escapeText(e.doc.Address))
	}
	if e.doc.Title != "" {
		e.putContentLine("NAME", "", escapeText(e.doc.Title))
	}
	gender := map[string]string{}
	for _, p := range pairsInPageOrder(it) {
		switch _, seen := gender[p.name]; {
		case !e.ok():
			return
		case p.Kind == item.Nested:
			e.chargeSearch(p.Item)
			parameters, value := structuredValue(p.name, p.Item)
			e.putContentLine(p.name, parameters, value)
		case p.name == "geo":
			e.putContentLine(p.name, valueParameter(p), escapeGeo(p.Text))
		case p.name != "sex" && p.name != "gender-identity":
			e.putContentLine(p.name, valueParameter(p), escapeText(p.Text))
		case !seen:
			gender[p.name] = escapeText(p.Text)
		}
	}
	if value := gender["sex"] + ";" + gender["gender-identity"]; value != ";" {
		e.putContentLine("GENDER", "", value)
	}
	e.put("END:VCARD\r\n")
}

// chargeSearch counts a search through an item, which many cards may share and which may write nothing.
func (e *encoder) chargeSearch(part *item.Item) {
	entries := len(part.Types)
	for i := range part.Properties {
		entries += len(part.Properties[i].Values)
	}
	const entryCost = 16
	e.charge(entries * entryCost)
}

func valueParameter(p pair) string {
	switch {
	case p.Kind == item.URL:
		return ";VALUE=URI"
	case (p.name == "bday" || p.name == "anniversary") && isDate(p.Text):
		return ";VALUE=DATE"
	case p.name == "rev" && isGlobalDateTime(p.Text):
		return ";VALUE=DATE-TIME"
	}
	return ""
}

func structuredValue(name string, part *item.Item) (parameters, value string) {
	first := func(name string) string { return escapeText(part.Get(name).Text) }
	all := func(name string) (texts []string) {
		for _, v := range part.Values(name) {
			if v.Kind != item.Nested {
				texts = append(texts, escapeText(v.Text))
			}
		}
		return texts
	}
	list := func(name string) string { return strings.Join(all(name), ",") }
	join := func(fields ...string) string { return strings.Join(fields, ";") }
	parameter := func(label, name string) string {
		if text := part.Get(name).Text; isWord(text, "") {
			return ";" + label + "=" + text
		}
		return ""
	}
	switch {
	case name == "n":
		return "", join(first("family-name"), first("given-name"), first("additional-name"), first("honorific-prefix"), first("honorific-suffix"))
	case name == "adr":
		return parameter("TYPE", "type"), join(list("post-office-box"), list("extended-address"), list("street-address"),
			first("locality"), first("region"), first("postal-code"), first("country-name"))
	case name == "org":
		return "", join(append([]string{first("organization-name")}, all("organization-unit")...)...)
	case name == "related" && part.HasType(hcardType):
		for _, v := range part.Values("url") {
			if v.Kind == item.URL {
				return ";VALUE=URI" + parameter("RELATION", "rel"), escapeText(v.Text)
			}
		}
		return parameter("RELATION", "rel"), ""
	}
	return parameter("TYPE", "type"), first("value")
}
