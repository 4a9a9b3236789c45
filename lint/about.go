package lint

import (
	"slices"

	"github.com/itemgraph/itemgraph/internal/page"
	"github.com/itemgraph/itemgraph/internal/paths"
	"github.com/itemgraph/itemgraph/internal/pipeline"
	"github.com/itemgraph/itemgraph/internal/subject"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/lint/internal/markup"
	"github.com/itemgraph/itemgraph/query"
	"github.com/itemgraph/itemgraph/schemaorg"
)

// What a page is about, as package subject sees it. That takes a second, tidy reading, which few pages need.

// tidied returns the page as a table or --fields reads it. It ends the first reading, though the items of that stay
// good. If it fails, the page has the error and the document is empty.
func (c *checker) tidied() *item.Document {
	if c.tidyDoc != nil {
		return c.tidyDoc
	}
	request := &pipeline.Request{
		Syntaxes: checkedSyntaxes() | item.Meta,
		Reading:  page.Reading{Tidy: true},
		Outline:  new(paths.Needs),
	}
	for _, r := range c.options.Require {
		request.Syntaxes = item.AllSyntaxes
		for _, f := range r.fields {
			request.Outline.Add(paths.Field(f.Field).Paths()...)
		}
	}
	err := c.run.Widen(c.source, request.Syntaxes)
	if err == nil {
		c.tidyDoc, err = c.run.Read(request)
	}
	if err != nil {
		c.page.Stop(err)
		c.tidyDoc = new(item.Document)
	}
	return c.tidyDoc
}

// ask returns the answer to a question about the page, and counts the work against the page's limits.
func ask[T any](c *checker, question func(*subject.Page) T) T {
	return askOf(c, c.tidied(), question)
}

func askOf[T any](c *checker, doc *item.Document, question func(*subject.Page) T) T {
	about := subject.NewPage(doc, c.page.Limits)
	answer := question(about)
	c.page.Stop(about.Walker.Err())
	return answer
}

var (
	toVariants, _ = query.ParseField("hasVariant")
	toGroup, _    = query.ParseField("isVariantOf")
)

// mainThing returns what the page is about, if that is of one of the types. A group and its variants are one thing.
func (c *checker) mainThing(types ...query.Type) *subject.Subject {
	return ask(c, func(p *subject.Page) *subject.Subject { return p.About(soughtOf(types)) })
}

func soughtOf(types []query.Type) *subject.Sought {
	return &subject.Sought{Types: types, Variants: &toVariants, Group: &toGroup}
}

// mainOfType is [checker.mainThing] for the name of a type of schema.org.
func (c *checker) mainOfType(name string) *subject.Subject {
	return c.mainThing(typesNamed(name)...)
}

func typesNamed(name string) []query.Type {
	types, _ := query.ParseTypes(schemaorg.Namespace + name) // any URL will do
	return types
}

// plainlyKeepsMainType reports whether the items alone show that the page is still about one thing of a type, or for
// "" about none. They often cannot, for want of the page's titles, so a change needs the tidy reading to confirm it.
func (c *checker) plainlyKeepsMainType(name string) bool {
	if name == "" {
		return len(askOf(c, c.doc, (*subject.Page).AboutAnything).Own) == 0
	}
	sought := soughtOf(typesNamed(name))
	found := askOf(c, c.doc, func(p *subject.Page) *subject.Subject { return p.About(sought) })
	return found.Basis == subject.Items
}

// mainType returns the type of the thing that the page is about, or nil.
func (c *checker) mainType() *schemaorg.Term {
	if len(c.items) == 0 {
		return nil
	}
	for _, it := range ask(c, (*subject.Page).AboutAnything).Own {
		if types := markup.Types(it); len(types) > 0 {
			return types[0]
		}
	}
	return nil
}

// hasSeveral reports whether the page has more than one item of a type.
func (c *checker) hasSeveral(wanted *schemaorg.Term) bool {
	isWanted := func(it *item.Item) bool { return paths.IsA(it, wanted) }
	first := slices.IndexFunc(c.items, isWanted)
	return slices.ContainsFunc(c.items[first+1:], isWanted)
}
