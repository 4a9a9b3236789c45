//go:build !purego

package scan

import "golang.org/x/sys/cpu"

// Every processor with BMI2 also has LZCNT.
var useVector = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2 && cpu.X86.HasPCLMULQDQ && cpu.X86.HasPOPCNT

var useAVX512 = cpu.X86.HasAVX512BW && cpu.X86.HasAVX512VBMI

func censusVector(src []byte, candidates *uint64, tallies *Tally, parts int, t *tables) {
	switch first := (*uint16)(tallies); {
	case useAVX512:
		censusByBytes(src, candidates, first, parts, &t.whole)
	case t.coarse:
		censusByLowHalves(src, candidates, first, parts, &t.halves)
	default:
		censusByHalves(src, candidates, first, parts, &t.halves)
	}
}
