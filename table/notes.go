package table

import (
	"slices"
	"strings"

	"github.com/itemgraph/itemgraph/internal/subject"
	"github.com/itemgraph/itemgraph/item"
)

// NotesColumn is the last of every kind that has no column of that name itself.
var NotesColumn = Column{"notes", List}

// The codes in the column "notes", which say what a reader of the row should know.
const (
	NoteTruncated        = "truncated"         // the archive holds only the start of the page
	NoteEncodingDoubt    = "encoding-doubt"    // the text may be garbled
	NoteConflictingPrice = "conflicting-price" // another syntax gives another price
	NoteListing          = "listing"           // the page has several things, which [Options.Each] gives
	NoteMarkupInScript   = "markup-in-script"  // a script holds such a thing, and may add it in a browser
)

func (k *Kind) hasNotes() bool {
	return !slices.ContainsFunc(k.columns, func(c column) bool { return strings.EqualFold(c.Name, NotesColumn.Name) })
}

func (f *filler) notes(s *subject.Subject, cells []cell) (notes []string) {
	add := func(code string, holds bool) {
		if holds {
			notes = append(notes, code)
		}
	}
	add(NoteTruncated, f.doc.Record.Truncated)
	add(NoteEncodingDoubt, f.doubtsEncoding)
	add(NoteConflictingPrice, slices.ContainsFunc(cells, func(c cell) bool { return c.isContested }))
	add(NoteListing, s.Listed > 0 && !f.Each)
	add(NoteMarkupInScript, f.walker.Property(f.doc.Outline, item.PageScripted) != nil)
	return notes
}

func doubtsEncoding(doc *item.Document) bool {
	return slices.ContainsFunc(doc.Diagnostics, func(d item.Diagnostic) bool { return d.Code == item.EncodingDoubt })
}
