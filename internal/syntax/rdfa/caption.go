package rdfa

import (
	"strings"

	"github.com/itemgraph/itemgraph/internal/html/scan"
	"github.com/itemgraph/itemgraph/internal/page"
)

// isCaption reports whether rel or rev holds text for a script, as in rev="Photo: the harbour" or rel="group:boats".
// By the letter of the standard, any word with a colon is an IRI.
func (r *Reader) isCaption(attribute string) bool {
	if !strings.Contains(attribute, ":") {
		return false
	}
	for token := range page.Tokens(attribute) {
		isURL := strings.Contains(token, "://") || scan.HasPrefixFold(token, "urn:")
		if strings.Contains(token, ":") && !isURL && !r.isCURIE(token) {
			return true
		}
	}
	return false
}

// isCURIE reports whether a word is a known prefix and a name.
func (r *Reader) isCURIE(token string) bool {
	prefix, name, _ := strings.Cut(token, ":")
	return name != "" && r.prefixes.namespace(prefix) != ""
}
