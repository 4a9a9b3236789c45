package compress

import "strings"

// Extension returns the file name extension of a coding that [NewWriter] knows, or "".
func Extension(coding string) string {
	switch coding {
	case Gzip:
		return ".gz"
	case Zstd:
		return ".zst"
	}
	return ""
}

// CutExtension removes the [Extension] from the name of a file to write, and returns the coding that it stands for.
func CutExtension(name string) (stem, coding string) {
	for _, coding := range [...]string{Gzip, Zstd} {
		if stem, found := cutSuffixFold(name, Extension(coding)); found {
			return stem, coding
		}
	}
	return name, ""
}

// Stem returns the name of a file to read, less the extension of any coding that [Detect] knows.
func Stem(name string) string {
	for _, extension := range [...]string{".gz", ".zst", ".zstd", ".bz2"} {
		if stem, found := cutSuffixFold(name, extension); found {
			return stem
		}
	}
	return name
}

func cutSuffixFold(name, suffix string) (stem string, found bool) {
	cut := len(name) - len(suffix)
	if cut < 0 || !strings.EqualFold(name[cut:], suffix) {
		return name, false
	}
	return name[:cut], true
}
