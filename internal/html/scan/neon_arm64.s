//go:build !purego

#include "textflag.h"

// The NEON versions of this package's primitives. They work as the AVX2 ones in tools/genscan do, on whole
// 64-byte blocks. Their Go callers see to it that those lie within the page.
//
// NEON has no instruction that gathers a bit from each byte. So a block is loaded with VLD4, which deals
// its bytes in turn to four registers, and shifts then merge the registers' top bits in the bytes' order.
// A second load, three bytes on, gives the bytes that follow each.

// GATHER leaves the top bits of a, b, c and d in the top half of each byte of d. It overwrites b.
#define GATHER(a, b, c, d) \
	VSRI $1, a.B16, b.B16; \
	VSRI $1, c.B16, d.B16; \
	VSRI $2, b.B16, d.B16

// MASKS turns two results of GATHER into masks with a bit for each byte of the block. It overwrites V30 and V31.
#define MASKS(a, b, maskA, maskB) \
	VUZP1 b.B16, a.B16, V30.B16; \
	VUZP2 b.B16, a.B16, V31.B16; \
	VSRI  $4, V30.B16, V31.B16; \
	VMOV  V31.D[0], maskA; \
	VMOV  V31.D[1], maskB

// EQUAL compares the block in V0 to V3 with a register, and gathers the result in d.
#define EQUAL(with, a, b, c, d) \
	VCMEQ with.B16, V0.B16, a.B16; \
	VCMEQ with.B16, V1.B16, b.B16; \
	VCMEQ with.B16, V2.B16, c.B16; \
	VCMEQ with.B16, V3.B16, d.B16; \
	GATHER(a, b, c, d)

// COUNT replaces a mask with the number of its bits. It overwrites V31.
#define COUNT(bits) \
	FMOVD   bits, F31; \
	VCNT    V31.B8, V31.B8; \
	VUADDLV V31.B8, V31; \
	FMOVD   F31, bits

// LOW sets the top bit of each byte of out whose byte of text is below "0" (in V19) or is not ASCII.
#define LOW(text, out) \
	VSUB V19.B16, text.B16, out.B16; \
	VORR text.B16, out.B16, out.B16

// DIFFERS sets each byte of out where the texts are not the prefix's letters (in V21 to V23) in any case.
#define DIFFERS(first, second, fourth, out) \
	VEOR   V21.B16, first.B16, out.B16; \
	VEOR   V22.B16, second.B16, V30.B16; \
	VEOR   V23.B16, fourth.B16, V31.B16; \
	VORR   V30.B16, out.B16, out.B16; \
	VORR   V31.B16, out.B16, out.B16; \
	VCMTST V20.B16, out.B16, out.B16

// AMONG sets each byte of out whose byte of text finds itself, by its low half, in a table. V15 holds the mask.
#define AMONG(table, text, out) \
	VAND  V15.B16, text.B16, out.B16; \
	VTBL  out.B16, [table.B16], out.B16; \
	VCMEQ text.B16, out.B16, out.B16

// ANY_OF looks up the block in V0 to V3 in a table, and gathers the result in d.
#define ANY_OF(table, a, b, c, d) \
	AMONG(table, V0, a); \
	AMONG(table, V1, b); \
	AMONG(table, V2, c); \
	AMONG(table, V3, d); \
	GATHER(a, b, c, d)

// The routines that read one regular tag share these registers and the next three macros.
#define base        R0
#define last        R1
#define at          R2
#define letter      R3
#define marks       R4
#define carry       R5
#define priorEquals R6
#define priorLows   R7
#define quotes      R8
#define equals      R9
#define ends        R10
#define lows        R11
#define others      R12
#define inside      R13
#define inTag       R14
#define oddities    R15

