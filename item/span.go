package item

import "strconv"

// A Span is a place in the page as it was given, whatever its encoding. For an
// element it is the start tag. The zero Span means that the place is unknown.
type Span struct {
	Offset, End int32 // in bytes, from 0; End is just past the span
	Line        int32 // from 1; LF, CRLF and CR each end a line
	Column      int32 // in Unicode code points, from 1
}

// String returns "line:column".
func (s Span) String() string { return strconv.Itoa(int(s.Line)) + ":" + strconv.Itoa(int(s.Column)) }
