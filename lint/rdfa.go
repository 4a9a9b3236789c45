package lint

import (
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/html"
	"github.com/itemgraph/itemgraph/internal/html/scan"
	"github.com/itemgraph/itemgraph/internal/syntax/rdfa"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/schemaorg"
)

// The rule about what RDFa's reader mends, so that its items do not show it.

const mendVocab = `end the vocabulary with a slash: "https://schema.org/"`

var vocabWords = scan.NewWords("vocab")

func (c *checker) checkVocabAttributes() {
	if !slices.ContainsFunc(c.items, func(it *item.Item) bool { return it.Syntax == item.RDFa }) {
		return
	}
	for _, id := range c.page.ElementsWith(vocabWords, nil) {
		vocab := strings.Trim(c.tree.Attr(id, rdfa.AttrVocab), html.Space)
		name, isSchema := schemaorg.Cut(vocab)
		if !c.page.Work(len(vocab)) || !isSchema || name != "" || strings.HasSuffix(vocab, "/") {
			continue
		}
		c.add(unknownType, c.span(id), vocab, func() words {
			return words{
				"the vocabulary " + quote(vocab) + " gives names such as " + quote(vocab+"Thing"),
				misspelledEffect,
				mendVocab,
			}
		})
	}
}
