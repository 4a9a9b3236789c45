package lint

import "github.com/itemgraph/itemgraph/item"

// A dialect is what the rules about schema.org need to know of a syntax. One that has none is not checked by them.
type dialect struct {
	syntax item.Syntax
	// declares says that a page names its vocabulary apart from its types, and so writes those as short names.
	declares bool
	// identifier is how an item's identifier is written, unless a rule about elements checks it.
	identifier string

	addType    string // how to give an item a type
	addAddress string // how to identify an item by the address of its page
	mendPrefix string // how to mend a declared vocabulary that lacks its last slash
	hiddenText string // how to give a value that differs from what the page shows
}

var dialects = []dialect{{
	syntax:     item.Microdata,
	addType:    "add itemtype, with the URL of a type",
	addAddress: "put the address of its page in itemid",
	hiddenText: ", in a content or datetime attribute if the page should show other text",
}, {
	syntax:     item.JSONLD,
	declares:   true,
	identifier: "@id",
	addType:    `add "@type"`,
	addAddress: `put the address of its page in "@id", as a string`,
	mendPrefix: `end "@vocab" with a slash: "https://schema.org/"`,
}, {
	syntax:     item.RDFa,
	declares:   true,
	addType:    "add typeof, with the name of a type",
	addAddress: "put the address of its page in href or resource",
	mendPrefix: mendVocab,
	hiddenText: ", in a content attribute if the page should show other text",
}}

func dialectOf(it *item.Item) *dialect {
	for i := range dialects {
		if dialects[i].syntax == it.Syntax {
			return &dialects[i]
		}
	}
	return nil
}

func checkedSyntaxes() (syntaxes item.Syntax) {
	for i := range dialects {
		syntaxes |= dialects[i].syntax
	}
	return syntaxes
}
