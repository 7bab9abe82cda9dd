//go:build !purego

#include "textflag.h"

// These kernels take only ASCII, which lets them start in a few instructions. The exported
// ones test hasKernels themselves. ascii_amd64.go has their contracts.

#define REPEAT(name, word) \
	DATA name<>+0(SB)/8, $word;  \
	DATA name<>+8(SB)/8, $word;  \
	DATA name<>+16(SB)/8, $word; \
	DATA name<>+24(SB)/8, $word; \
	GLOBL name<>(SB), RODATA|NOPTR, $32

REPEAT(twos, 0x0202020202020202)
REPEAT(spaces, 0x2020202020202020)
REPEAT(backslashes, 0x5c5c5c5c5c5c5c5c)

// Sixteen bytes for each kind of escaping hold the further characters that it escapes,
// by their low nibble. A zero matches only a control character.
DATA further<>+16(SB)/8, $0x0026000000000000
DATA further<>+24(SB)/8, $0x003e003c00000000
GLOBL further<>(SB), RODATA|NOPTR, $32

// FURTHER sets R8 to the address of those of the Escaping in R8.
#define FURTHER \
	ANDL $1, R8;            \
	SHLL $4, R8;            \
	LEAQ further<>(SB), BX; \
	ADDQ BX, R8

// PLAIN sets the bytes of plain at which text is ASCII and no quote, backslash or control
// character. Flipping bit 1 puts the quote just above the control characters.
#define PLAIN(text, plain, scratch) \
	VPXOR    twos<>(SB), text, plain;          \
	VPCMPGTB spaces<>(SB), plain, plain;       \
	VPCMPEQB backslashes<>(SB), text, scratch; \
	VPANDN   plain, scratch, plain

// UNESCAPED sets a bit of BX for each byte of text that is PLAIN and not in table.
#define UNESCAPED(text, table, plain, scratch) \
	PLAIN(text, plain, scratch);      \
	VPSHUFB   text, table, scratch;   \
	VPCMPEQB  text, scratch, scratch; \
	VPANDN    plain, scratch, plain;  \
	VPMOVMSKB plain, BX

// func ScanASCII(data []byte, i int) int
TEXT ·ScanASCII(SB), NOSPLIT, $0-40
	MOVQ data_base+0(FP), SI
	MOVQ data_len+8(FP), DX
	MOVQ i+24(FP), AX
	SUBQ $32, DX
	JLT  done
	CMPB ·hasKernels(SB), $0
	JEQ  done

block:
	CMPQ      AX, DX
	JHI       last
	VMOVDQU   (SI)(AX*1), Y0
	PLAIN(Y0, Y1, Y2)
	VPMOVMSKB Y1, BX
	INCL      BX
	JNZ       found
	ADDQ      $32, AX
	JMP       block

	// The last block overlaps, and the shift brings in zeros for what is beyond the end.
last:
	MOVQ      AX, CX
	SUBQ      DX, CX
	CMPQ      CX, $32
	JHI       clean
	VMOVDQU   (SI)(DX*1), Y0
	PLAIN(Y0, Y1, Y2)
	VPMOVMSKB Y1, BX
	SHRQ      CX, BX
	INCL      BX

found:
	TZCNTL BX, BX
	ADDQ   BX, AX

clean:
	VZEROUPPER

done:
	MOVQ AX, ret+32(FP)
	RET

// Text is copied by pairs of loads that may overlap, so that none goes beyond it.
//
// func PutASCII(dst *byte, s string, e Escaping) int
TEXT ·PutASCII(SB), NOSPLIT, $0-40
	MOVQ    dst+0(FP), DI
	MOVQ    s_base+8(FP), SI
	MOVQ    s_len+16(FP), DX
	MOVBLZX e+24(FP), R8
	MOVB    $0x22, (DI)
	MOVB    $0x22, 1(DI)(DX*1)
	CMPB    ·hasKernels(SB), $0
	JEQ     none
	FURTHER
	CMPQ    DX, $16
	JHI     over16
	CMPQ    DX, $8
	JLO     under8
	VMOVQ   (SI), X0
	VMOVHPS -8(SI)(DX*1), X0, X0
	VMOVQ   X0, 1(DI)
	VMOVHPS X0, -7(DI)(DX*1)

short:
	VMOVDQU (R8), X3
	UNESCAPED(X0, X3, X1, X2)
	CMPL BX, $0xffff
	JNE  none
	MOVQ DX, ret+32(FP)
	RET

under8:
	CMPQ         DX, $4
	JLO          under4
	VPBROADCASTD (SI), X0
	MOVL         -4(SI)(DX*1), AX
	VMOVD        X0, 1(DI)
	MOVL         AX, -3(DI)(DX*1)
	VPINSRD      $1, AX, X0, X0
	JMP          short

under4:
	TESTQ        DX, DX
	JZ           none
	MOVQ         DX, CX
	SHRQ         $1, CX
	VPBROADCASTB (SI), X0
	VPINSRB      $1, (SI)(CX*1), X0, X0
	VPINSRB      $2, -1(SI)(DX*1), X0, X0
	VPEXTRB      $0, X0, 1(DI)
	VPEXTRB      $1, X0, 1(DI)(CX*1)
	VPEXTRB      $2, X0, (DI)(DX*1)
	JMP          short

none:
	MOVQ $0, ret+32(FP)
	RET

over16:
	VBROADCASTI128 (R8), Y3
	XORL        AX, AX
	CMPQ        DX, $32
	JHI         over32
	VMOVDQU     (SI), X0
	VMOVDQU     -16(SI)(DX*1), X1
	VMOVDQU     X0, 1(DI)
	VMOVDQU     X1, -15(DI)(DX*1)
	VINSERTI128 $1, X1, Y0, Y0
	JMP         final

