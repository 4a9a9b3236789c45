package main

import (
	asm "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// advance writes the pass of scan.Advance.
func advance() {
	asm.TEXT("advanceVector", asm.NOSPLIT, "func(src []byte, column int) (lines, newColumn int)")
	asm.Pragma("noescape")
	at, left := loadSlice("src")
	column := asm.Load(asm.Param("column"), asm.GP64())
	lines := zero()
	lf, cr := splat('\n'), splat('\r')
	lastContinuation := splat(0xBF)
	step := func(last bool) {
		var breaks, starts [2]reg.VecVirtual
		for half := range 2 {
			here := op.Mem{Base: at, Disp: 32 * half}
			current := load(here)
			breaks[half] = lineBreaks(current, load(here.Offset(1)), lf, cr)
			starts[half] = apply(asm.VPCMPGTB, lastContinuation, current)
		}
		breakBits, startBits := mask(breaks), mask(starts)
		if last {
			asm.BZHIQ(left, breakBits, breakBits)
			asm.BZHIQ(left, startBits, startBits)
		}
		asm.Comment("The column counts the characters after the last break, and starts again if there is one.")
		after, inLine := asm.GP64(), asm.GP64()
		asm.LZCNTQ(breakBits, after)
		asm.NEGQ(after)
		asm.ADDQ(op.Imm(block), after)
		asm.BZHIQ(after, startBits, inLine)
		asm.XORQ(startBits, inLine)
		asm.POPCNTQ(inLine, inLine)
		asm.ADDQ(inLine, column)
		asm.INCQ(inLine)
		asm.POPCNTQ(breakBits, breakBits)
		asm.CMOVQNE(inLine, column)
		asm.ADDQ(breakBits, lines)
	}
	asm.JMP(op.LabelRef("test"))
	asm.Label("loop")
	step(false)
	asm.ADDQ(op.Imm(block), at)
	asm.SUBQ(op.Imm(block), left)
	asm.Label("test")
	asm.CMPQ(left, op.Imm(block))
	asm.JG(op.LabelRef("loop"))
	step(true)
	asm.Store(lines, asm.Return("lines"))
	finish(column, "newColumn")
}

// lineBreaks marks each LF, and each CR that no LF follows. The next vector starts a byte after the current one.
func lineBreaks(current, next reg.VecVirtual, lf, cr op.Op) reg.VecVirtual {
	loneCR := apply(asm.VPANDN, apply(asm.VPCMPEQB, cr, current), apply(asm.VPCMPEQB, lf, next))
	return apply(asm.VPOR, loneCR, apply(asm.VPCMPEQB, lf, current))
}
