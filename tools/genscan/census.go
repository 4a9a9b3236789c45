package main

import (
	asm "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A censusPass is what the routines that take a scan.Census share.
type censusPass struct{ at, candidates, tallies, parts, tables reg.Register }

const partBlocks = 8

func newCensusPass(name, tablesType string) *censusPass {
	signature := "func(src []byte, candidates *uint64, tallies *uint16, parts int, tables " + tablesType + ")"
	asm.TEXT(name, asm.NOSPLIT, signature)
	asm.Pragma("noescape")
	parameter := func(name string) reg.Register { return asm.Load(asm.Param(name), asm.GP64()) }
	return &censusPass{
		at:         asm.Load(asm.Param("src").Base(), asm.GP64()),
		candidates: parameter("candidates"),
		tallies:    parameter("tallies"),
		parts:      parameter("parts"),
		tables:     parameter("tables"),
	}
}

// startBlock returns where a block of the part is, and where its candidates go.
func (c *censusPass) startBlock(i int) (here, candidates op.Mem) {
	here = op.Mem{Base: c.at, Disp: i * block}
	asm.PREFETCHT0(here.Offset(prefetchDistance))
	return here, op.Mem{Base: c.candidates, Disp: 8 * i}
}

// endPart stores a tally, given the part's breaks and a mask that is 0 only if it is ASCII. It goes on to the next.
func (c *censusPass) endPart(breaks, topBits reg.GPVirtual) {
	const notASCII = 1 << 15
	flagged := asm.GP64()
	asm.LEAQ(op.Mem{Base: breaks, Disp: notASCII}, flagged)
	asm.TESTQ(topBits, topBits)
	asm.CMOVQNE(flagged, breaks)
	asm.MOVW(breaks.As16(), op.Mem{Base: c.tallies})
	asm.ADDQ(op.Imm(2), c.tallies)
	asm.ADDQ(op.Imm(8*partBlocks), c.candidates)
	asm.ADDQ(op.U32(block*partBlocks), c.at)
	asm.DECQ(c.parts)
	asm.JNE(op.LabelRef("loop"))
	asm.VZEROUPPER()
	asm.RET()
}

// censusByHalves writes the pass in AVX2, which looks up half a byte at a time.
func censusByHalves(name string, highHalves bool) {
	c := newCensusPass(name, "*[2][4][16]byte")
	halfMask := splat(0x0F)
	low := c.loadHalves(0)
	var high [window]reg.VecVirtual
	var lf, cr, toTopBit op.Op = constant('\n'), constant('\r'), constant(0x7F)
	if highHalves {
		high = c.loadHalves(1)
	} else { // there are registers to spare
		lf, cr, toTopBit = splat('\n'), splat('\r'), splat(0x7F)
	}
	// VPSHUFB takes an index's low half, but gives 0 for a byte that is not ASCII.
	// That is right for all but the last of a window, which a short word leaves open.
	allowed := func(i int, text reg.VecVirtual) reg.VecVirtual {
		index := text
		if i == window-1 {
			index = apply(asm.VPAND, text, halfMask)
		}
		buckets := apply(asm.VPSHUFB, index, low[i])
		if !highHalves {
			return buckets
		}
		index = apply(asm.VPAND, halfMask, apply(asm.VPSRLW, op.Imm(4), text))
		return apply(asm.VPAND, buckets, apply(asm.VPSHUFB, index, high[i]))
	}

	asm.Label("loop")
	counts, bits := splat(0), splat(0)
	for i := range partBlocks {
		start, candidates := c.startBlock(i)
		for half := range 2 {
			here := start.Offset(32 * half)
			current, second := load(here), load(here.Offset(1))
			asm.VPSUBB(lineBreaks(current, second, lf, cr), counts, counts)
			asm.VPOR(current, bits, bits)
			buckets := apply(asm.VPAND, allowed(0, current), allowed(1, second))
			for next := 2; next < window; next++ {
				buckets = apply(asm.VPAND, buckets, allowed(next, load(here.Offset(next))))
			}
			found := asm.GP32()
			asm.VPMOVMSKB(apply(asm.VPADDUSB, toTopBit, buckets), found)
			asm.MOVL(found, candidates.Offset(4*half))
		}
	}
	topBits := asm.GP64()
	asm.VPMOVMSKB(bits, topBits.As32())
	c.endPart(sumOfBytes(counts), topBits)
}

// loadHalves loads the tables for the low halves of a window, or with 1 for the high halves.
func (c *censusPass) loadHalves(half int) (tables [window]reg.VecVirtual) {
	for i := range tables {
		tables[i] = asm.YMM()
		asm.VBROADCASTI128(op.Mem{Base: c.tables, Disp: 16 * (half*window + i)}, tables[i])
	}
	return tables
}

func sumOfBytes(bytes reg.VecVirtual) reg.GPVirtual {
	sums := apply(asm.VPSADBW, constant(0), bytes)
	pair, other := asm.XMM(), asm.XMM()
	asm.VEXTRACTI128(op.Imm(1), sums, pair)
	asm.VPADDQ(sums.AsX(), pair, pair)
	asm.VPUNPCKHQDQ(pair, pair, other)
	asm.VPADDQ(other, pair, pair)
	sum := asm.GP64()
	asm.VMOVQ(pair, sum)
	return sum
}

// censusByBytes writes the pass in AVX-512, which looks up seven bits of each byte of a block at once.
func censusByBytes() {
	c := newCensusPass("censusByBytes", "*[4][128]byte")
	wide := func(from op.Mem) reg.VecVirtual {
		r := asm.ZMM()
		asm.VMOVDQU64(from, r)
		return r
	}
	var tables [2 * window]reg.VecVirtual
	for i := range tables {
		tables[i] = wide(op.Mem{Base: c.tables, Disp: block * i})
	}
	lf, cr := asm.ZMM(), asm.ZMM()
	asm.VPBROADCASTB(constant('\n'), lf)
	asm.VPBROADCASTB(constant('\r'), cr)

	asm.Label("loop")
	breaks, bits := zero(), asm.ZMM()
	asm.VPXORQ(bits, bits, bits)
	for i := range partBlocks {
		here, candidates := c.startBlock(i)
		var text [window]reg.VecVirtual
		for next := range text {
			text[next] = wide(here.Offset(next))
		}
		asm.VPORQ(text[0], bits, bits)

		const differs = 4
		feeds, returns, count := asm.K(), asm.K(), asm.GP64()
		asm.VPCMPEQB(lf, text[0], feeds)
		asm.VPCMPEQB(cr, text[0], returns)
		asm.VPCMPB(op.Imm(differs), lf, text[1], returns, returns)
		asm.KORQ(returns, feeds, feeds)
		asm.KMOVQ(feeds, count)
		asm.POPCNTQ(count, count)
		asm.ADDQ(count, breaks)

		const allThree = 0x80
		found := asm.K()
		for next, buckets := range text {
			asm.VPERMI2B(tables[2*next+1], tables[2*next], buckets)
		}
		asm.VPTERNLOGQ(op.Imm(allThree), text[2], text[1], text[0])
		asm.VPTESTMB(text[3], text[0], found)
		asm.KMOVQ(found, candidates)
	}
	tops, topBits := asm.K(), asm.GP64()
	asm.VPMOVB2M(bits, tops)
	asm.KMOVQ(tops, topBits)
	c.endPart(breaks, topBits)
}
