//go:build !amd64 || purego

package dump

func copyRun(dst, src []byte) (read, written int) { return copyWords(dst, src) }
