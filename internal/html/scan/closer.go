package scan

import "bytes"

// NextCloser returns the offset of the first "</" or "<!" from an offset on, or len(src).
// Nothing else can end a script or a style sheet, or change how its end is found.
func NextCloser(src []byte, at int) int {
	if useVector {
		at = nextCloserVector(src, at) // which stops at the first, or near the end
	}
	for ; at+1 < len(src); at++ {
		if src[at] != '<' {
			length := bytes.IndexByte(src[at:len(src)-1], '<')
			if length < 0 {
				break
			}
			at += length
		}
		if src[at+1] == '/' || src[at+1] == '!' {
			return at
		}
	}
	return len(src)
}
