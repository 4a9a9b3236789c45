package subject

import (
	"slices"

	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/query"
	"github.com/itemgraph/itemgraph/schemaorg"
)

// AboutAnything returns what the page is about among all of schema.org's types, for a caller that seeks none.
// What any page of a site may carry, such as its breadcrumbs or its logo, is never that.
func (p *Page) AboutAnything() *Subject {
	furniture := typesNamed(
		"WebSite", "WebPageElement", "ItemList", "ListItem", "ImageObject", "Offer", "Rating", "StructuredValue",
		"Action", "Comment", "Brand", "SpeakableSpecification",
	)
	owners := typesNamed("Organization", "Person", "Place")
	pages := typesNamed("WebPage")
	for _, s := range []*Sought{
		{Types: typesNamed("Recipe", "Event", "JobPosting", "Product")},
		{Types: typesNamed("Article", "Review")},
		{Types: typesNamed("Thing"), except: slices.Concat(furniture, owners, pages)},
		{Types: owners, Sitewide: true},
		{Types: typesNamed("QAPage", "FAQPage", "ProfilePage")},
	} {
		if found := p.About(s); found.Basis == Items && !isBareThing(found.Own[0]) {
			return found
		}
	}
	return &Subject{Why: "The page singles out no thing."}
}

func isBareThing(it *item.Item) bool {
	return len(it.Types) == 1 && it.HasType(schemaorg.Namespace+"Thing")
}

func typesNamed(names ...string) []query.Type {
	types, err := query.ParseTypes(names...)
	if err != nil {
		panic(err) // they are the ones above
	}
	return types
}
