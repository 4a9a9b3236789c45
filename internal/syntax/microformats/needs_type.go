package microformats

import (
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/item"
)

// mayGive spares a table the entries and cards of every blog, unless it is of those.
func mayGive(text []byte, at int, itemTypes []string) bool {
	token, isWhole := tokenAt(text, tokenStart(text, at))
	if !isWhole {
		return token != nil
	}
	classic := classicRoot(token)
	for v := range classic.all() {
		if v.hasItem {
			classic |= reviewedItem
		}
	}
	for v := range classic.all() {
		if hasRoot(itemTypes, strings.TrimPrefix(v.itemType, item.MicroformatProfile)) {
			return true
		}
	}
	return classic == 0 && hasRoot(itemTypes, string(token))
}

// hasRoot reports whether any of the types is that of a modern root, whether it starts with http or https.
func hasRoot(itemTypes []string, class string) bool {
	profile := strings.TrimPrefix(item.MicroformatProfile, "http:")
	return slices.ContainsFunc(itemTypes, func(itemType string) bool {
		rest, ok := strings.CutSuffix(itemType, class)
		return ok && strings.HasSuffix(rest, profile)
	})
}
