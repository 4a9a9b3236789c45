package scan

// PartSize is the number of bytes that a [Tally] is of.
const PartSize = 8 * block

// A Tally says enough of one part of a text that neither validating it nor counting its lines need mostly read it again.
type Tally uint16

const notASCII Tally = 1 << 15

// Breaks returns how many lines end in the part. A CRLF ends its line at the LF.
func (t Tally) Breaks() int { return int(t &^ notASCII) }

// IsASCII reports whether the part has nothing else.
func (t Tally) IsASCII() bool { return t&notASCII == 0 }

// Census returns the tallies of a text's first parts, which may leave out any number of the last.
// Without vector code it leaves out all, since the pass would cost more than it saves.
func Census(src []byte) []Tally {
	parts := (len(src) - 1) / PartSize // the vector code reads a byte past its last
	if !useVector || parts <= 1 {
		return nil
	}
	tallies := make([]Tally, parts)
	censusVector(src, (*uint16)(&tallies[0]), parts)
	return tallies
}
