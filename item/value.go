package item

// A Value is one value of a property.
type Value struct {
	Text   string // "" for a nested item
	Item   *Item  // a nested item, or the one on the page that a [Reference] or [URL] names
	Lang   string // a well-formed BCP 47 tag, or ""
	Detail *Detail
	Span   Span
	Kind   Kind
	List   ListPlace
	// Visible says that Text is an element's text, so its numbers are written as [Value.Lang] writes them.
	Visible bool
	// LaidOut says that the tidy reading took Text from elements, so its line breaks are those between blocks.
	LaidOut bool
}

// A Kind says where a value came from, which decides its form in RDF.
type Kind uint8

// The kinds of value.
const (
	Text      Kind = iota
	URL            // resolved, unless it is relative and the page has no address
	Nested         // an item
	Reference      // the identifier of an item that is described elsewhere, if at all
	Time           // from a time element with a datetime attribute
	TimeText       // from a time element without one
	Data           // from a data or meter element
	Number         // a number in JSON-LD, as written
	Typed          // text with a [Value.Datatype]
)

// A ListPlace says whether a value is in one of JSON-LD's ordered lists.
type ListPlace uint8

// A list is a run of a property's values: its head, then any number of its tail.
const (
	NotInList ListPlace = iota
	ListHead
	ListTail
)

// A Detail holds what few values have. Values may share one, so it must not be changed.
type Detail struct {
	IRI      string // a URL as RDF spells it, where that is not Text
	Cite     string // the IRI in the cite attribute of a blockquote or q element
	Datatype string // an IRI
	Written  string // see [Value.Written]
	HTML     string // the element's inner HTML, if it was asked for
	LinkText string // the text of a link, in the tidy reading
	Struck   bool   // the page shows this price struck out, in the tidy reading
}

var noDetail Detail

func (v Value) detail() *Detail {
	if v.Detail == nil {
		return &noDetail
	}
	return v.Detail
}

// IRI returns a [URL] or [Reference] as an absolute, valid IRI. It keeps the
// author's spelling where that is one, since RDF compares IRIs letter by letter.
func (v Value) IRI() string {
	if iri := v.detail().IRI; iri != "" {
		return iri
	}
	return v.Text
}

// Datatype returns the IRI of the type of a [Typed] value.
func (v Value) Datatype() string { return v.detail().Datatype }

// Written returns the text from before the tidy reading respelled it, such as "26,00 €" for "26.00",
// or from before it lost its tags if that was the only change. Otherwise it returns Text.
func (v Value) Written() string {
	if written := v.detail().Written; written != "" {
		return written
	}
	return v.Text
}

// HTML returns the inner HTML of the value's element, if it was asked for.
func (v Value) HTML() string { return v.detail().HTML }