// START_TAG takes the text in base and last, an offset in at, and the quote in quotes.
// Only the top bit of the prior masks counts.
#define START_TAG \
	ADD   base, at; \
	ADD   base, last; \
	SUB   $67, last; \
	VDUP  quotes, V16.B16; \
	VMOVI $0x3D, V17.B16; \
	VMOVI $0x3E, V18.B16; \
	VMOVI $0x30, V19.B16; \
	MOVD  ZR, marks; \
	MOVD  ZR, carry; \
	MOVD  ZR, priorEquals; \
	MOVB  -1(at), priorLows; \
	CMP   $0x3D, priorLows; \
	BEQ   irregular; \
	SUB   $0x30, priorLows

// READ_TAG loads a block. The running parity of its quotes sets inside from each opening one up to its partner,
// and quotes then has the same bits, a byte later. InTag has those up to the first ">" outside a value.
// Any of them that is not quoted may be an oddity, which makes the tag irregular: a quote or "=" that lacks
// the other, or an "=" that may start a name.
#define READ_TAG \
	CMP  last, at; \
	BGT  irregular; \
	VLD4 (at), [V0.B16, V1.B16, V2.B16, V3.B16]; \
	EQUAL(V16, V8, V9, V10, V11); \
	EQUAL(V17, V8, V9, V10, V12); \
	MASKS(V11, V12, quotes, equals); \
	EQUAL(V18, V8, V9, V10, V11); \
	LOW(V0, V8); \
	LOW(V1, V9); \
	LOW(V2, V10); \
	LOW(V3, V12); \
	GATHER(V8, V9, V10, V12); \
	MASKS(V11, V12, ends, lows); \
	EXTR $63, priorEquals, equals, oddities; \
	EOR  quotes, oddities; \
	EXTR $63, priorLows, lows, priorLows; \
	AND  equals, priorLows; \
	ORR  priorLows, oddities; \
	EOR  quotes<<1, quotes, inside; \
	EOR  inside<<2, inside; \
	EOR  inside<<4, inside; \
	EOR  inside<<8, inside; \
	EOR  inside<<16, inside; \
	EOR  inside<<32, inside; \
	EOR  carry, inside; \
	BIC  inside, ends; \
	SUB  $1, ends, inTag; \
	EOR  ends, inTag; \
	EOR  inside, quotes; \
	BIC  quotes, oddities; \
	TST  oddities, inTag; \
	BNE  irregular

// NEXT_OF_TAG goes to found if the tag ends in the block, and otherwise on to the next.
#define NEXT_OF_TAG \
	CBNZ ends, found; \
	ASR  $63, inside, carry; \
	MOVD equals, priorEquals; \
	MOVD lows, priorLows; \
	ADD  $64, at; \
	B    loop

// func tagEndVector(src []byte, from int, prefix *[3][32]byte, quote byte) (end int, marked bool)
TEXT ·tagEndVector(SB), NOSPLIT, $0-57
	MOVD  src_base+0(FP), base
	MOVD  src_len+8(FP), last
	MOVD  from+24(FP), at
	MOVD  prefix+32(FP), letter
	MOVBU quote+40(FP), quotes
	VMOVI $0xDF, V20.B16 // all but the case bit
	FMOVQ (letter), F21
	FMOVQ 32(letter), F22
	FMOVQ 64(letter), F23
	START_TAG

loop:
	READ_TAG
	ADD  $3, at, others
	VLD4 (others), [V4.B16, V5.B16, V6.B16, V7.B16]
	DIFFERS(V0, V1, V3, V8)
	DIFFERS(V1, V2, V5, V9)
	DIFFERS(V2, V3, V6, V10)
	DIFFERS(V3, V5, V7, V11)
	GATHER(V8, V9, V10, V11)
	MASKS(V11, V11, others, others)
	BIC  quotes, inTag
	BIC  others, inTag
	ORR  inTag, marks
	NEXT_OF_TAG

found:
	RBIT ends, ends
	CLZ  ends, ends
	SUB  base, at
	ADD  ends, at
	ADD  $1, at
	MOVD at, end+48(FP)

	// Without its case bit a space is 0, so the zero prefix needs a test of its own.
	MOVBU (letter), letter
	CMP   $0, letter
	CCMP  NE, marks, $0, $4
	CSET  NE, marks
	MOVB  marks, marked+56(FP)
	RET

