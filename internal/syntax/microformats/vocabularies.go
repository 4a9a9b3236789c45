package microformats

import "github.com/itemgraph/itemgraph/item"

// A vocabulary maps the names of a classic microformat to the modern ones.
type vocabulary struct {
	root     string
	itemType string
	classes  []mapping
	rels     []mapping
	hasItem  bool // see [reviewedItem]
}

// A mapping is a classic name with its modern prefix, and its modern name if that differs.
type mapping struct {
	written string
	prefix  prefix
	renamed string
}

var (
	relBookmark   = mapping{"bookmark", asURL, "url"}
	relPrinciples = mapping{"principles", asURL, ""}
	relTag        = mapping{"tag", asText, "category"}
)

// vocabularies follow the sections on backward compatibility in each specification, and the test suite.
// The last is that of [reviewedItem].
var vocabularies = [...]vocabulary{
	{
		root:     "adr",
		itemType: item.MicroformatProfile + "h-adr",
		classes: []mapping{
			{"post-office-box", asText, ""},
			{"extended-address", asText, ""},
			{"street-address", asText, ""},
			{"locality", asText, ""},
			{"region", asText, ""},
			{"postal-code", asText, ""},
			{"country-name", asText, ""},
		},
	},
	{
		root:     "geo",
		itemType: item.MicroformatProfile + "h-geo",
		classes: []mapping{
			{"latitude", asText, ""},
			{"longitude", asText, ""},
		},
	},
	{
		root:     "hentry",
		itemType: item.MicroformatProfile + "h-entry",
		classes: []mapping{
			{"entry-title", asText, "name"},
			{"entry-summary", asText, "summary"},
			{"entry-content", asContent, "content"},
			{"published", asTime, ""},
			{"updated", asTime, ""},
			{"author", asText, ""},
			{"category", asText, ""},
		},
		rels: []mapping{relBookmark, relTag},
	},
	{
		root:     "hfeed",
		itemType: item.MicroformatProfile + "h-feed",
		classes: []mapping{
			{"author", asText, ""},
			{"photo", asURL, ""},
			{"url", asURL, ""},
		},
		rels: []mapping{relTag},
	},
	{
		root:     "hnews",
		itemType: item.MicroformatProfile + "h-news",
		classes: []mapping{
			{"entry", asText, ""},
			{"source-org", asText, ""},
			{"dateline", asText, ""},
			{"geo", asText, ""},
		},
		rels: []mapping{relPrinciples},
	},
	{
		root:     "hproduct",
		itemType: item.MicroformatProfile + "h-product",
		classes: []mapping{
			{"fn", asText, "name"},
			{"photo", asURL, ""},
			{"brand", asText, ""},
			{"category", asText, ""},
			{"description", asText, ""},
			{"identifier", asURL, ""},
			{"url", asURL, ""},
			{"review", asText, ""},
			{"price", asText, ""},
		},
		rels: []mapping{relTag},
	},
	{
		root:     "hrecipe",
		itemType: item.MicroformatProfile + "h-recipe",
		classes: []mapping{
			{"fn", asText, "name"},
			{"ingredient", asText, ""},
			{"yield", asText, ""},
			{"instructions", asContent, ""},
			{"duration", asTime, ""},
			{"photo", asURL, ""},
			{"summary", asText, ""},
			{"author", asText, ""},
			{"published", asTime, ""},
			{"nutrition", asText, ""},
			{"category", asText, ""},
		},
		rels: []mapping{relTag},
	},
	{
		root:     "hresume",
		itemType: item.MicroformatProfile + "h-resume",
		classes: []mapping{
			{"summary", asText, ""},
			{"contact", asText, ""},
			{"education", asText, ""},
			{"experience", asText, ""},
			{"skill", asText, ""},
			{"affiliation", asText, ""},
		},
	},
	{
		root:     "hreview",
		itemType: item.MicroformatProfile + "h-review",
		hasItem:  true,
		classes: []mapping{
			{"summary", asText, "name"},
			{"item", asText, ""},
			{"reviewer", asText, "author"},
			{"dtreviewed", asTime, "published"},
			{"rating", asText, ""},
			{"best", asText, ""},
			{"worst", asText, ""},
			{"description", asContent, "content"},
			{"url", asURL, ""},
		},
		rels: []mapping{relBookmark, relTag},
	},
	{
		root:     "hreview-aggregate",
		itemType: item.MicroformatProfile + "h-review-aggregate",
		hasItem:  true,
		classes: []mapping{
			{"summary", asText, "name"},
			{"fn", asText, "name"},
			{"item", asText, ""},
			{"rating", asText, ""},
			{"average", asText, ""},
			{"best", asText, ""},
			{"worst", asText, ""},
			{"count", asText, ""},
			{"votes", asText, ""},
			{"url", asURL, ""},
		},
	},
	{
		root:     "vcard",
		itemType: item.MicroformatProfile + "h-card",
		classes: []mapping{
			{"fn", asText, "name"},
			{"honorific-prefix", asText, ""},
			{"given-name", asText, ""},
			{"additional-name", asText, ""},
			{"family-name", asText, ""},
			{"honorific-suffix", asText, ""},
			{"nickname", asText, ""},
			{"sort-string", asText, ""},
			{"email", asURL, ""},
			{"logo", asURL, ""},
			{"photo", asURL, ""},
			{"sound", asURL, ""},
			{"url", asURL, ""},
			{"uid", asURL, ""},
			{"category", asText, ""},
			{"adr", asText, ""},
			{"extended-address", asText, ""},
			{"street-address", asText, ""},
			{"locality", asText, ""},
			{"region", asText, ""},
			{"postal-code", asText, ""},
			{"country-name", asText, ""},
			{"label", asText, ""},
			{"geo", asText, ""},
			{"latitude", asText, ""},
			{"longitude", asText, ""},
			{"tel", asText, ""},
			{"note", asText, ""},
			{"bday", asTime, ""},
			{"key", asText, ""},
			{"org", asText, ""},
			{"organization-name", asText, ""},
			{"organization-unit", asText, ""},
			{"title", asText, "job-title"},
			{"role", asText, ""},
			{"tz", asText, ""},
			{"rev", asTime, ""},
			{"agent", asText, ""},
			{"mailer", asText, ""},
			{"class", asText, ""},
		},
		rels: []mapping{relTag},
	},
	{
		root:     "vevent",
		itemType: item.MicroformatProfile + "h-event",
		classes: []mapping{
			{"summary", asText, "name"},
			{"dtstart", asTime, "start"},
			{"dtend", asTime, "end"},
			{"duration", asTime, ""},
			{"description", asText, ""},
			{"url", asURL, ""},
			{"category", asText, ""},
			{"location", asText, ""},
			{"geo", asText, "location"},
			{"attendee", asText, ""},
		},
	},
	{
		root:     "item",
		itemType: item.MicroformatProfile + "h-item",
		classes: []mapping{
			{"fn", asText, "name"},
			{"photo", asURL, ""},
			{"url", asURL, ""},
		},
	},
}
