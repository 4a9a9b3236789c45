package scan

// HasPrefixFold reports whether src starts with the lower-case prefix in any ASCII letter case.
func HasPrefixFold[T string | []byte](src T, prefix string) bool {
	if len(src) < len(prefix) {
		return false
	}
	for i := range len(prefix) {
		if Lower(src[i]) != prefix[i] {
			return false
		}
	}
	return true
}

// EqualFold reports whether src is the lower-case word in any ASCII letter case.
func EqualFold[T string | []byte](src T, word string) bool {
	return len(src) == len(word) && HasPrefixFold(src, word)
}

// Lower returns c in ASCII lower case.
func Lower(c byte) byte {
	if c-'A' < 26 {
		return c | caseBit
	}
	return c
}

// caseBit is what a lower-case letter has and its capital lacks.
const caseBit = 0x20
