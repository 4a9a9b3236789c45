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

// window is the number of bytes of each word that a filter looks at.
const window = 4

// prefetchDistance is how far ahead a long pass asks for memory. The processor's own guesses stop at each 4 KB.
const prefetchDistance = 8 << 10

func main() {
	asm.ConstraintExpr("!purego")
	tagEnd()
	edges()
	starts()
	nextCloser()
	lastCandidates("lastByLowHalves", false)
	lastCandidates("lastByAllHalves", true)
	advance()
	census()
	asm.Generate()
}

// A tagPass is what the routines that read one regular tag share.
type tagPass struct {
	base, at, last, carry reg.Register
	equals                op.Mem
	quote, low            reg.VecVirtual
	ones                  reg.VecVirtual

	quotes, closers, oddities [2]reg.VecVirtual // of the block
}

func newTagPass() *tagPass {
	t := new(tagPass)
	t.base, t.last = loadSlice("src")
	t.at = asm.Load(asm.Param("from"), asm.GP64())
	asm.SUBQ(op.Imm(block+3), t.last)
	t.quote, t.equals, t.low = asm.YMM(), constant('='), splat('0')
	asm.VMOVD(asm.Load(asm.Param("quote"), asm.GP32()), t.quote.AsX())
	asm.VPBROADCASTB(t.quote.AsX(), t.quote)
	t.carry = zero()
	t.ones = asm.XMM()
	asm.VPCMPEQB(t.ones, t.ones, t.ones)
	return t
}

// startBlock is the head of the loop.
func (t *tagPass) startBlock() {
	asm.Label("loop")
	asm.CMPQ(t.at, t.last)
	asm.JG(op.LabelRef("irregular"))
}

// read compares half of the block. It returns where that is, its bytes, and which of them are "=".
func (t *tagPass) read(half int) (here op.Mem, current, equals reg.VecVirtual) {
	here = op.Mem{Base: t.base, Index: t.at, Scale: 1, Disp: 32 * half}
	current, previous := load(here), load(here.Offset(-1))
	t.quotes[half] = apply(asm.VPCMPEQB, t.quote, current)
	t.closers[half] = apply(asm.VPCMPEQB, constant('>'), current)
	unpaired := apply(asm.VPXOR, apply(asm.VPCMPEQB, t.equals, previous), t.quotes[half])
	equals = apply(asm.VPCMPEQB, t.equals, current)
	nameless := apply(asm.VPAND, equals, apply(asm.VPCMPGTB, previous, t.low))
	t.oddities[half] = apply(asm.VPOR, unpaired, nameless)
	return here, current, equals
}

// tagMasks are those of one block.
type tagMasks struct {
	inside  reg.GPVirtual // from each opening quote up to its partner
	quoted  reg.GPVirtual // from after each opening quote, up to and with its partner
	ends    reg.GPVirtual // each ">" outside a value
	inTag   reg.GPVirtual // up to and with the first of those
	outside reg.GPVirtual // in the tag, and not quoted
}

// masks goes to "irregular" if the block shows that the tag is.
func (t *tagPass) masks() tagMasks {
	asm.Comment("A carry-less product with all ones sets the bits from each opening quote up to its partner.")
	m := tagMasks{quoted: mask(t.quotes), inside: asm.GP64(), inTag: asm.GP64(), outside: asm.GP64()}
	product := asm.XMM()
	asm.VMOVQ(m.quoted, product)
	asm.VPCLMULQDQ(op.Imm(0), t.ones, product, product)
	asm.VMOVQ(product, m.inside)
	asm.XORQ(t.carry, m.inside)
	m.ends = mask(t.closers)
	asm.ANDNQ(m.ends, m.inside, m.ends)
	asm.BLSMSKQ(m.ends, m.inTag)
	asm.XORQ(m.inside, m.quoted)
	asm.ANDNQ(m.inTag, m.quoted, m.outside)
	asm.TESTQ(mask(t.oddities), m.outside)
	asm.JNE(op.LabelRef("irregular"))
	return m
}

// endBlock goes to "found" if the tag ends in the block, and otherwise on to the next.
func (t *tagPass) endBlock(m tagMasks) {
	asm.TESTQ(m.ends, m.ends)
	asm.JNE(op.LabelRef("found"))
	asm.SARQ(op.Imm(63), m.inside)
	asm.MOVQ(m.inside, t.carry)
	asm.ADDQ(op.Imm(block), t.at)
	asm.JMP(op.LabelRef("loop"))
}

// tagEnd writes the pass of scan.TagEnd.
func tagEnd() {
	asm.TEXT("tagEndVector", asm.NOSPLIT,
		"func(src []byte, from int, prefix *[3][32]byte, quote byte) (end int, marked bool)")
	asm.Pragma("noescape")
	t := newTagPass()
	prefix := op.Mem{Base: asm.Load(asm.Param("prefix"), asm.GP64())}
	fold := splat(0x20)
	marks := zero()

	t.startBlock()
	var names [2]reg.VecVirtual
	for half := range 2 {
		here, current, _ := t.read(half)
		letter := func(i int, bytes op.Op) reg.VecVirtual {
			return apply(asm.VPCMPEQB, prefix.Offset(32*i), apply(asm.VPOR, bytes, fold))
		}
		two := apply(asm.VPAND, letter(0, current), letter(1, here.Offset(1)))
		names[half] = apply(asm.VPAND, two, letter(2, here.Offset(3)))
	}
	m := t.masks()
	asm.ANDQ(mask(names), m.outside)
	asm.ORQ(m.outside, marks)
	t.endBlock(m)

	asm.Label("irregular")
	asm.XORQ(t.at, t.at)
	asm.XORQ(marks, marks)
	asm.JMP(op.LabelRef("done"))

	asm.Label("found")
	asm.TZCNTQ(m.ends, m.ends)
	asm.LEAQ(op.Mem{Base: t.at, Index: m.ends, Scale: 1, Disp: 1}, t.at)

	asm.Label("done")
	marked := asm.GP8()
	asm.TESTQ(marks, marks)
	asm.SETNE(marked)
	asm.Store(marked, asm.Return("marked"))
	finish(t.at, "end")
}

