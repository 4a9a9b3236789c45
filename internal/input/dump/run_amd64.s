//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define ODD_BITS $0xAAAAAAAA

// GATHER writes those of a vector's low eight bytes that the low eight bits of DX keep, and moves on in DX.
#define GATHER(vector) \
	MOVBLZX DX, AX;                 \
	VPSHUFB tables_gathers(R11)(AX*8), vector, X4; \
	VMOVQ   X4, (DI);               \
	POPCNTL AX, AX;                 \
	ADDQ    AX, DI;                 \
	SHRL    $8, DX

// func copyVectors(dst, src []byte, t *tables) (read, written int)
//
// SI and DI move along src and dst. DI is never further along than SI, so a store is within dst whenever the
// load is within src. There are two loops. One undoes all the common escapes of a block at once, with no branch
// for each. Around any other escape, and at the closing quote, the second goes from one escape to the next.
TEXT ·copyVectors(SB), NOSPLIT, $0-72
	MOVQ         dst_base+0(FP), DI
	MOVQ         src_base+24(FP), SI
	MOVQ         src_len+32(FP), R8
	CMPQ         R8, $38
	JLT          done
	LEAQ         -38(SI)(R8*1), R8 // the last start that leaves a block and an escape
	LEAQ         ·unescaped(SB), R9
	LEAQ         ·hexValues(SB), R10
	MOVQ         t+48(FP), R11
	MOVL         $0x5C, AX
	VMOVD        AX, X1
	VPBROADCASTB X1, Y1            // backslashes
	MOVL         $0x22, AX
	VMOVD        AX, X2
	VPBROADCASTB X2, Y2            // quotes
	JMP          startSteps

startBlocks:
	VBROADCASTI128 tables_letters(R11), Y8
	VBROADCASTI128 tables_meanings(R11), Y9
	VMOVDQU        tables_byteOfMask(R11), Y10
	VMOVDQU        tables_bitOfByte(R11), Y11
	XORL           R12, R12        // 1 if the last block ended with the backslash of an escape
	JMP            block

plainBlock:
	VMOVDQU Y0, (DI)
	ADDQ    $32, DI

nextBlock:
	ADDQ $32, SI
	CMPQ SI, R8
	JHI  leaveBlocks

block:
	VMOVDQU   (SI), Y0
	VPCMPEQB  Y0, Y1, Y3
	VPCMPEQB  Y0, Y2, Y4
	VPMOVMSKB Y3, BX               // backslashes
	VPMOVMSKB Y4, CX               // quotes
	MOVL      BX, AX
	ORL       CX, AX
	ORL       R12, AX
	JEQ       plainBlock

	// In a run of backslashes every other one starts an escape. Subtracting the run from alternating bits
	// leaves one pattern if it starts at an even place, and the opposite if at an odd one.
	ANDNL BX, R12, AX              // the backslashes that the last block does not escape
	LEAL  (AX)(AX*1), DX
	ORL   ODD_BITS, DX
	SUBL  AX, DX
	XORL  ODD_BITS, DX             // the starts, and the escaped bytes that end a run
	MOVL  BX, R13
	ORL   R12, R13
	XORL  DX, R13                  // the escaped bytes
	ANDL  BX, DX                   // the starts

	VPSHUFB   Y0, Y8, Y3
	VPCMPEQB  Y0, Y3, Y3           // the letters of common escapes
	VPMOVMSKB Y3, AX
	ANDNL     R13, AX, AX
	CMPL      AX, CX               // the other escaped bytes must be the quotes, and all of them
	JNE       leaveBlocks

	VMOVD        R13, X4
	VPBROADCASTD X4, Y4
	VPSHUFB      Y10, Y4, Y4
	VPAND        Y11, Y4, Y4
	VPCMPEQB     Y11, Y4, Y4
	VPAND        Y3, Y4, Y4
	VPSHUFB      Y0, Y9, Y3
	VPBLENDVB    Y4, Y3, Y0, Y0    // the escaped letters have become what they mean

	MOVL         DX, R12
	SHRL         $31, R12
	NOTL         DX
	VEXTRACTI128 $1, Y0, X5
	VPSRLDQ      $8, X0, X3
	VPSRLDQ      $8, X5, X6
	GATHER(X0)
	GATHER(X3)
	GATHER(X5)
	GATHER(X6)
	JMP          nextBlock

leaveBlocks:
	SUBQ R12, SI                   // back to the start of an escape

startSteps:
	LEAQ 128(SI), R13              // where to try blocks again
	JMP  nextStep

plainStep:
	ADDQ $32, SI
	ADDQ $32, DI

nextStep:
	CMPQ SI, R8
	JHI  leave
	CMPQ SI, R13
	JHI  startBlocks

	VMOVDQU   (SI), Y0
	VMOVDQU   Y0, (DI)
	VPCMPEQB  Y0, Y1, Y3
	VPCMPEQB  Y0, Y2, Y4
	VPOR      Y3, Y4, Y3
	VPMOVMSKB Y3, AX
	TZCNTL    AX, AX
	JCS       plainStep
	ADDQ      AX, SI
	ADDQ      AX, DI
	CMPB      (SI), $0x22
	JEQ       leave
	MOVBLZX   1(SI), AX
	MOVBLZX   (R9)(AX*1), AX
	TESTL     AX, AX
	JEQ       unicode
	MOVB      AX, (DI)
	ADDQ      $2, SI
	INCQ      DI
	JMP       nextStep

unicode:
	CMPL    (SI), $0x3030755C      // \u00
	JNE     leave
	MOVBLZX 4(SI), AX
	SUBL    $0x30, AX
	CMPL    AX, $7
	JHI     leave
	MOVBLZX 5(SI), BX
	MOVBLZX (R10)(BX*1), BX
	SUBL    $1, BX
	JCS     leave
	SHLL    $4, AX
	ORL     BX, AX
	MOVB    AX, (DI)
	ADDQ    $6, SI
	INCQ    DI
	JMP     startSteps

leave:
	VZEROUPPER

done:
	SUBQ src_base+24(FP), SI
	SUBQ dst_base+0(FP), DI
	MOVQ SI, read+56(FP)
	MOVQ DI, written+64(FP)
	RET
