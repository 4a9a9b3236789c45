package view

import (
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/item"
	"github.com/itemgraph/itemgraph/schemaorg"
)

const maxTypes = 8 // of one item

// typeNames returns at least one name, and none twice.
func typeNames(it *item.Item) (names []string) {
	for _, url := range it.Types[:min(len(it.Types), maxTypes)] {
		if name := shorten(typeName(url)); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	if names == nil {
		return []string{"(no type)"}
	}
	return names
}

func typeName(url string) string {
	switch url {
	case item.OpenGraph:
		return "Open Graph"
	case item.TwitterCard:
		return "Twitter card"
	case item.DublinCore:
		return "Dublin Core"
	}
	if name, ok := schemaorg.Cut(url); ok && name != "" {
		return name
	}
	return strings.TrimPrefix(url, item.MicroformatProfile)
}

var (
	// titles are the properties whose text needs no name beside it.
	titles = []string{"name", "headline", "title"}
	// essentials say the most about an item that has no title.
	essentials = []string{"ratingValue", "price", "lowPrice", "text", "reviewBody", "streetAddress", "url"}
)

// caption tells an item from others of its type. A value that is not a title comes with its property's name.
func caption(it *item.Item) string {
	for _, name := range titles {
		if text := shorten(it.Get(name).Text); text != "" {
			return text
		}
	}
	for _, name := range essentials {
		if text := shorten(it.Get(name).Text); text != "" {
			return name + ": " + text
		}
	}
	for _, p := range it.Properties {
		if text := shorten(p.Values[0].Text); text != "" {
			return shorten(p.Name) + ": " + text
		}
	}
	return shorten(it.ID)
}
