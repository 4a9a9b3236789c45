package tidy

import (
	"strings"

	"github.com/itemgraph/itemgraph/internal/text/tagnames"
	"github.com/itemgraph/itemgraph/internal/text/weburl"
	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/schemaorg"
)

// counterpart returns a schema.org property that expects the same as one of
// Open Graph, Twitter cards or Dublin Core, or nil. The property keeps its own name.
func counterpart(vocabulary, name string) *schemaorg.Term {
	if weburl.IsAbsolute(name) {
		end := strings.LastIndexAny(name, "#/") + 1
		vocabulary, name = name[:end], name[end:]
	}
	switch {
	case isURLTag(vocabulary, name):
		return schemaorg.Lookup("url")
	case strings.HasPrefix(vocabulary, "http://ogp.me/ns"):
		return schemaorg.Lookup(openGraphCounterpart(name))
	case strings.HasPrefix(vocabulary, "http://purl.org/dc/") && isDublinCoreDate(name):
		return schemaorg.Lookup("datePublished")
	}
	return nil
}

func isURLTag(vocabulary, name string) bool {
	for _, scheme := range [...]string{item.OpenGraph, item.TwitterCard} {
		root, inScheme := strings.CutPrefix(vocabulary, scheme)
		switch {
		case inScheme && root == "":
			return tagnames.Name{Scheme: scheme, Root: name}.IsURL()
		case inScheme:
			return tagnames.Name{Scheme: scheme, Root: strings.TrimSuffix(root, ":"), Part: name}.IsURL()
		}
	}
	return false
}

// openGraphCounterpart takes a name less its prefix, as "og:price:amount" and "product:price:amount" mean the same.
func openGraphCounterpart(name string) string {
	switch name[strings.LastIndexByte(name, ':')+1:] {
	case "amount", "standard_amount":
		return "price"
	case "currency":
		return "priceCurrency"
	case "availability":
		return "availability"
	case "condition":
		return "itemCondition"
	case "latitude", "longitude":
		return "latitude"
	case "published_time", "modified_time", "updated_time", "expiration_time", "release_date", "pubdate",
		"start_time", "end_time":
		return "datePublished"
	}
	return ""
}

func isDublinCoreDate(name string) bool {
	switch name {
	case "date", "created", "issued", "modified", "available", "valid",
		"dateAccepted", "dateCopyrighted", "dateSubmitted":
		return true
	}
	return false
}
