// Genscan writes the AVX2 versions of the primitives in internal/html/scan.
//
// Every routine works on whole 64-byte blocks. Its Go caller sees to it that
// they lie within the page, and does what is left.
package main

import (
	"bytes"
	"fmt"

	asm "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const block = 64

func main() {
	asm.ConstraintExpr("!purego")
	tagEnd()
	lastCandidate()
	advance()
	asm.Generate()
}

func tagEnd() {
	asm.TEXT("tagEndAVX2", asm.NOSPLIT, "func(src []byte, from int) (end int, item bool)")
	asm.Pragma("noescape")
	base, last := loadSlice("src")
	at := asm.Load(asm.Param("from"), asm.GP64())
	asm.SUBQ(op.Imm(block+3), last)
	quote, equals, fold, low := splat('"'), splat('='), splat(0x20), splat('0')
	carry, items, ones := zero(), zero(), asm.XMM()
	asm.VPCMPEQB(ones, ones, ones)

	asm.Label("loop")
	asm.CMPQ(at, last)
	asm.JG(op.LabelRef("irregular"))
	var quotes, closers, oddities, names [2]reg.VecVirtual
	for half := range 2 {
		here := op.Mem{Base: base, Index: at, Scale: 1, Disp: 32 * half}
		current, previous := load(here), load(here.Offset(-1))
		quotes[half] = apply(asm.VPCMPEQB, quote, current)
		closers[half] = apply(asm.VPCMPEQB, constant('>'), current)
		unpaired := apply(asm.VPXOR, apply(asm.VPCMPEQB, equals, previous), quotes[half])
		nameless := apply(asm.VPAND, apply(asm.VPCMPEQB, equals, current), apply(asm.VPCMPGTB, previous, low))
		oddities[half] = apply(asm.VPOR, unpaired, nameless)
		letter := func(c byte, bytes op.Op) reg.VecVirtual {
			return apply(asm.VPCMPEQB, constant(c), apply(asm.VPOR, bytes, fold))
		}
		names[half] = apply(asm.VPAND, apply(asm.VPAND, letter('i', current), letter('t', here.Offset(1))), letter('m', here.Offset(3)))
	}

	asm.Comment("A carry-less product with all ones sets the bits from each opening quote up to its partner.")
	quoteBits, inside, product := mask(quotes), asm.GP64(), asm.XMM()
	asm.VMOVQ(quoteBits, product)
	asm.VPCLMULQDQ(op.Imm(0), ones, product, product)
	asm.VMOVQ(product, inside)
	asm.XORQ(carry, inside)
	ends, inTag := mask(closers), asm.GP64()
	asm.ANDNQ(ends, inside, ends)
	asm.BLSMSKQ(ends, inTag)
	asm.XORQ(inside, quoteBits)
	asm.ANDNQ(inTag, quoteBits, inTag)
	asm.TESTQ(mask(oddities), inTag)
	asm.JNE(op.LabelRef("irregular"))
	asm.ANDQ(mask(names), inTag)
	asm.ORQ(inTag, items)
	asm.TESTQ(ends, ends)
	asm.JNE(op.LabelRef("found"))
	asm.SARQ(op.Imm(63), inside)
	asm.MOVQ(inside, carry)
	asm.ADDQ(op.Imm(block), at)
	asm.JMP(op.LabelRef("loop"))

	asm.Label("irregular")
	asm.XORQ(at, at)
	asm.XORQ(items, items)
	asm.JMP(op.LabelRef("done"))

	asm.Label("found")
	asm.TZCNTQ(ends, ends)
	asm.LEAQ(op.Mem{Base: at, Index: ends, Scale: 1, Disp: 1}, at)

	asm.Label("done")
	item := asm.GP8()
	asm.TESTQ(items, items)
	asm.SETNE(item)
	asm.Store(item, asm.Return("item"))
	finish(at, "end")
}

func lastCandidate() {
	asm.TEXT("lastCandidateAVX2", asm.NOSPLIT, "func(src []byte, end int, nibbles *[4][32]byte) (at int, found bool)")
	asm.Pragma("noescape")
	base := asm.Load(asm.Param("src").Base(), asm.GP64())
	at := asm.Load(asm.Param("end"), asm.GP64())
	nibbles := asm.Load(asm.Param("nibbles"), asm.GP64())
	var tables [4]reg.VecVirtual
	for i := range tables {
		tables[i] = load(op.Mem{Base: nibbles, Disp: 32 * i})
	}
	found := zero()

	asm.Label("loop")
	asm.CMPQ(at, op.Imm(block))
	asm.JL(op.LabelRef("done"))
	asm.SUBQ(op.Imm(block), at)
	var hits [2]reg.VecVirtual
	for half := range 2 {
		lookUp := func(i int) reg.VecVirtual {
			return apply(asm.VPSHUFB, op.Mem{Base: base, Index: at, Scale: 1, Disp: 32*half + i}, tables[i])
		}
		hits[half] = apply(asm.VPAND, apply(asm.VPAND, lookUp(0), lookUp(1)), apply(asm.VPAND, lookUp(2), lookUp(3)))
	}
	either := apply(asm.VPOR, hits[0], hits[1])
	asm.VPTEST(either, either)
	asm.JE(op.LabelRef("loop"))
	bits := mask([2]reg.VecVirtual{apply(asm.VPCMPEQB, constant(0), hits[0]), apply(asm.VPCMPEQB, constant(0), hits[1])})
	asm.NOTQ(bits)
	asm.BSRQ(bits, bits)
	asm.ADDQ(bits, at)
	asm.INCQ(found)

	asm.Label("done")
	asm.Store(found.As8(), asm.Return("found"))
	finish(at, "at")
}

func advance() {
	asm.TEXT("advanceAVX2", asm.NOSPLIT, "func(src []byte, column int) (lines, newColumn int)")
	asm.Pragma("noescape")
	at, left := loadSlice("src")
	column, lines := asm.Load(asm.Param("column"), asm.GP64()), zero()
	lf, cr, lastContinuation := splat('\n'), splat('\r'), splat(0xBF)
	step := func(last bool) {
		var breaks, starts [2]reg.VecVirtual
		for half := range 2 {
			here := op.Mem{Base: at, Disp: 32 * half}
			current := load(here)
			loneCR := apply(asm.VPANDN, apply(asm.VPCMPEQB, cr, current), apply(asm.VPCMPEQB, here.Offset(1), lf))
			breaks[half] = apply(asm.VPOR, loneCR, apply(asm.VPCMPEQB, lf, current))
			starts[half] = apply(asm.VPCMPGTB, lastContinuation, current)
		}
		breakBits, startBits, after := mask(breaks), mask(starts), asm.GP64()
		if last {
			asm.BZHIQ(left, breakBits, breakBits)
			asm.BZHIQ(left, startBits, startBits)
		}
		asm.Comment("The column counts the characters after the last break, and starts again if there is one.")
		inLine := asm.GP64()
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

func finish(result reg.Register, name string) {
	asm.Store(result, asm.Return(name))
	asm.VZEROUPPER()
	asm.RET()
}

func loadSlice(name string) (base, length reg.Register) {
	return asm.Load(asm.Param(name).Base(), asm.GP64()), asm.Load(asm.Param(name).Len(), asm.GP64())
}

func zero() reg.GPVirtual {
	r := asm.GP64()
	asm.XORQ(r, r)
	return r
}

var constants = map[byte]op.Mem{}

// constant returns 32 copies of c in read-only memory.
func constant(c byte) op.Mem {
	if _, ok := constants[c]; !ok {
		constants[c] = asm.ConstData(fmt.Sprintf("all%02X", c), op.String(bytes.Repeat([]byte{c}, 32)))
	}
	return constants[c]
}

func splat(c byte) reg.VecVirtual { return load(constant(c)) }

func load(from op.Mem) reg.VecVirtual {
	r := asm.YMM()
	asm.VMOVDQU(from, r)
	return r
}

// apply runs a two-operand vector instruction into a new register.
func apply[F func(a, b, c op.Op) | func(...op.Op)](instruction F, a, b op.Op) reg.VecVirtual {
	r := asm.YMM()
	switch f := any(instruction).(type) {
	case func(a, b, c op.Op):
		f(a, b, r)
	case func(...op.Op):
		f(a, b, r)
	}
	return r
}

// mask gathers one bit for each byte of a block.
func mask(halves [2]reg.VecVirtual) reg.GPVirtual {
	low, high := asm.GP64(), asm.GP64()
	asm.VPMOVMSKB(halves[0], low.As32())
	asm.VPMOVMSKB(halves[1], high.As32())
	asm.SHLQ(op.Imm(32), high)
	asm.ORQ(high, low)
	return low
}
