//go:build !purego

package dump

import "golang.org/x/sys/cpu"

func copyRun(dst, src []byte) (read, written int) {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasBMI1 {
		return copyWords(dst, src)
	}
	return copyVectors(dst[:len(src)], src)
}

// copyVectors is [copyWords] with 32 bytes to a step. It also undoes the \u escapes of ASCII, which some writers
// use for every angle bracket.
//
//go:noescape
func copyVectors(dst, src []byte) (read, written int)
