package page

import (
	"github.com/itemgraph/itemgraph/internal/html"
)

// Needs say how much of a page a reader must see. Half of a typical page comes after its last item,
// and many pages have none, so what no reader needs is never parsed.
type Needs struct {
	// Words are in lower case. A page with none of them has nothing for the reader, and after the
	// last one no element starts that it reads, except inside one whose content it wants.
	// Names of tags and attributes have no escapes, so a search finds those.
	Words []string
	// EveryPage says that a page with none of the words still has something for the reader, in its head.
	EveryPage bool

	// InnerWords are others that the reader searches the page for. Listing them only makes that quicker.
	InnerWords []string
	// WordsOfTypes, if set, returns words of which a page must have one, which Confirm accepts, to give the reader an
	// item of any type with these URLs.
	WordsOfTypes func(itemTypes []string) []string

	// Mark, which only one reader can set, is [html.Options.Mark].
	Mark    string
	Confirm Confirm
	// Content, if set, reports whether the reader wants all the content of an element. It may err towards yes,
	// and need not be asked if the start tag has none of the words.
	Content func(html.Open, Reading) bool
	// Whole, if set, reports whether the start of the tree shows that the reader wants all of it.
	Whole func(*Page) bool
	// Everything, if set, reports whether in a reading the reader wants all of every page, whatever words it has.
	Everything func(Reading) bool

	// Signs are words that a page is unlikely to have unless the reader would find something.
	// They serve only to tell a user what was passed over.
	Signs []string
}

// A Confirm may rule out a word that starts at an offset, by the bytes around it. A nil one accepts all.
type Confirm func(text []byte, at int, reading Reading) bool
