package scan

// startsReach is the most bytes that one call of [Starts.List] looks at.
const startsReach = 2 << 10

// Starts is room for the offsets of one list.
type Starts [startsReach + block]int32

// List returns the offset of every "<" in a stretch of src that begins at from, which is above 0.
// If a tag starts at any of them but the last, it ends at the first ">" after it, and that comes before the next.
//
// The stretch ends at the first reason to doubt that: a "<" with no ">" since the last, a ">" whose last double quote
// followed "=", or white space or a single quote after "=". Every other way for ">" to be in a value is among those.
//
// The stretch may end sooner, and ends a block or more before src does.
// Without vector code it is empty, since reading each tag costs less than listing it.
func (s *Starts) List(src []byte, from int) []int32 {
	to := min(from+startsReach, len(src)-2*block)
	if !useVector || from >= to {
		return nil
	}
	return s[:startsVector(src, from, to, &s[0])]
}
