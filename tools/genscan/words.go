package main

import (
	asm "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// lastCandidates writes a filter of scan.Words. It returns the last block before end that has
// candidates, with a bit for each, or else the offset at which less than a block is left.
func lastCandidates(name string, highHalves bool) {
	asm.TEXT(name, asm.NOSPLIT, "func(src []byte, end int, halves *[2][4][16]byte) (at int, candidates uint64)")
	asm.Pragma("noescape")
	base := asm.Load(asm.Param("src").Base(), asm.GP64())
	at := asm.Load(asm.Param("end"), asm.GP64())
	low := loadTables(0)
	var high [window]reg.VecVirtual
	halfMask := splat(0x0F)
	if highHalves {
		high = loadTables(1)
	}
	candidates := zero()

	allowed := func(i int, from op.Mem) reg.VecVirtual {
		if !highHalves {
			return byLowHalf(i, from, low, halfMask)
		}
		text := load(from)
		highHalf := apply(asm.VPAND, halfMask, apply(asm.VPSRLW, op.Imm(4), text))
		return apply(asm.VPAND, byLowHalf(i, text, low, halfMask), apply(asm.VPSHUFB, highHalf, high[i]))
	}

	asm.Label("loop")
	asm.CMPQ(at, op.Imm(block))
	asm.JL(op.LabelRef("done"))
	asm.SUBQ(op.Imm(block), at)
	asm.PREFETCHT0(op.Mem{Base: base, Index: at, Scale: 1, Disp: -prefetchDistance})
	var hits [2]reg.VecVirtual
	for half := range 2 {
		here := op.Mem{Base: base, Index: at, Scale: 1, Disp: 32 * half}
		hits[half] = allowed(0, here)
		for i := 1; i < window; i++ {
			hits[half] = apply(asm.VPAND, hits[half], allowed(i, here.Offset(i)))
		}
	}
	either := apply(asm.VPOR, hits[0], hits[1])
	asm.VPTEST(either, either)
	asm.JE(op.LabelRef("loop"))
	for half := range hits {
		hits[half] = apply(asm.VPCMPEQB, constant(0), hits[half])
	}
	asm.MOVQ(mask(hits), candidates)
	asm.NOTQ(candidates)

	asm.Label("done")
	asm.Store(candidates, asm.Return("candidates"))
	finish(at, "at")
}

// byLowHalf looks up the buckets that allow some text as one byte of the window. VPSHUFB takes an index's low half,
// but gives 0 for a byte that is not ASCII. That is right for all but the last, which a short word leaves open.
func byLowHalf(i int, text op.Op, tables [window]reg.VecVirtual, halfMask reg.VecVirtual) reg.VecVirtual {
	if i == window-1 {
		text = apply(asm.VPAND, text, halfMask)
	}
	return apply(asm.VPSHUFB, text, tables[i])
}

// loadTables loads those of the parameter "halves" for the low halves of a window, or with 1 for the high halves.
func loadTables(half int) (tables [window]reg.VecVirtual) {
	halves := asm.Load(asm.Param("halves"), asm.GP64())
	for i := range tables {
		tables[i] = asm.YMM()
		asm.VBROADCASTI128(op.Mem{Base: halves, Disp: 16 * (half*window + i)}, tables[i])
	}
	return tables
}