irregular:
	MOVD ZR, end+48(FP)
	MOVB ZR, marked+56(FP)
	RET

// WRITE_OFFSETS appends the offset of each bit of a mask, which it clears, and then goes to next.
#define WRITE_OFFSETS(bits, start, spare) \
write: \
	CBZ    bits, next; \
	RBIT   bits, spare; \
	CLZ    spare, spare; \
	ADD    start, spare; \
	MOVW.P spare, 4(cursor); \
	SUB    $1, bits, spare; \
	AND    spare, bits; \
	B      write

// func edgesVector(src []byte, from int, list *int32, most int, quote byte) (count int, plain bool)
TEXT ·edgesVector(SB), NOSPLIT, $0-65
#define cursor     R3
#define escaped    R19
#define priorNames R20
#define first      R21
#define limit      R22
	MOVD  src_base+0(FP), base
	MOVD  src_len+8(FP), last
	MOVD  from+24(FP), at
	MOVD  list+32(FP), first
	MOVD  most+40(FP), limit
	MOVBU quote+48(FP), quotes
	MOVD  first, cursor
	ADD   limit<<2, first, limit
	MOVD  ZR, priorNames
	VMOVI $0x0F, V15.B16
	VMOVQ $0x0000000000000020, $0x2F3E0D0C000A0900, V20 // white space, / and >
	VMOVQ $0x0026000000000000, $0x00000D0000000000, V21 // &, CR and NUL
	START_TAG

loop:
	READ_TAG
	ANY_OF(V20, V8, V9, V10, V11)
	ANY_OF(V21, V8, V9, V10, V12)
	MASKS(V11, V12, others, escaped)
	AND inTag, escaped
	ORR escaped, marks

	// An edge is a closing quote, or where the bits of the names change.
	ORR  equals, others
	ORR  quotes, others
	ORR  inside, others
	BIC  others, inTag, others
	EXTR $63, priorNames, others, priorNames
	EOR  others, priorNames
	BIC  inside, quotes
	AND  inTag, quotes
	ORR  priorNames, quotes
	MOVD others, priorNames
	SUB  base, at, others
	WRITE_OFFSETS(quotes, others, escaped)

next:
	CMP limit, cursor
	BHI irregular
	NEXT_OF_TAG

irregular:
	MOVD first, cursor

found:
	SUB  first, cursor
	LSR  $2, cursor
	MOVD cursor, count+56(FP)
	CMP  $0, marks
	CSET EQ, marks
	MOVB marks, plain+64(FP)
	RET

#undef first

// func nextCloserVector(src []byte, from int) (found int)
TEXT ·nextCloserVector(SB), NOSPLIT, $0-40
	MOVD  src_base+0(FP), base
	MOVD  src_len+8(FP), last
	MOVD  from+24(FP), at
	SUB   $65, last
	SUB   $64, at
	VMOVI $0x3C, V16.B16 // <
	VMOVI $0x2F, V17.B16 // /
	VMOVI $0x21, V18.B16 // !

loop:
	ADD  $64, at
	CMP  last, at
	BGT  done
	ADD  base, at, others
	VLD4 (others), [V0.B16, V1.B16, V2.B16, V3.B16]
	EQUAL(V16, V8, V9, V10, V11)
	MASKS(V11, V11, marks, marks)
	CBZ  marks, loop
	ADD  $1, others
	VLD4 (others), [V0.B16, V1.B16, V2.B16, V3.B16]
	EQUAL(V17, V8, V9, V10, V11)
	EQUAL(V18, V8, V9, V10, V12)
	MASKS(V11, V12, ends, others)
	ORR  others, ends
	AND  ends, marks
	CBZ  marks, loop
	RBIT marks, marks
	CLZ  marks, marks
	ADD  marks, at