over32:
	LEAQ -32(DX), R9

block:
	VMOVDQU (SI)(AX*1), Y0
	VMOVDQU Y0, 1(DI)(AX*1)
	UNESCAPED(Y0, Y3, Y1, Y2)
	INCL    BX
	JNZ     done
	ADDQ    $32, AX
	CMPQ    AX, R9
	JLT     block
	VMOVDQU (SI)(R9*1), Y0
	VMOVDQU Y0, 1(DI)(R9*1)

final:
	UNESCAPED(Y0, Y3, Y1, Y2)
	INCL    BX
	CMOVQEQ DX, AX

done:
	VZEROUPPER
	MOVQ AX, ret+32(FP)
	RET

// In the next two, DI is where byte 0 of the source would go, and moves with each escape.
// While two blocks are left, each escape is found from the mask of the first, and is followed
// by a fresh copy of the 32 bytes after it, so that none waits for a search.

// func escapeKernel(dst *byte, s string, i, most int, e Escaping, letters *[256]byte) (next, escapes int)
TEXT ·escapeKernel(SB), NOSPLIT, $0-72
	MOVQ    dst+0(FP), DI
	MOVQ    s_base+8(FP), SI
	MOVQ    s_len+16(FP), DX
	MOVQ    i+24(FP), AX
	MOVBLZX e+40(FP), R8
	MOVQ    letters+48(FP), R10
	XORL    R11, R11
	SUBQ    AX, DI
	FURTHER
	VBROADCASTI128 (R8), Y3
	MOVQ    most+32(FP), R13
	LEAQ    -64(DX), R9
	LEAQ    -16(DX), R12
	JMP     block

each:
	TZCNTL  BX, CX
	ADDQ    AX, CX
	MOVBLZX (SI)(CX*1), R8
	MOVBLZX (R10)(R8*1), R8
	CMPL    R8, $1
	JLS     stop
	CMPQ    R11, R13
	JGE     stop
	MOVB    $0x5c, (DI)(CX*1)
	MOVB    R8, 1(DI)(CX*1)
	INCQ    R11
	INCQ    DI
	VMOVDQU 1(SI)(CX*1), Y0
	VMOVDQU Y0, 1(DI)(CX*1)
	LEAL    -1(BX), CX
	ANDL    CX, BX
	JNZ     each

next:
	ADDQ $32, AX

block:
	CMPQ    AX, R9
	JGT     half
	VMOVDQU (SI)(AX*1), Y0
	VMOVDQU Y0, (DI)(AX*1)
	UNESCAPED(Y0, Y3, Y1, Y2)
	XORL    $-1, BX
	JZ      next
	JMP     each

stop:
	MOVQ CX, AX
	JMP  done

half:
	CMPQ    AX, R12
	JGT     byte
	VMOVDQU (SI)(AX*1), X0
	VMOVDQU X0, (DI)(AX*1)
	UNESCAPED(X0, X3, X1, X2)
	INCL    BX
	TZCNTL  BX, BX
	ADDQ    BX, AX
	CMPL    BX, $16
	JEQ     half

byte:
	CMPQ    AX, DX
	JGE     done
	MOVBLZX (SI)(AX*1), BX
	MOVBLZX (R10)(BX*1), CX
	CMPL    CX, $1
	JHI     escape
	JLO     done
	MOVB    BX, (DI)(AX*1)
	INCQ    AX
	JMP     byte

escape:
	CMPQ R11, R13
	JGE  done
	MOVB $0x5c, (DI)(AX*1)
	MOVB CX, 1(DI)(AX*1)
	INCQ R11
	INCQ DI
	INCQ AX
	JMP  half

done:
	VZEROUPPER
	MOVQ AX, next+56(FP)
	MOVQ R11, escapes+64(FP)
	RET

// func unescapeKernel(dst *byte, data []byte, i int) (next, escapes int)
TEXT ·unescapeKernel(SB), NOSPLIT, $0-56
	MOVQ dst+0(FP), DI
	MOVQ data_base+8(FP), SI
	MOVQ data_len+16(FP), DX
	MOVQ i+32(FP), AX
	LEAQ ·unescapes(SB), R10
	XORL R11, R11
	SUBQ AX, DI
	LEAQ -66(DX), R9 // a block, an escape at its end, and a block after that
	SUBQ $33, DX
	JMP  block

each:
	TZCNTL  BX, CX
	LEAQ    (AX)(CX*1), R12
	MOVBLZX 1(SI)(R12*1), R8
	MOVBLZX (R10)(R8*1), R8
	CMPB    (SI)(R12*1), $0x5c
	JNE     stop
	TESTL   R8, R8
	JZ      stop
	MOVB    R8, (DI)(R12*1)
	INCQ    R11
	DECQ    DI
	ADDQ    $2, R12
	CMPQ    AX, R9
	JGT     again
	VMOVDQU (SI)(R12*1), Y0
	VMOVDQU Y0, (DI)(R12*1)
	MOVL    $-4, R8
	SHLL    CX, R8
	ANDL    R8, BX
	JNZ     each
	ADDQ    $32, AX
	CMPQ    R12, AX
	JLE     block

again:
	MOVQ R12, AX

block:
	CMPQ      AX, DX
	JGT       done
	VMOVDQU   (SI)(AX*1), Y0
	VMOVDQU   Y0, (DI)(AX*1)
	PLAIN(Y0, Y1, Y2)
	VPMOVMSKB Y1, BX
	XORL      $-1, BX
	JNZ       each
	ADDQ      $32, AX
	JMP       block

stop:
	MOVQ R12, AX

done:
	VZEROUPPER
	MOVQ AX, next+40(FP)
	MOVQ R11, escapes+48(FP)
	RET
