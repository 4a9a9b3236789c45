package tidy

import (
	"strings"

	"github.com/itemgraph/itemgraph/schemaorg"
)

// isCode reports whether a property's text is the same in every language, as a currency's or a product's code is.
func isCode(property *schemaorg.Term, text string) bool {
	switch property.Name {
	case "sku", "mpn", "asin", "nsn", "isbn", "issn", "identifier", "duns", "naics", "isicV4", "tickerSymbol",
		"currency", "currenciesAccepted", "telephone", "email", "openingHours", "encodingFormat":
		return true
	case "addressCountry", "applicableCountry", "returnPolicyCountry", "inLanguage":
		return isCountryOrLanguageCode(text) // these also take names, such as "Deutschland"
	}
	for _, ending := range [...]string{"Code", "Currency", "ID", "Id", "Identifier", "Number"} {
		if strings.HasSuffix(property.Name, ending) {
			return true
		}
	}
	return strings.HasPrefix(property.Name, "gtin")
}

// isCountryOrLanguageCode knows such as "DE", "DEU" and "de-AT".
func isCountryOrLanguageCode(text string) bool {
	first, _, _ := strings.Cut(text, "-")
	isThreeCapitals := len(first) == 3 && strings.Trim(first, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") == ""
	return len(first) == 2 || isThreeCapitals
}