// edges writes the pass of scan.Edges.List. It gives up once it has more than the most.
func edges() {
	asm.TEXT("edgesVector", asm.NOSPLIT,
		"func(src []byte, from int, list *int32, most int, quote byte) (count int, plain bool)")
	asm.Pragma("noescape")
	t := newTagPass()
	count, inName, escapes := zero(), zero(), zero()

	t.startBlock()
	var separators, escaping [2]reg.VecVirtual
	for half := range 2 {
		_, current, equals := t.read(half)
		separators[half] = apply(asm.VPOR, apply(asm.VPOR, equals, t.quotes[half]), anyOf(" \t\n\f\r/>", current))
		escaping[half] = anyOf("&\r\x00", current)
	}
	m := t.masks()
	escaped := mask(escaping)
	asm.ANDQ(m.inTag, escaped)
	asm.ORQ(escaped, escapes)

	asm.Comment("An edge is a closing quote, or where the bits of the names change.")
	asm.ANDNQ(m.quoted, m.inside, m.quoted)
	asm.ANDQ(m.inTag, m.quoted)
	names := mask(separators)
	asm.ANDNQ(m.outside, names, names)
	asm.LEAQ(op.Mem{Base: inName, Index: names, Scale: 2}, inName)
	asm.XORQ(names, inName)
	asm.ORQ(inName, m.quoted)
	asm.SHRQ(op.Imm(63), names)
	asm.MOVQ(names, inName)
	writeOffsets(m.quoted, t.at, count, 8)
	asm.CMPQ(count, asm.Load(asm.Param("most"), asm.GP64()))
	asm.JG(op.LabelRef("irregular"))
	t.endBlock(m)

	asm.Label("irregular")
	asm.XORQ(count, count)

	asm.Label("found")
	plain := asm.GP8()
	asm.TESTQ(escapes, escapes)
	asm.SETEQ(plain)
	asm.Store(plain, asm.Return("plain"))
	finish(count, "count")
}

// writeOffsets appends the offset of each bit of a block to the parameter "list", and counts them.
func writeOffsets(bits, at, count reg.Register, atOnce int) {
	asm.Comment("Writing several offsets, whether or not there are so many, spares a branch that is hard to predict.")
	next, offset := asm.Load(asm.Param("list"), asm.GP64()), asm.GP64()
	asm.LEAQ(op.Mem{Base: next, Index: count, Scale: 4}, next)
	asm.POPCNTQ(bits, offset)
	asm.ADDQ(offset, count)
	asm.Label("write")
	for i := range atOnce {
		asm.TZCNTQ(bits, offset)
		asm.ADDQ(at, offset)
		asm.MOVL(offset.As32(), op.Mem{Base: next, Disp: 4 * i})
		asm.BLSRQ(bits, bits)
	}
	asm.LEAQ(op.Mem{Base: next, Disp: 4 * atOnce}, next)
	asm.JNE(op.LabelRef("write"))
}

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

var tables = map[string]op.Mem{}

// anyOf marks the bytes that are among some ASCII characters with different low halves.
// Each of those, and no other, finds itself by its low half in a table.
func anyOf(members string, text reg.VecVirtual) reg.VecVirtual {
	if _, ok := tables[members]; !ok {
		table := bytes.Repeat([]byte{0x80}, 32) // VPSHUFB gives 0 for a byte like that, so it never finds itself
		for _, c := range []byte(members) {
			table[c%16], table[16+c%16] = c, c
		}
		tables[members] = asm.ConstData(fmt.Sprintf("anyOf%X", members), op.String(table))
	}
	return apply(asm.VPCMPEQB, text, apply(asm.VPSHUFB, text, load(tables[members])))
}

// lastCandidates writes a filter of scan.Words. It returns the last block before end that has
// candidates, with a bit for each, or else the offset at which less than a block is left.
func lastCandidates(name string, highHalves bool) {
	asm.TEXT(name, asm.NOSPLIT, "func(src []byte, end int, halves *[2][4][16]byte) (at int, candidates uint64)")
	asm.Pragma("noescape")
	base := asm.Load(asm.Param("src").Base(), asm.GP64())
	at := asm.Load(asm.Param("end"), asm.GP64())
	low := loadTables(0)
	var high [window]reg.VecVirtual
	var halfMask reg.VecVirtual
	if highHalves {
		high = loadTables(1)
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

// loadTables loads those of the parameter "halves" for the low halves of a window, or with 1 for the high halves.
func loadTables(half int) (tables [window]reg.VecVirtual) {
	halves := asm.Load(asm.Param("halves"), asm.GP64())
	for i := range tables {
		tables[i] = asm.YMM()
		asm.VBROADCASTI128(op.Mem{Base: halves, Disp: 16 * (half*window + i)}, tables[i])
	}
	return tables
}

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
	lf, cr, zeros := splat('\n'), splat('\r'), splat(0)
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
			allowed = apply(asm.VPAND, allowed, apply(asm.VPSHUFB, here.Offset(i), low[i]))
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
