package format

import (
	"cmp"
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/text/lexical"
	"github.com/itemgraph/itemgraph/item"
)

const hcardType = "http://microformats.org/profile/hcard"

// vCard writes a card for every hcard item. The standard's conversion stops after the first, and loses the others.
//
// https://html.spec.whatwg.org/multipage/microdata.html#conversion-to-vcard
func (e *encoder) vCard() {
	for it := range e.doc.All() {
		if it.HasType(hcardType) && e.ok() {
			e.card(it)
		} else if it.HasType(classCardType) && e.ok() {
			e.card(e.asHcard(it))
		}
	}
}

var singleInCard = []string{"anniversary", "bday", "gender", "kind", "n", "rev", "uid"}

// https://www.rfc-editor.org/rfc/rfc6350#section-6
func (e *encoder) card(it *item.Item) {
	c := component{encoder: e, single: singleInCard}
	e.put("BEGIN:VCARD\r\nVERSION:4.0\r\nPROFILE:VCARD\r\n")
	c.add("source", uriContent(e.doc.Address), "")
	c.add("name", textContent(e.doc.Title), "")
	var sex, identity string
	named := false
	for _, p := range pairsInPageOrder(it) {
		var typed content
		text := p.Text
		switch {
		case !e.ok():
			return
		case p.Kind == item.Nested:
			e.chargeSearch(p.Item)
			typed, text = partContent(p.name, p.Item)
		case p.name == "sex" && sex == "":
			sex = strings.TrimSpace(text)
			continue
		case p.name == "gender-identity" && identity == "":
			identity = text
			continue
		default:
			typed = cardContent(p.name, p.Value)
		}
		c.add(p.name, typed, text)
		named = named || p.name == "fn" && typed.value != ""
	}
	c.add("gender", genderContent(sex, identity), sex+" "+identity)
	if !named {
		e.putContentLine("fn", textContent(nameFromParts(it))) // every card must have one
	}
	e.put("END:VCARD\r\n")
}

// chargeSearch counts a search through an item, which many cards may share and which may write nothing.
func (e *encoder) chargeSearch(part *item.Item) {
	const entryCost = 16
	cost := len(part.Types) * entryCost
	for _, property := range part.Properties {
		for i := range property.Values {
			cost += entryCost + len(property.Values[i].Text)
		}
	}
	e.charge(cost)
}

func nameFromParts(card *item.Item) string {
	name := card.Get("n")
	org := card.Get("org")
	person := strings.TrimSpace(name.Item.Get("given-name").Text + " " + name.Item.Get("family-name").Text)
	return cmp.Or(person, name.Text, org.Item.Get("organization-name").Text, org.Text)
}

// cardContent gives a value the type that its name has.
func cardContent(name string, v *item.Value) content {
	trimmed := strings.TrimSpace(v.Text)
	switch name {
	case "categories", "fn", "nickname", "note", "org", "role", "title", "tz":
		return textContent(v.Text)
	case "n":
		return content{value: escapeText(v.Text) + ";;;;"}
	case "adr":
		return content{value: ";;" + escapeText(v.Text) + ";;;;"}
	case "email":
		if address, isLink := strings.CutPrefix(trimmed, "mailto:"); isLink {
			trimmed, _, _ = strings.Cut(address, "?")
		}
		return textContent(trimmed)
	case "caladruri", "caluri", "fburl", "impp", "logo", "member", "photo", "sound", "source", "url":
		return content{";VALUE=URI", uriContent(trimmed).value}
	case "key", "related", "tel", "uid":
		if uri := uriContent(trimmed); uri.value != "" && v.Kind == item.URL {
			return content{";VALUE=URI", uri.value}
		} else if name == "tel" {
			return textContent(v.Text) // the only one of them that is text unless it says otherwise
		}
		return content{";VALUE=TEXT", escapeText(v.Text)}
	case "anniversary", "bday":
		if m := parseMoment(trimmed); m.form != noMoment {
			return content{value: m.basic()}
		}
		return content{";VALUE=TEXT", escapeText(v.Text)}
	case "rev":
		return timestampContent(trimmed)
	case "geo":
		if latitude, longitude, ok := parsePosition(trimmed); ok {
			return content{value: "geo:" + latitude + "," + longitude}
		}
	case "gender":
		return genderContent(trimmed, "")
	case "kind":
		return content{value: strings.ToLower(keywordContent(trimmed, "INDIVIDUAL", "GROUP", "ORG", "LOCATION").value)}
	case "lang":
		if lexical.IsLanguageTag(trimmed) {
			return content{value: trimmed}
		}
	}
	return content{}
}

// genderContent has one letter for the sex. Any other words go with the identity.
func genderContent(sex, identity string) content {
	letter := keywordContent(sex, "M", "F", "O", "N", "U").value
	if letter == "" {
		identity = strings.TrimSpace(sex + " " + identity)
	}
	if letter+identity == "" {
		return content{}
	}
	return content{value: letter + ";" + escapeText(identity)}
}

// partContent is [cardContent] for a value that is an item. It also returns the text to keep if that does not fit.
func partContent(name string, part *item.Item) (typed content, text string) {
	value := part.Get("value")
	types := typeParameter(part, "type")
	switch {
	case name == "n":
		typed.value = fields(part, nameFields)
		return typed, strings.Join(slices.Concat(texts(part, "given-name"), texts(part, "family-name")), " ")
	case name == "adr":
		return content{types, fields(part, addressFields)}, ""
	case name == "org" && !part.HasType(hcardType):
		units := append([]string{part.Get("organization-name").Text}, texts(part, "organization-unit")...)
		return content{value: joinEscaped(units, ";")}, ""
	case name == "related" && part.Get("url").Text != "":
		value = part.Get("url")
		types = typeParameter(part, "rel")
	case part.HasType(hcardType):
		value = part.Get("fn")
		types = typeParameter(part, "rel")
	}
	typed = cardContent(name, &value)
	typed.parameters += types
	return typed, value.Text
}

var (
	nameFields    = []string{"family-name", "given-name", "additional-name", "honorific-prefix", "honorific-suffix"}
	addressFields = []string{
		"post-office-box", "extended-address", "street-address", "locality", "region", "postal-code", "country-name",
	}
)

// fields joins the properties of a structured value, each of which is a list.
func fields(part *item.Item, names []string) string {
	lists := make([]string, len(names))
	for i, name := range names {
		lists[i] = joinEscaped(texts(part, name), ",")
	}
	return strings.Join(lists, ";")
}

func joinEscaped(texts []string, separator string) string {
	for i, text := range texts {
		texts[i] = escapeText(text)
	}
	return strings.Join(texts, separator)
}

func texts(part *item.Item, name string) (list []string) {
	for _, v := range part.Values(name) {
		if v.Kind != item.Nested {
			list = append(list, v.Text)
		}
	}
	return list
}

func typeParameter(part *item.Item, name string) string {
	types := slices.DeleteFunc(texts(part, name), func(text string) bool { return !isToken(text) })
	if len(types) == 0 {
		return ""
	}
	return ";TYPE=" + strings.Join(types, ",")
}
