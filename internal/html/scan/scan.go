// Package scan holds the byte searches that dominate the profile.
//
// Each has a vector version, which takes a block of 64 bytes in one step: AVX2 where an amd64 processor has it,
// and NEON on arm64. The census also has one in AVX-512. The purego build tag leaves those out. A search then has a
// portable version, and a list or a [Census], which only spares its caller work, is empty.
package scan

//go:generate go run -C ../../../tools ./genscan -out ../internal/html/scan/avx2_amd64.s -stubs ../internal/html/scan/avx2_amd64.go -pkg scan

// block is the number of bytes that the vector code takes in one step.
const block = 64

// HasVectors reports whether the vector versions run.
func HasVectors() bool { return useVector }
