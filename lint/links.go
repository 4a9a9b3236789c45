package lint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/text/weburl"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/lint/internal/markup"
	"github.com/itemgraph/itemgraph/schemaorg"
)

// The rules about values that are items, or stand for them.

// structured are the properties whose items are several values, for which no name or URL can stand.
var structured = []string{
	"offers", "aggregateRating", "reviewRating", "geo", "priceSpecification", "openingHoursSpecification",
	"interactionStatistic", "shippingDetails",
}

// sitewide are the properties whose items are as a rule described on another page of the site.
var sitewide = []string{
	"hasMerchantReturnPolicy", "hasShippingService", "validForMemberTier", "isTierOf", "isVariantOf", "hasVariant",
	"isPartOf", "hasPart", "workTranslation", "translationOfWork",
}

// checkLink checks a value that is a URL or a reference, or should be an item.
// It reports false if that leaves nothing to check.
func (c *checker) checkLink(s slot) bool {
	expects := s.property.Expects
	switch kind := s.value.Kind; {
	case kind == item.Reference && s.value.Item != nil:
		c.checkRange(s)
	case kind == item.Reference:
		c.checkDangling(s)
	case kind == item.URL:
	case expects&schemaorg.URL != 0 && isAddress(s):
		// An action's target is a template, with placeholders in braces.
		if s.property.Name != "target" || !strings.Contains(s.text, "{") {
			c.checkAddress(s.value.Span, s.property.Name, s.text)
		}
		if c.explained[s.value.Span.Offset] {
			c.markUnusable(s)
		}
		return false
	case expects == schemaorg.Item && slices.Contains(structured, s.property.Name):
		c.reject(wrongRange, s, s.rangeWords("the text "+quote(s.text)))
	}
	return true
}

func isAddress(s slot) bool {
	expects := s.property.Expects
	if weburl.IsHTTP(s.text) || strings.HasPrefix(s.text, "http:") || strings.HasPrefix(s.text, "https:") {
		return true
	}
	lacksScheme := expects&schemaorg.Text == 0 && startsWithHost(s.text)
	return (expects == schemaorg.URL || lacksScheme) && weburl.Plausible(s.text)
}

// checkRange checks the types of a value that is an item.
func (c *checker) checkRange(s slot) {
	target := s.value.Item.Whole()
	types := markup.Types(target)
	ranges := s.property.Ranges
	isURL := s.property.Expects&schemaorg.URL != 0 && target.IRI != ""
	if len(types) == 0 || len(types) < len(target.Types) || len(ranges) == 0 || isURL {
		return
	}
	role := schemaorg.Lookup("Role")
	for _, own := range types {
		// A type above the range is vague, but not wrong.
		isAbove := slices.ContainsFunc(ranges, func(r *schemaorg.Term) bool { return r.IsA(own) })
		if own.IsAny(ranges) || isAbove || own.IsA(role) || own.Current().IsAny(ranges) {
			return
		}
	}
	if c.page.Work(len(target.Properties)) && markup.Values(target, "additionalType") == nil {
		c.add(wrongRange, s.value.Span, s.property.Name, s.rangeWords("an item of type "+types[0].Name))
		if s.property.Expects&schemaorg.Item == 0 {
			c.markUnusable(s) // consumers may still take the name of an item of the wrong type
		}
	}
}

func (s slot) rangeWords(found string) func() words {
	return func() words {
		wanted := listNames(s.property.Ranges)
		return words{
			fmt.Sprintf("%q expects %s, not %s", s.property.Name, wanted, found),
			"consumers ignore the value",
			"give a value of type " + wanted + ", or use another property",
		}
	}
}

// checkDangling checks a reference to no item of the page. Where a URL will do, it may be just that.
func (c *checker) checkDangling(s slot) {
	property := s.property
	takesAnything := slices.Contains(property.Ranges, schemaorg.Lookup("Thing"))
	_, fragment, _ := strings.Cut(s.text, "#")
	isLocal := fragment != "" || strings.HasPrefix(s.text, "_:")
	takesURL := takesAnything || property.Expects&schemaorg.URL != 0
	switch {
	case property.Expects&schemaorg.Item == 0, property.Expects&schemaorg.Enumeration != 0:
	case property.Name == "mainEntityOfPage", property.Name == "item", slices.Contains(sitewide, property.Name):
	case !isLocal && takesURL:
	case schemaorg.Parse(s.text, schemaorg.Type) != nil: // as the value of interactionType is
	case c.doc.Address == "" && c.ids.mayHave(c.items, s.value.IRI(), c.doc.IRI):
		// Only the page's address could show whether it names that item. So it gets no message, and meets no need.
	default:
		c.reject(danglingID, s, func() words {
			return words{
				fmt.Sprintf("%q refers to %s, but no item of the page has that id", property.Name, quote(s.text)),
				"consumers do not look in other pages, so they learn nothing of it",
				"describe the item in this page, or correct the identifier",
			}
		})
	}
}

// identifiers hold the fragments of the items' IRIs, for a page whose address is not known.
type identifiers struct {
	relative, absolute map[string]bool
}

// mayHave reports whether an IRI could be an item's, since one of the two is relative and they end alike.
func (ids *identifiers) mayHave(items []*item.Item, iri, placeholder string) bool {
	origin, _, _ := strings.Cut(placeholder, ".invalid/")
	if ids.relative == nil {
		ids.relative = map[string]bool{}
		ids.absolute = map[string]bool{}
		for _, it := range items {
			if _, fragment, ok := strings.Cut(it.IRI, "#"); ok && strings.HasPrefix(it.IRI, origin) {
				ids.relative[fragment] = true
			} else if ok {
				ids.absolute[fragment] = true
			}
		}
	}
	_, fragment, _ := strings.Cut(iri, "#")
	if strings.HasPrefix(iri, origin) {
		return ids.absolute[fragment]
	}
	return ids.relative[fragment]
}
