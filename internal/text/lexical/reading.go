// Package lexical reads the written forms of numbers, dates, durations, currencies and language tags.
//
// [Number], [Temporal], [ISO8601] and [IsLanguageTag] hold text to a standard. The functions named Read forgive:
// they take what pages write, such as "1.299,00 €" or "13/04/2025", and give a [Reading] of it.
//
// A value's standard spelling is one that XML Schema allows for its datatype. Text that has such a spelling already
// keeps it, so "1299.00" and "PT90M" are not shortened.
package lexical

// A Reading is what some text was found to mean. The zero Reading says that it means nothing of the sort asked for.
type Reading struct {
	Text     string // the standard spelling, if there is exactly one value
	Datatype string // the IRI of Text's datatype
	// Ambiguous says that the text has two readings, as "03/04/2025" has, or holds two values, as a range does.
	Ambiguous bool
}

// OK reports whether the text has exactly one reading.
func (r Reading) OK() bool { return r.Datatype != "" }

var ambiguous = Reading{Ambiguous: true}

// longestForgiven bounds the work of a forgiving reader. Longer text is prose, whatever it contains.
const longestForgiven = 120
