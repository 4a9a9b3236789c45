package item

import (
	"iter"
	"slices"
)

// A Document is all that was read from one page. It shares no memory with the page's bytes.
type Document struct {
	Items       []*Item // the top-level items, in page order
	Loops       []Loop
	Diagnostics []Diagnostic // in page order

	Address string // the page's URL as given, or ""
	Name    string // what else the page goes by, such as a path, or ""
	Input   string // the input as it was asked for, before redirects, or ""
	Record  Record
	Fetched string // when its server last answered for it, in the form of RFC 3339, or ""
	Title   string // read only when the page has items

	// ListCells are the other cells of the row that asked for the page, if a list did.
	ListCells []string

	// Unselected holds the page's own top-level items, if Items were chosen by type.
	Unselected []*Item
	// Outline is what the page says of itself outside any syntax, under names such as [PageTitle].
	// It is read only for fields and tables.
	Outline *Item
	// ReadFor identifies the kind of table that the document was read for, if any.
	ReadFor string

	// IRI is the address, and Base what <base href> makes of it, both without a
	// fragment. With no address they are under https://page.invalid/.
	IRI, Base string
}

// The names of the properties of [Document.Outline].
const (
	PageTitle      = "page:title"
	PageHeading    = "page:h1"
	PageCanonical  = "page:canonical"
	PageLanguage   = "page:lang"
	PageIcon       = "page:icon"
	PageItemprops  = "page:itemprops" // an item of the microdata properties that no item owns
	PageMetaPrefix = "meta:"          // before the name of any meta tag, in lower case

	// These are read only for the fields and tables that need them.
	PageArticle  = "page:article"  // the name of the article element that is the page's own, if it has one
	PageTime     = "page:time"     // the time elements in that
	PageDateline = "page:dateline" // a time element between an h1 and the next heading
	PageAuthor   = "page:author"   // the text of that article's links with rel=author
	PageTeasers  = "page:teasers"  // where the headings of other article elements link to
	PageScripted = "page:scripted" // a wanted type that only a script holds, which may add it to the page
)

// A Record identifies the capture of a page that came from a web archive.
type Record struct {
	ID, Date  string
	Truncated bool // the archive holds only the start of the page, so items may be cut short or missing
	Listed    bool // it was asked for by itself, as by an index, so a table has a row for it whatever it holds
}

// All yields every item once, nested ones included, each before those inside it.
// The loop's body may change the properties of the item that it is given.
func (d *Document) All() iter.Seq[*Item] {
	return func(yield func(*Item) bool) {
		const nestedPerItem = 4 // which spares most of the map's growing
		seen := make(map[*Item]bool, nestedPerItem*len(d.Items))
		pending := slices.Clone(d.Items)
		slices.Reverse(pending)
		for len(pending) > 0 {
			it := pending[len(pending)-1]
			pending = pending[:len(pending)-1]
			if it == nil || seen[it] {
				continue
			}
			seen[it] = true
			if !yield(it) {
				return
			}
			pending = pushNested(pending, it.Reverse)
			pending = pushNested(pending, it.Properties)
		}
	}
}

func pushNested(pending []*Item, properties []Property) []*Item {
	for i := len(properties) - 1; i >= 0; i-- {
		for j := len(properties[i].Values) - 1; j >= 0; j-- {
			if v := &properties[i].Values[j]; v.Kind == Nested {
				pending = append(pending, v.Item)
			}
		}
	}
	return pending
}