done:
	MOVD at, found+32(FP)
	RET

// BORROW takes the starts from the ends, which borrows from each up to the next end, perhaps in a later block.
#define BORROW(starts, ends, borrow) \
	NEGS borrow, borrow; \
	SBCS starts, ends, ends; \
	CSET LO, borrow

// func startsVector(src []byte, from, to int, list *int32) (count int)
TEXT ·startsVector(SB), NOSPLIT, $0-56
#define tagBorrow   R4
#define valueBorrow R5
#define assigned    R7
#define opens       R11
#define doubts      R12
#define reached     R13
#define offset      R14
	MOVD  src_base+0(FP), base
	MOVD  from+24(FP), at
	MOVD  to+32(FP), last
	MOVD  list+40(FP), cursor
	VMOVI $0x0F, V15.B16
	VMOVI $0x22, V16.B16 // "
	VMOVI $0x3D, V17.B16 // =
	VMOVI $0x3E, V18.B16 // >
	VMOVI $0x3C, V19.B16 // <
	VMOVQ $0x2700000000000020, $0x00000D0C000A0900, V20 // white space and '
	MOVD  ZR, tagBorrow
	MOVD  ZR, valueBorrow
	MOVD  ZR, priorEquals

loop:
	ADD  base, at, offset
	VLD4 (offset), [V0.B16, V1.B16, V2.B16, V3.B16]
	EQUAL(V16, V8, V9, V10, V11)
	EQUAL(V17, V8, V9, V10, V12)
	MASKS(V11, V12, quotes, equals)
	EQUAL(V18, V8, V9, V10, V11)
	EQUAL(V19, V8, V9, V10, V12)
	MASKS(V11, V12, ends, opens)
	ANY_OF(V20, V8, V9, V10, V11)
	MASKS(V11, V11, doubts, doubts)
	EXTR $63, priorEquals, equals, assigned
	MOVD equals, priorEquals
	AND  assigned, doubts

	// A doubt is an end that a value's borrow reaches.
	BIC assigned, quotes, reached
	ORR ends, reached
	AND assigned, quotes
	BORROW(quotes, reached, valueBorrow)
	BIC reached, ends, reached
	ORR reached, doubts

	// Another is a start that an earlier one's borrow reaches.
	BORROW(opens, ends, tagBorrow)
	BIC ends, opens, reached
	ORR reached, doubts

	SUB $1, doubts, reached
	BIC doubts, reached
	AND reached, opens
	WRITE_OFFSETS(opens, at, offset)

next:
	CBNZ doubts, done
	ADD  $64, at
	CMP  last, at
	BLT  loop

done:
	MOVD list+40(FP), offset
	SUB  offset, cursor
	LSR  $2, cursor
	MOVD cursor, count+48(FP)
	RET

#undef base
#undef at
#undef offset

// CONTINUES sets each byte of out whose byte of text continues a character. V18 holds 0xC0, and V19 0x80.
#define CONTINUES(text, out) \
	VAND  V18.B16, text.B16, out.B16; \
	VCMEQ V19.B16, out.B16, out.B16

// func advanceVector(src []byte, column int) (lines, newColumn int)
TEXT ·advanceVector(SB), NOSPLIT, $0-48
#define at       R0
#define left     R1
#define place    R2
#define total    R3
#define breaks   R4
#define returns  R5
#define starts   R6
#define rare     R7
#define scratch  R8
#define allOnes  R9
	MOVD  src_base+0(FP), at
	MOVD  src_len+8(FP), left
	MOVD  column+24(FP), place
	MOVD  ZR, total
	MOVD  $-1, allOnes
	VMOVI $0x0A, V16.B16 // LF
	VMOVI $0x0D, V17.B16 // CR
	VMOVI $0xC0, V18.B16
	VMOVI $0x80, V19.B16

