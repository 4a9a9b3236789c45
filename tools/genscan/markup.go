package main

import (
	asm "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// starts writes the pass of scan.Starts.List, over the blocks that begin before an offset.
func starts() {
	asm.TEXT("startsVector", asm.NOSPLIT, "func(src []byte, from, to int, list *int32) (count int)")
	asm.Pragma("noescape")
	base := asm.Load(asm.Param("src").Base(), asm.GP64())
	at := asm.Load(asm.Param("from"), asm.GP64())
	to := asm.Load(asm.Param("to"), asm.GP64())
	less, greater := constant('<'), constant('>')
	quote, equals := splat('"'), splat('=')
	count, inTag, inValue := zero(), zero(), zero()

	asm.Label("loop")
	var opens, closes, openingQuotes, closingQuotes, odd [2]reg.VecVirtual
	for half := range 2 {
		here := op.Mem{Base: base, Index: at, Scale: 1, Disp: 32 * half}
		current := load(here)
		assigned := apply(asm.VPCMPEQB, here.Offset(-1), equals)
		quotes := apply(asm.VPCMPEQB, quote, current)
		opens[half] = apply(asm.VPCMPEQB, less, current)
		closes[half] = apply(asm.VPCMPEQB, greater, current)
		openingQuotes[half] = apply(asm.VPAND, quotes, assigned)
		closingQuotes[half] = apply(asm.VPANDN, quotes, assigned)
		odd[half] = apply(asm.VPAND, assigned, anyOf(" \t\n\f\r'", current))
	}
	closeBits := mask(closes)

	asm.Comment("A doubt is an end that a value's borrow reaches.")
	doubts := mask(closingQuotes)
	asm.ORQ(closeBits, doubts)
	borrow(mask(openingQuotes), doubts, inValue)
	asm.ANDNQ(closeBits, doubts, doubts)
	asm.ORQ(mask(odd), doubts)

	asm.Comment("Another is a start that an earlier one's borrow reaches.")
	openBits := mask(opens)
	borrow(openBits, closeBits, inTag)
	asm.ANDNQ(openBits, closeBits, closeBits)
	asm.ORQ(closeBits, doubts)

	before := asm.GP64()
	asm.LEAQ(op.Mem{Base: doubts, Disp: -1}, before)
	asm.ANDNQ(before, doubts, before)
	asm.ANDQ(before, openBits)

	writeOffsets(openBits, at, count, 4)

	asm.TESTQ(doubts, doubts)
	asm.JNE(op.LabelRef("done"))
	asm.ADDQ(op.Imm(block), at)
	asm.CMPQ(at, to)
	asm.JL(op.LabelRef("loop"))

	asm.Label("done")
	finish(count, "count")
}

// nextCloser writes the pass of scan.NextCloser, which takes two blocks at a step.
func nextCloser() {
	const step = 2 * block
	asm.TEXT("nextCloserVector", asm.NOSPLIT, "func(src []byte, from int) (found int)")
	asm.Pragma("noescape")
	base, last := loadSlice("src")
	at := asm.Load(asm.Param("from"), asm.GP64())
	asm.SUBQ(op.U32(step+1), last)
	less := splat('<')
	here := op.Mem{Base: base, Index: at, Scale: 1}
	asm.JMP(op.LabelRef("test"))

	asm.Label("loop")
	var opens [step / 32]reg.VecVirtual
	for i := range opens {
		opens[i] = apply(asm.VPCMPEQB, here.Offset(32*i), less)
	}
	either := apply(asm.VPOR, apply(asm.VPOR, opens[0], opens[1]), apply(asm.VPOR, opens[2], opens[3]))
	asm.VPTEST(either, either)
	asm.JE(op.LabelRef("next"))
	for i := range opens {
		opens[i] = apply(asm.VPAND, opens[i], anyOf("/!", load(here.Offset(32*i+1))))
	}
	first, second := mask([2]reg.VecVirtual(opens[:2])), mask([2]reg.VecVirtual(opens[2:]))
	asm.TZCNTQ(second, second)
	asm.ADDQ(op.Imm(block), second)
	asm.TZCNTQ(first, first)
	asm.CMOVQCS(second, first)
	asm.CMPQ(first, op.U32(step))
	asm.JE(op.LabelRef("next"))
	asm.ADDQ(first, at)
	asm.JMP(op.LabelRef("done"))

	asm.Label("next")
	asm.ADDQ(op.U32(step), at)
	asm.Label("test")
	asm.CMPQ(at, last)
	asm.JLE(op.LabelRef("loop"))
	asm.Label("done")
	finish(at, "found")
}

// borrow takes the starts from the ends, which borrows from each up to the next end, perhaps in a later block.
func borrow(starts, ends, carried reg.Register) {
	asm.NEGQ(carried)
	asm.SBBQ(starts, ends)
	asm.SBBQ(carried, carried)
}
