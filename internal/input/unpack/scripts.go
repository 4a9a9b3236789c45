package unpack

import (
	"slices"

	"github.com/itemgraph/itemgraph/item"
)

// NoteLostScripts explains why the document of a page with [Content.LostScripts] has no items, if that is so.
// Meta tags do not count, since nearly every page has some.
func NoteLostScripts(doc *item.Document) {
	if slices.ContainsFunc(doc.Items, func(it *item.Item) bool { return it.Syntax != item.Meta }) {
		return
	}
	doc.Diagnostics = slices.Insert(doc.Diagnostics, 0, item.Diagnostic{
		Code:    item.ScriptsLost,
		Cause:   item.CauseSavedAsMHTML,
		Message: "Chromium leaves scripts out of the MHTML that it saves, so any JSON-LD is lost; save the page as HTML",
		Span:    item.Span{Line: 1, Column: 1},
	})
}