loop:
	VLD4.P 64(at), [V0.B16, V1.B16, V2.B16, V3.B16]
	EQUAL(V16, V8, V9, V10, V11)

	// Most blocks have no CR and only ASCII.
	VCMEQ V17.B16, V0.B16, V4.B16
	VCMEQ V17.B16, V1.B16, V5.B16
	VCMEQ V17.B16, V2.B16, V6.B16
	VCMEQ V17.B16, V3.B16, V7.B16
	VORR  V0.B16, V1.B16, V12.B16
	VORR  V2.B16, V3.B16, V13.B16
	VORR  V4.B16, V5.B16, V14.B16
	VORR  V6.B16, V7.B16, V15.B16
	VORR  V12.B16, V13.B16, V12.B16
	VORR  V14.B16, V15.B16, V14.B16
	VORR  V12.B16, V14.B16, V12.B16
	VAND  V19.B16, V12.B16, V12.B16
	MASKS(V11, V12, breaks, rare)
	SUBS  $64, left
	BLE   exact
	CBNZ  rare, exact
	ADD   $64, place
	CBZ   breaks, loop
	CLZ   breaks, place
	ADD   $1, place
	COUNT(breaks)
	ADD   breaks, total
	B     loop

exact:
	GATHER(V4, V5, V6, V7)
	CONTINUES(V0, V8)
	CONTINUES(V1, V9)
	CONTINUES(V2, V10)
	CONTINUES(V3, V11)
	GATHER(V8, V9, V10, V11)
	MASKS(V7, V11, returns, starts)
	MVN starts, starts

	// A CR is a break unless LF follows it, perhaps in the next block.
	MOVBU (at), scratch
	CMP   $0x0A, scratch
	CSET  EQ, scratch
	EXTR  $1, breaks, scratch, scratch
	BIC   scratch, returns
	ORR   returns, breaks

	// The last block may run past the end, by as much as left is below zero.
	NEGS left, scratch
	CSEL LT, ZR, scratch, scratch
	LSR  scratch, allOnes, scratch
	AND  scratch, breaks
	AND  scratch, starts

	// The column counts the characters after the last break, and starts again if there is one.
	CBZ  breaks, count
	CLZ  breaks, scratch
	LSR  scratch, allOnes, scratch
	BIC  scratch, starts
	MOVD $1, place
	COUNT(breaks)
	ADD  breaks, total

count:
	COUNT(starts)
	ADD starts, place
	CMP $0, left
	BGT loop

	MOVD total, lines+32(FP)
	MOVD place, newColumn+40(FP)
	RET

// SPLIT puts the high half of each byte of text in high.
#define SPLIT(text, high) VUSHR $4, text.B16, high.B16

// LOW_HALVES keeps the low half of V0 to V3 and V5 to V7. V15 holds the mask.
#define LOW_HALVES \
	VAND V15.B16, V0.B16, V0.B16; \
	VAND V15.B16, V1.B16, V1.B16; \
	VAND V15.B16, V2.B16, V2.B16; \
	VAND V15.B16, V3.B16, V3.B16; \
	VAND V15.B16, V5.B16, V5.B16; \
	VAND V15.B16, V6.B16, V6.B16; \
	VAND V15.B16, V7.B16, V7.B16

// NARROW keeps in out the buckets that a table allows for these halves.
#define NARROW(table, half, out) \
	VTBL half.B16, [table.B16], V30.B16; \
	VAND V30.B16, out.B16, out.B16

// BY_LOW finds the buckets that allow a window's low halves, whose tables are V16 to V19.
#define BY_LOW(a, b, c, d, out) \
	VTBL a.B16, [V16.B16], out.B16; \
	NARROW(V17, b, out); \
	NARROW(V18, c, out); \
	NARROW(V19, d, out)

// BY_HIGH keeps those that allow its high halves, whose tables are V20 to V23.
#define BY_HIGH(a, b, c, d, out) \
	NARROW(V20, a, out); \
	NARROW(V21, b, out); \
	NARROW(V22, c, out); \
	NARROW(V23, d, out)

