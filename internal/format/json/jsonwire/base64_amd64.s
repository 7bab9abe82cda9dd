//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// REPEAT fills the vector y, whose lower half is x, with a 32-bit constant.
#define REPEAT(constant, x, y) \
	MOVL         $constant, BX; \
	VMOVD        BX, x;         \
	VPBROADCASTD x, y

// func encodeKernel(text, data []byte, t *base64Tables) int
TEXT ·encodeKernel(SB), NOSPLIT, $0-64
	MOVQ           text_base+0(FP), DI
	MOVQ           data_base+24(FP), SI
	MOVQ           data_len+32(FP), DX
	MOVQ           t+48(FP), R8
	XORL           AX, AX
	VBROADCASTI128 base64Tables_spread(R8), Y6
	VBROADCASTI128 base64Tables_toLetters(R8), Y7
	REPEAT(0x0fc0fc00, X8, Y8)
	REPEAT(0x04000040, X9, Y9)
	REPEAT(0x003f03f0, X10, Y10)
	REPEAT(0x01000010, X11, Y11)
	REPEAT(0x33333333, X12, Y12)
	REPEAT(0x1a1a1a1a, X13, Y13)
	REPEAT(0x0d0d0d0d, X14, Y14)

step:
	CMPQ        DX, $28              // a step uses 24 bytes and loads 28
	JLT         done
	VMOVDQU     (SI), X0
	VINSERTI128 $1, 12(SI), Y0, Y0
	VPSHUFB     Y6, Y0, Y0
	VPAND       Y8, Y0, Y1           // the first and third six bits, shifted down
	VPMULHUW    Y9, Y1, Y1
	VPAND       Y10, Y0, Y0          // the second and fourth, shifted up
	VPMULLW     Y11, Y0, Y0
	VPOR        Y1, Y0, Y0
	VPSUBUSB    Y12, Y0, Y1          // the range: 0 up to 51, then 1 to 12
	VPCMPGTB    Y0, Y13, Y2          // and 13 below 26
	VPAND       Y14, Y2, Y2
	VPOR        Y2, Y1, Y1
	VPSHUFB     Y1, Y7, Y1
	VPADDB      Y1, Y0, Y0
	VMOVDQU     Y0, (DI)(AX*4)
	ADDQ        $24, SI
	SUBQ        $24, DX
	ADDQ        $8, AX
	JMP         step

done:
	VZEROUPPER
	MOVQ AX, ret+56(FP)
	RET

// func decodeKernel(data, text []byte, t *base64Tables) int
TEXT ·decodeKernel(SB), NOSPLIT, $0-64
	MOVQ           data_base+0(FP), DI
	MOVQ           data_len+8(FP), CX
	MOVQ           text_base+24(FP), SI
	MOVQ           text_len+32(FP), DX
	MOVQ           t+48(FP), R8
	XORL           AX, AX
	VBROADCASTI128 base64Tables_validLow(R8), Y6
	VBROADCASTI128 base64Tables_validHigh(R8), Y7
	VBROADCASTI128 base64Tables_toBits(R8), Y8
	VBROADCASTI128 base64Tables_gather(R8), Y9
	REPEAT(0x0f0f0f0f, X10, Y10)
	REPEAT(0x2f2f2f2f, X11, Y11)
	REPEAT(0x01400140, X12, Y12)
	REPEAT(0x00011000, X13, Y13)
	VPXOR          Y14, Y14, Y14

step:
	CMPQ         DX, $32
	JLT          done
	CMPQ         CX, $28             // a step makes 24 bytes and stores 28
	JLT          done
	VMOVDQU      (SI)(AX*4), Y0
	VPSRLW       $4, Y0, Y1
	VPAND        Y10, Y1, Y1
	VPSHUFB      Y0, Y6, Y2
	VPSHUFB      Y1, Y7, Y3
	VPAND        Y3, Y2, Y2
	VPCMPEQB     Y14, Y2, Y2
	VPTEST       Y2, Y2
	JNZ          done
	VPCMPEQB     Y11, Y0, Y2         // -1 for '/'
	VPADDB       Y2, Y1, Y1
	VPSHUFB      Y1, Y8, Y1
	VPADDB       Y1, Y0, Y0
	VPMADDUBSW   Y12, Y0, Y0         // join pairs of six bits
	VPMADDWD     Y13, Y0, Y0         // and pairs of twelve
	VPSHUFB      Y9, Y0, Y0
	VMOVDQU      X0, (DI)
	VEXTRACTI128 $1, Y0, 12(DI)
	ADDQ         $24, DI
	SUBQ         $24, CX
	SUBQ         $32, DX
	ADDQ         $8, AX
	JMP          step

done:
	VZEROUPPER
	MOVQ AX, ret+56(FP)
	RET
