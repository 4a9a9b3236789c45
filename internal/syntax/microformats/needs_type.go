package microformats

import (
	"strings"
	"sync"

	"github.com/itemgraph/itemgraph/internal/html/scan"
	"github.com/itemgraph/itemgraph/internal/page"
	"github.com/itemgraph/itemgraph/item"
)

var searchesByTypes sync.Map // of a list of types, to the *scan.Words for their roots

// mayGive spares a table the entries and cards of every blog, unless it is of those.
func mayGive(text []byte, itemTypes []string) bool {
	const mostRoots = 64 // that one search can find
	key := strings.Join(itemTypes, " ")
	search, ok := searchesByTypes.Load(key)
	if !ok {
		roots := rootsOf(itemTypes)
		if len(roots) == 0 || len(roots) > mostRoots {
			return len(roots) > 0
		}
		search = scan.NewWords(roots...)
		searchesByTypes.Store(key, search)
	}
	for _, at := range search.(*scan.Words).Backward(text) {
		if startsRootClass(text, at, page.Reading{}) {
			return true
		}
	}
	return false
}

// rootsOf returns the classes, modern and classic, that give items of these types.
func rootsOf(itemTypes []string) (roots []string) {
	for _, itemType := range itemTypes {
		_, name, _ := strings.Cut(itemType, strings.TrimPrefix(item.MicroformatProfile, "http:"))
		if rest, ok := strings.CutPrefix(name, "h-"); !ok || !isName([]byte(rest)) {
			continue
		}
		roots = append(roots, name)
		for _, v := range vocabularies {
			if v.itemType == item.MicroformatProfile+name {
				roots = append(roots, v.root)
			}
		}
	}
	return page.Distinct(roots)
}
