//go:build !purego

package scan

import "golang.org/x/sys/cpu"

// Every processor with BMI2 also has LZCNT.
var useVector = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2 && cpu.X86.HasPCLMULQDQ && cpu.X86.HasPOPCNT
