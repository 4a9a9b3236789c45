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

// prefetchDistance is how far ahead a long pass asks for memory. The processor's own guesses stop at each 4 KB.
const prefetchDistance = 8 << 10

func main() {
	asm.ConstraintExpr("!purego")
	tagEnd()
	starts()
	lastCandidates("lastByLowHalves", false)
	lastCandidates("lastByAllHalves", true)
	advance()
	census()
	asm.Generate()
}

func tagEnd() {
	asm.TEXT("tagEndVector", asm.NOSPLIT, "func(src []byte, from int, prefix *[3][32]byte) (end int, marked bool)")
	asm.Pragma("noescape")
	base, last := loadSlice("src")
	at := asm.Load(asm.Param("from"), asm.GP64())
	prefix := op.Mem{Base: asm.Load(asm.Param("prefix"), asm.GP64())}
	asm.SUBQ(op.Imm(block+3), last)
	quote := splat('"')
	equals := splat('=')
	fold := splat(0x20)
	low := splat('0')
	carry := zero()
	marks := zero()
	ones := asm.XMM()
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
		letter := func(i int, bytes op.Op) reg.VecVirtual {
			return apply(asm.VPCMPEQB, prefix.Offset(32*i), apply(asm.VPOR, bytes, fold))
		}
		two := apply(asm.VPAND, letter(0, current), letter(1, here.Offset(1)))
		names[half] = apply(asm.VPAND, two, letter(2, here.Offset(3)))
	}

	asm.Comment("A carry-less product with all ones sets the bits from each opening quote up to its partner.")
	quoteBits := mask(quotes)
	inside := asm.GP64()
	product := asm.XMM()
	asm.VMOVQ(quoteBits, product)
	asm.VPCLMULQDQ(op.Imm(0), ones, product, product)
	asm.VMOVQ(product, inside)
	asm.XORQ(carry, inside)
	ends := mask(closers)
	inTag := asm.GP64()
	asm.ANDNQ(ends, inside, ends)
	asm.BLSMSKQ(ends, inTag)
	asm.XORQ(inside, quoteBits)
	asm.ANDNQ(inTag, quoteBits, inTag)
	asm.TESTQ(mask(oddities), inTag)
	asm.JNE(op.LabelRef("irregular"))
	asm.ANDQ(mask(names), inTag)
	asm.ORQ(inTag, marks)
	asm.TESTQ(ends, ends)
	asm.JNE(op.LabelRef("found"))
	asm.SARQ(op.Imm(63), inside)
	asm.MOVQ(inside, carry)
	asm.ADDQ(op.Imm(block), at)
	asm.JMP(op.LabelRef("loop"))

	asm.Label("irregular")
	asm.XORQ(at, at)
	asm.XORQ(marks, marks)
	asm.JMP(op.LabelRef("done"))

	asm.Label("found")
	asm.TZCNTQ(ends, ends)
	asm.LEAQ(op.Mem{Base: at, Index: ends, Scale: 1, Disp: 1}, at)

	asm.Label("done")
	marked := asm.GP8()
	asm.TESTQ(marks, marks)
	asm.SETNE(marked)
	asm.Store(marked, asm.Return("marked"))
	finish(at, "end")
}

// starts writes the pass of scan.Starts.List, over the blocks that begin before an offset.
func starts() {
	asm.TEXT("startsVector", asm.NOSPLIT, "func(src []byte, from, to int, list *int32) (count int)")
	asm.Pragma("noescape")
	base := asm.Load(asm.Param("src").Base(), asm.GP64())
	at := asm.Load(asm.Param("from"), asm.GP64())
	to := asm.Load(asm.Param("to"), asm.GP64())
	list := asm.Load(asm.Param("list"), asm.GP64())
	less, greater := constant('<'), constant('>')
	quote, equals := splat('"'), splat('=')
	oddTable := byLowHalf(" \t\n\f\r'")
	inTag, inValue := zero(), zero()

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
		odd[half] = apply(asm.VPAND, assigned, apply(asm.VPCMPEQB, current, apply(asm.VPSHUFB, current, oddTable)))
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

	asm.Comment("Writing four offsets, whether or not there are so many, spares a branch that is hard to predict.")
	const unrolled = 4
	next, offset := asm.GP64(), asm.GP64()
	asm.MOVQ(list, next)
	asm.POPCNTQ(openBits, offset)
	asm.LEAQ(op.Mem{Base: list, Index: offset, Scale: 4}, list)
	asm.Label("write")
	for i := range unrolled {
		asm.TZCNTQ(openBits, offset)
		asm.ADDQ(at, offset)
		asm.MOVL(offset.As32(), op.Mem{Base: next, Disp: 4 * i})
		asm.BLSRQ(openBits, openBits)
	}
	asm.LEAQ(op.Mem{Base: next, Disp: 4 * unrolled}, next)
	asm.JNE(op.LabelRef("write"))

	asm.TESTQ(doubts, doubts)
	asm.JNE(op.LabelRef("done"))
	asm.ADDQ(op.Imm(block), at)
	asm.CMPQ(at, to)
	asm.JL(op.LabelRef("loop"))

	asm.Label("done")
	asm.SUBQ(asm.Load(asm.Param("list"), asm.GP64()), list)
	asm.SHRQ(op.Imm(2), list)
	finish(list, "count")
}

