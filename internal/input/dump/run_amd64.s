//go:build !purego

#include "textflag.h"

// func copyVectors(dst, src []byte) (read, written int)
//
// SI and DI move along src and dst. DI is never further along than SI, so a store is within dst whenever the
// load is within src.
TEXT ·copyVectors(SB), NOSPLIT, $0-64
	MOVQ dst_base+0(FP), DI
	MOVQ src_base+24(FP), SI
	MOVQ src_len+32(FP), R8
	LEAQ -38(SI)(R8*1), R8      // the last start that leaves a vector and an escape
	CMPQ src_len+32(FP), $38
	JLT  done
	LEAQ ·unescaped(SB), R9
	LEAQ ·hexValues(SB), R10
	MOVL $0x5C, AX              // backslash
	VMOVD AX, X1
	VPBROADCASTB X1, Y1
	MOVL $0x22, AX              // quote
	VMOVD AX, X2
	VPBROADCASTB X2, Y2
	JMP  step

plain:
	ADDQ $32, SI
	ADDQ $32, DI
	CMPQ SI, R8
	JHI  leave

step:
	VMOVDQU   (SI), Y0
	VMOVDQU   Y0, (DI)
	VPCMPEQB  Y0, Y1, Y3
	VPCMPEQB  Y0, Y2, Y4
	VPOR      Y3, Y4, Y3
	VPMOVMSKB Y3, AX
	TZCNTL    AX, AX
	JCS       plain
	ADDQ      AX, SI
	ADDQ      AX, DI
	CMPB      (SI), $0x22
	JEQ       leave
	MOVBLZX   1(SI), AX
	MOVBLZX   (R9)(AX*1), AX
	TESTL     AX, AX
	JEQ       unicode
	ADDQ      $2, SI

put:
	MOVB AX, (DI)
	INCQ DI
	CMPQ SI, R8
	JLS  step
	JMP  leave

unicode:
	CMPL    (SI), $0x3030755C   // \u00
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
	ADDQ    $6, SI
	JMP     put

leave:
	VZEROUPPER

done:
	SUBQ src_base+24(FP), SI
	SUBQ dst_base+0(FP), DI
	MOVQ SI, read+48(FP)
	MOVQ DI, written+56(FP)
	RET
