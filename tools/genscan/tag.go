package main

import (
	asm "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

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
