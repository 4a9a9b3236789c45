package main

import (
	"bytes"
	"fmt"

	asm "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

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
