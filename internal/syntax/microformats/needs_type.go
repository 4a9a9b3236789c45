package microformats

import (
	"strings"

	"github.com/itemgraph/itemgraph/internal/page"
	"github.com/itemgraph/itemgraph/item"
)

// rootsOf returns the classes, modern and classic, that give items of these types.
// They spare a table the entries and cards of every blog, unless it is of those.
func rootsOf(itemTypes []string) (roots []string) {
	for _, itemType := range itemTypes {
		_, name, _ := strings.Cut(itemType, strings.TrimPrefix(item.MicroformatProfile, "http:"))
		if rest, ok := strings.CutPrefix(name, "h-"); !ok || !isName([]byte(rest)) {
			continue
		}
		roots = append(roots, name)
		for _, v := range vocabularies {
			givesReviewedItem := v.hasItem && name == "h-item"
			if v.itemType == item.MicroformatProfile+name || givesReviewedItem {
				roots = append(roots, v.root)
			}
		}
	}
	return page.Distinct(roots)
}
