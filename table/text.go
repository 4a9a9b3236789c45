package table

import (
	"strings"

	"github.com/itemgraph/itemgraph/internal/text/lexical"
	"github.com/itemgraph/itemgraph/internal/text/weburl"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/schemaorg"
)

func isLink(v *item.Value) bool { return v.Kind == item.URL || v.Kind == item.Reference }

func linkText(v *item.Value) string {
	if v.Detail == nil {
		return ""
	}
	return v.Detail.LinkText
}

// readText takes a link's text, unless it has none or its property is one for URLs.
func readText(s *search, c *candidate) any {
	if !isLink(&c.Value) {
		return strings.TrimSpace(withRealLineBreaks(c.Value.Text))
	}
	property := schemaorg.Find(c.Property, schemaorg.Property)
	takesURL := property != nil && property.Expects&schemaorg.URL != 0
	takesText := property != nil && property.Expects&schemaorg.Text != 0
	switch text := linkText(&c.Value); {
	case text != "" && (takesText || !takesURL):
		return text
	case takesText && !takesURL:
		return nil
	}
	return readURL(s, c)
}

// withRealLineBreaks mends a text that was escaped for JSON twice. One that only has \n inside may be about code.
func withRealLineBreaks(text string) string {
	const escaped = `\n`
	if trimmed := strings.TrimSpace(text); strings.HasPrefix(trimmed, escaped) || strings.HasSuffix(trimmed, escaped) {
		return strings.ReplaceAll(text, escaped, "\n")
	}
	return text
}

func readLine(s *search, c *candidate) any {
	text, ok := readText(s, c).(string)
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

// readName takes what something is called, which a URL is not.
func readName(s *search, c *candidate) any {
	name := c.Value.Text
	if isLink(&c.Value) {
		name = linkText(&c.Value)
	}
	isTypeName := name == "Organization" || name == "Person" // which templates write where an item should be
	if weburl.IsHTTP(name) || saysNothing(name) || isTypeName {
		return nil
	}
	if s.column.reader.name == "place" { // whose lines are the parts of an address
		name = strings.ReplaceAll(strings.ReplaceAll(name, ",\n", "\n"), "\n", ", ")
	}
	return oneLine(strings.TrimSpace(name))
}

// choosePlaces tells places that share an address apart by their names.
func choosePlaces(s *search, sources []source) candidate {
	places := sources[0]
	if s.column.join == "" {
		return places[0]
	}
	nameOf := func(c *candidate) string { return oneLine(s.walker.Get(c.owner(), "name").Text) }
	firstName := map[string]string{}
	isShared := map[string]bool{}
	for i := range places {
		address := places[i].text()
		if _, isKnown := firstName[address]; !isKnown {
			firstName[address] = nameOf(&places[i])
		}
		isShared[address] = isShared[address] || firstName[address] != nameOf(&places[i])
	}
	texts := places.texts()
	for i, address := range texts {
		if name := nameOf(&places[i]); isShared[address] && name != "" {
			texts[i] = name
		}
	}
	return places[0].with(joined(texts, s.column.join))
}

func readEmail(_ *search, c *candidate) any {
	address, _, _ := strings.Cut(strings.TrimPrefix(c.Value.Text, "mailto:"), "?")
	user, host, _ := strings.Cut(strings.TrimSpace(address), "@")
	if user == "" || !strings.Contains(host, ".") || strings.ContainsAny(user+host, " \n/@") {
		return nil
	}
	return user + "@" + host
}

// readLanguage gives a tag its usual letter case, as in "en-GB" and "zh-Hans".
func readLanguage(_ *search, c *candidate) any {
	tag := strings.ReplaceAll(c.Value.Text, "_", "-")
	subtags := strings.Split(strings.ToLower(tag), "-")
	// A tag may start with up to eight letters, but only two or three are assigned. "English" is no tag.
	if len(subtags[0]) > 3 || !lexical.IsLanguageTag(tag) {
		return nil
	}
	for i := 1; i < len(subtags) && len(subtags[i-1]) > 1; i++ { // a single letter starts an extension
		switch subtag := subtags[i]; len(subtag) {
		case len("GB"):
			subtags[i] = strings.ToUpper(subtag)
		case len("Hans"):
			subtags[i] = strings.ToUpper(subtag[:1]) + subtag[1:]
		}
	}
	return strings.Join(subtags, "-")
}