#define ALL_BY_LOW \
	BY_LOW(V0, V1, V2, V3, V24); \
	BY_LOW(V1, V2, V3, V5, V25); \
	BY_LOW(V2, V3, V5, V6, V26); \
	BY_LOW(V3, V5, V6, V7, V27)

// TALLY counts the breaks of text in V28, and joins its bits in V29. V24 holds LF, and V25 CR.
#define TALLY(text, next) \
	VCMEQ V24.B16, next.B16, V26.B16; \
	VCMEQ V25.B16, text.B16, V30.B16; \
	VCMEQ V24.B16, text.B16, V31.B16; \
	VAND  V30.B16, V26.B16, V26.B16; \
	VEOR  V26.B16, V30.B16, V30.B16; \
	VORR  V30.B16, V31.B16, V31.B16; \
	VSUB  V31.B16, V28.B16, V28.B16; \
	VORR  text.B16, V29.B16, V29.B16

// func censusByHalves(src []byte, candidates *uint64, tallies *Tally, parts int, halves *[2][4][16]byte, coarse bool)
TEXT ·censusByHalves(SB), NOSPLIT, $0-57
#define nextTally R2
#define nextMask  R5
#define isCoarse  R6
	MOVD   src_base+0(FP), at
	MOVD   candidates+24(FP), nextMask
	MOVD   tallies+32(FP), nextTally
	MOVD   parts+40(FP), left
	MOVD   halves+48(FP), scratch
	MOVBU  coarse+56(FP), isCoarse
	VLD1.P 64(scratch), [V16.B16, V17.B16, V18.B16, V19.B16]
	VLD1   (scratch), [V20.B16, V21.B16, V22.B16, V23.B16]
	VMOVI  $0x0F, V15.B16

part:
	VMOVI $0, V28.B16
	VMOVI $0, V29.B16
	MOVD  $8, total

block:
	// V0 to V3 and V5 to V7 get the seven bytes that the windows of four neighbouring offsets cover.
	ADD    $3, at, scratch
	VLD4   (scratch), [V4.B16, V5.B16, V6.B16, V7.B16]
	VLD4.P 64(at), [V0.B16, V1.B16, V2.B16, V3.B16]
	VMOVI  $0x0A, V24.B16
	VMOVI  $0x0D, V25.B16
	TALLY(V0, V1)
	TALLY(V1, V2)
	TALLY(V2, V3)
	TALLY(V3, V5)
	CBNZ   isCoarse, low
	SPLIT(V0, V8)
	SPLIT(V1, V9)
	SPLIT(V2, V10)
	SPLIT(V3, V11)
	SPLIT(V5, V12)
	SPLIT(V6, V13)
	SPLIT(V7, V14)

low:
	LOW_HALVES
	ALL_BY_LOW
	CBNZ isCoarse, gather
	BY_HIGH(V8, V9, V10, V11, V24)
	BY_HIGH(V9, V10, V11, V12, V25)
	BY_HIGH(V10, V11, V12, V13, V26)
	BY_HIGH(V11, V12, V13, V14, V27)

gather:
	VCMTST V24.B16, V24.B16, V24.B16
	VCMTST V25.B16, V25.B16, V25.B16
	VCMTST V26.B16, V26.B16, V26.B16
	VCMTST V27.B16, V27.B16, V27.B16
	GATHER(V24, V25, V26, V27)
	MASKS(V27, V27, scratch, scratch)
	MOVD.P scratch, 8(nextMask)
	SUB    $1, total
	CBNZ   total, block

	VUADDLV V28.B16, V28
	VMOV    V28.H[0], breaks
	VMOV    V29.D[0], rare
	VMOV    V29.D[1], scratch
	ORR     scratch, rare
	ORR     $0x8000, breaks, scratch
	TST     $0x8080808080808080, rare
	CSEL    NE, scratch, breaks, breaks
	MOVH.P  breaks, 2(nextTally)
	SUB     $1, left
	CBNZ    left, part
	RET
