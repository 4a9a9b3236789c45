package outline

import (
	"bytes"
	"slices"

	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/internal/paths"
	"github.com/itemgraph/itemgraph/internal/syntax/jsonld"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/schemaorg"
)

// addScripted adds the first wanted type that an ordinary script holds as JSON-LD.
// A page that has an item of a wanted type is spared the search.
func (r *Reader) addScripted(text []byte, typeURLs []string) {
	var wanted []*schemaorg.Term
	for _, url := range typeURLs {
		if term := schemaorg.Parse(url, schemaorg.Type); term != nil {
			wanted = append(wanted, term)
		}
	}
	isWanted := func(it *item.Item) bool {
		return slices.ContainsFunc(wanted, func(term *schemaorg.Term) bool { return paths.IsA(it, term) })
	}
	if len(wanted) == 0 || slices.ContainsFunc(r.page.Items.Made(), isWanted) {
		return
	}
	tries := 8 // each looks back through the page
	for at, name := range jsonld.InScript(text, &r.page.Census) {
		if !isWanted(&item.Item{Types: []string{name}}) {
			continue
		}
		if isInOrdinaryScript(text[:at]) {
			r.add(item.PageScripted, html.Root, name)
			return
		}
		tries--
		if tries == 0 {
			return
		}
	}
}

// isInOrdinaryScript goes by the text before a place, since the tree may not reach so far.
func isInOrdinaryScript(before []byte) bool {
	start := bytes.LastIndex(before, []byte("<script"))
	if start < 0 {
		return false
	}
	tag, content, _ := bytes.Cut(before[start:], []byte(">"))
	return !bytes.Contains(tag, []byte("ld+json")) && !bytes.Contains(content, []byte("</script"))
}
