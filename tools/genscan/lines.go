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
			breaks[half] = lineBreaks(here, current, lf, cr)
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

// census writes the pass of scan.Census.
func census() {
	const partSize, notASCII, hasCandidate = 8 * block, 1 << 15, 1 << 14
	asm.TEXT("censusVector", asm.NOSPLIT, "func(src []byte, tallies *uint16, parts int, halves *[2][4][16]byte)")
	asm.Pragma("noescape")
	at := asm.Load(asm.Param("src").Base(), asm.GP64())
	tallies := asm.Load(asm.Param("tallies"), asm.GP64())
	parts := asm.Load(asm.Param("parts"), asm.GP64())
	lf, cr, zeros := splat('\n'), splat('\r'), constant(0)
	halfMask := splat(0x0F)
	low := loadTables(0)

	asm.Label("loop")
	counts, bits, candidates := splat(0), splat(0), splat(0)
	for offset := 0; offset < partSize; offset += 32 {
		here := op.Mem{Base: at, Disp: offset}
		if offset%block == 0 {
			asm.PREFETCHT0(here.Offset(prefetchDistance))
		}
		current := load(here)
		asm.VPSUBB(lineBreaks(here, current, lf, cr), counts, counts)
		asm.VPOR(current, bits, bits)
		allowed := apply(asm.VPSHUFB, current, low[0])
		for i := 1; i < window; i++ {
			allowed = apply(asm.VPAND, allowed, byLowHalf(i, here.Offset(i), low, halfMask))
		}
		asm.VPOR(allowed, candidates, candidates)
	}
	sums := apply(asm.VPSADBW, zeros, counts)
	sum, other := asm.XMM(), asm.XMM()
	asm.VEXTRACTI128(op.Imm(1), sums, sum)
	asm.VPADDQ(sums.AsX(), sum, sum)
	asm.VPUNPCKHQDQ(sum, sum, other)
	asm.VPADDQ(other, sum, sum)
	tally := asm.GP32()
	asm.VMOVD(sum, tally)
	setIfAny := func(flag uint32, vector, mask op.Op) {
		flagged := asm.GP32()
		asm.MOVL(tally, flagged)
		asm.ORL(op.U32(flag), flagged)
		asm.VPTEST(mask, vector)
		asm.CMOVLNE(flagged, tally)
	}
	setIfAny(notASCII, bits, constant(0x80))
	setIfAny(hasCandidate, candidates, candidates)
	asm.MOVW(tally.As16(), op.Mem{Base: tallies})
	asm.ADDQ(op.Imm(2), tallies)
	asm.ADDQ(op.U32(partSize), at)
	asm.DECQ(parts)
	asm.JNE(op.LabelRef("loop"))
	asm.VZEROUPPER()
	asm.RET()
}

// lineBreaks marks each LF of a vector that was loaded from here, and each CR that no LF follows.
func lineBreaks(here op.Mem, current, lf, cr reg.VecVirtual) reg.VecVirtual {
	loneCR := apply(asm.VPANDN, apply(asm.VPCMPEQB, cr, current), apply(asm.VPCMPEQB, here.Offset(1), lf))
	return apply(asm.VPOR, loneCR, apply(asm.VPCMPEQB, lf, current))
}
