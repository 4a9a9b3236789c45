package subject

import (
	"cmp"
	"strings"

	"github.com/itemgraph/itemgraph/internal/text/wording"
)

// streetKey returns a text that is equal for "1 High St." and "1 High Street, Leeds".
func streetKey(address string) string {
	street, _, _ := strings.Cut(address, ",")
	hasNumberAndName := strings.ContainsAny(street, "0123456789") && strings.Contains(strings.TrimSpace(street), " ")
	if !hasNumberAndName { // as in "1, rue Haute" or "High St, 1"
		street = address
	}
	words := strings.Fields(wording.Key(street))
	for i, word := range words {
		words[i] = cmp.Or(streetAbbreviations[word], word)
	}
	return strings.Join(words, " ")
}

var streetAbbreviations = map[string]string{
	"street": "st", "road": "rd", "avenue": "ave", "boulevard": "blvd", "drive": "dr", "lane": "ln", "suite": "ste",
	"north": "n", "south": "s", "east": "e", "west": "w", "straße": "str", "strasse": "str",
}
