//go:build !purego

package scan

// A processor with AVX-512 would otherwise never run the census in AVX2.
func init() {
	if useAVX512 {
		variants = append(variants, func(check func()) {
			useAVX512 = false
			defer func() { useAVX512 = true }()
			check()
		})
	}
}
