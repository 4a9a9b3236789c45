package microformats

import (
	"strings"
	"sync"

	"github.com/itemgraph/itemgraph/internal/html/scan"
	"github.com/itemgraph/itemgraph/internal/page"
	"github.com/itemgraph/itemgraph/item"
)

var searchesByName sync.Map // of a modern root's name, to the *scan.Words for it and its classic roots

// mayGive spares a table the entries and cards of every blog, unless it is of those.
func mayGive(text []byte, itemType string) bool {
	_, name, _ := strings.Cut(itemType, strings.TrimPrefix(item.MicroformatProfile, "http:"))
	if !strings.HasPrefix(name, "h-") {
		return false
	}
	search, ok := searchesByName.Load(name)
	if !ok {
		if !isName([]byte(name[len("h-"):])) {
			return false
		}
		search = scan.NewWords(append(classicRootsOf(name), name)...)
		searchesByName.Store(name, search)
	}
	for _, at := range search.(*scan.Words).Backward(text) {
		if startsRootClass(text, at, page.Reading{}) {
			return true
		}
	}
	return false
}

func classicRootsOf(name string) (roots []string) {
	for _, v := range vocabularies {
		if v.itemType == item.MicroformatProfile+name {
			roots = append(roots, v.root)
		}
	}
	return roots
}