// borrow takes the starts from the ends, which borrows from each up to the next end, perhaps in a later block.
func borrow(starts, ends, carried reg.Register) {
	asm.NEGQ(carried)
	asm.SBBQ(starts, ends)
	asm.SBBQ(carried, carried)
}

// byLowHalf returns a table in which each of these bytes, and no other, finds itself by its low half.
func byLowHalf(members string) reg.VecVirtual {
	table := bytes.Repeat([]byte{0x80}, 32) // VPSHUFB gives 0 for a byte like that, so it never finds itself
	for _, c := range []byte(members) {
		table[c%16], table[16+c%16] = c, c
	}
	return load(asm.ConstData(fmt.Sprintf("anyOf%X", members), op.String(table)))
}

// lastCandidates writes a filter of scan.Words. It returns the last block before end that has
// candidates, with a bit for each, or else the offset at which less than a block is left.
func lastCandidates(name string, highHalves bool) {
	const window = 4
	asm.TEXT(name, asm.NOSPLIT, "func(src []byte, end int, halves *[2][4][16]byte) (at int, candidates uint64)")
	asm.Pragma("noescape")
	base := asm.Load(asm.Param("src").Base(), asm.GP64())
	at := asm.Load(asm.Param("end"), asm.GP64())
	halves := asm.Load(asm.Param("halves"), asm.GP64())
	table := func(i int) reg.VecVirtual {
		r := asm.YMM()
		asm.VBROADCASTI128(op.Mem{Base: halves, Disp: 16 * i}, r)
		return r
	}
	var low, high [window]reg.VecVirtual
	for i := range window {
		low[i] = table(i)
		if highHalves {
			high[i] = table(window + i)
		}
	}
	var halfMask reg.VecVirtual
	if highHalves {
		halfMask = splat(0x0F)
	}
	candidates := zero()

	// VPSHUFB takes an index's low half, but gives 0 for a byte that is not ASCII. That
	// is right for all but the last byte of the window, which a short word leaves open.
	// A search with such a word always looks at the high halves.
	allowed := func(i int, from op.Mem) reg.VecVirtual {
		if !highHalves {
			return apply(asm.VPSHUFB, from, low[i])
		}
		text := load(from)
		highHalf := apply(asm.VPAND, halfMask, apply(asm.VPSRLW, op.Imm(4), text))
		if i == window-1 {
			text = apply(asm.VPAND, halfMask, text)
		}
		return apply(asm.VPAND, apply(asm.VPSHUFB, text, low[i]), apply(asm.VPSHUFB, highHalf, high[i]))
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
	const partSize, notASCII = 8 * block, 1 << 15
	asm.TEXT("censusVector", asm.NOSPLIT, "func(src []byte, tallies *uint16, parts int)")
	asm.Pragma("noescape")
	at := asm.Load(asm.Param("src").Base(), asm.GP64())
	tallies := asm.Load(asm.Param("tallies"), asm.GP64())
	parts := asm.Load(asm.Param("parts"), asm.GP64())
	lf, cr, zeros := splat('\n'), splat('\r'), splat(0)

	asm.Label("loop")
	counts, bits := apply(asm.VPOR, zeros, zeros), apply(asm.VPOR, zeros, zeros)
	for offset := 0; offset < partSize; offset += 32 {
		here := op.Mem{Base: at, Disp: offset}
		if offset%block == 0 {
			asm.PREFETCHT0(here.Offset(prefetchDistance))
		}
		current := load(here)
		asm.VPSUBB(lineBreaks(here, current, lf, cr), counts, counts)
		asm.VPOR(current, bits, bits)
	}
	sums := apply(asm.VPSADBW, zeros, counts)
	sum, other := asm.XMM(), asm.XMM()
	asm.VEXTRACTI128(op.Imm(1), sums, sum)
	asm.VPADDQ(sums.AsX(), sum, sum)
	asm.VPUNPCKHQDQ(sum, sum, other)
	asm.VPADDQ(other, sum, sum)
	tally, flag := asm.GP32(), asm.GP32()
	asm.VMOVD(sum, tally)
	asm.VPMOVMSKB(bits, flag)
	asm.NEGL(flag)
	asm.SBBL(flag, flag)
	asm.ANDL(op.U32(notASCII), flag)
	asm.ORL(flag, tally)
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
