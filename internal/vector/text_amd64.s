//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Both kernels take 32 bytes a step. They stay in a short loop while the text
// is ASCII, and move to one that validates UTF-8 at the first byte that is not.
// The last block is padded with zeros, which stop the scan like any control
// character and show up a truncated sequence like any ASCII byte.
//
//	SI  the text          Y0  the block          Y8   stopLow
//	DX  its length        Y1  its high nibbles   Y9   stopHigh
//	AX  the block's index Y2  its stops          Y10  0x0f
//	R8  the tables        Y3  its errors         Y11  firstHigh
//	R9  DX - 32           Y4  the block before   Y12  firstLow
//	DI  dst - i           Y5-Y7 scratch          Y13  secondHigh
//	                                             Y14  zero

#define REPEAT(name, word) \
	DATA name<>+0(SB)/8, $word;  \
	DATA name<>+8(SB)/8, $word;  \
	DATA name<>+16(SB)/8, $word; \
	DATA name<>+24(SB)/8, $word; \
	GLOBL name<>(SB), RODATA|NOPTR, $32

REPEAT(all01, 0x0101010101010101)
REPEAT(all0f, 0x0f0f0f0f0f0f0f0f)
REPEAT(all60, 0x6060606060606060)
REPEAT(all70, 0x7070707070707070)
REPEAT(all80, 0x8080808080808080)
REPEAT(allA9, 0xa9a9a9a9a9a9a9a9)
REPEAT(allE2, 0xe2e2e2e2e2e2e2e2)

#define SET_UP \
	LEAQ           -32(DX), R9;                   \
	VBROADCASTI128 Tables_stopLow(R8), Y8;        \
	VBROADCASTI128 Tables_stopHigh(R8), Y9;       \
	VMOVDQU        all0f<>(SB), Y10;              \
	VPXOR          Y14, Y14, Y14

#define SET_UP_UTF8 \
	VBROADCASTI128 Tables_firstHigh(R8), Y11;        \
	VBROADCASTI128 Tables_firstLow(R8), Y12;         \
	VBROADCASTI128 Tables_secondHigh(R8), Y13;       \
	VPXOR          Y4, Y4, Y4

// LOAD_LAST loads the fewer than 32 bytes that remain, and goes to then.
#define LOAD_LAST(short, then) \
	MOVQ        AX, CX;                                      \
	SUBQ        R9, CX;                                      \
	VMOVDQU     -16(SI)(DX*1), X5;                           \
	CMPQ        CX, $16;                                     \
	JGT         short;                                       \
	VPSHUFB     Tables_shiftDown(R8)(CX*1), X5, X5;          \
	VMOVDQU     (SI)(AX*1), X0;                              \
	VINSERTI128 $1, X5, Y0, Y0;                              \
	JMP         then;                                        \
short:                                                       \
	VPSHUFB     Tables_shiftDown-16(R8)(CX*1), X5, X0;       \
	JMP         then

#define FIND_STOPS \
	VPSRLW  $4, Y0, Y1;  \
	VPAND   Y10, Y1, Y1; \
	VPSHUFB Y0, Y8, Y2;  \
	VPSHUFB Y1, Y9, Y5;  \
	VPAND   Y5, Y2, Y2

// FIND_ERRORS leaves the bytes one and two places back in Y6 and Y7.
#define FIND_ERRORS \
	VPERM2I128 $0x21, Y0, Y4, Y4;   \
	VPALIGNR   $15, Y4, Y0, Y6;     \
	VPALIGNR   $14, Y4, Y0, Y7;     \
	VPALIGNR   $13, Y4, Y0, Y4;     \
	VPSHUFB    Y1, Y13, Y3;         \
	VPSRLW     $4, Y6, Y5;          \
	VPAND      Y10, Y5, Y5;         \
	VPSHUFB    Y5, Y11, Y5;         \
	VPAND      Y5, Y3, Y3;          \
	VPAND      Y10, Y6, Y5;         \
	VPSHUFB    Y5, Y12, Y5;         \
	VPAND      Y5, Y3, Y3;          \
	VPSUBUSB   all60<>(SB), Y7, Y5; \
	VPSUBUSB   all70<>(SB), Y4, Y4; \
	VPOR       Y4, Y5, Y5;          \
	VPAND      all80<>(SB), Y5, Y5; \
	VPXOR      Y5, Y3, Y3

// FIND_SEPARATORS adds U+2028 and U+2029 (E2 80 A8, E2 80 A9) to the errors.
#define FIND_SEPARATORS \
	VPCMPEQB allE2<>(SB), Y7, Y7; \
	VPCMPEQB all80<>(SB), Y6, Y6; \
	VPOR     all01<>(SB), Y0, Y5; \
	VPCMPEQB allA9<>(SB), Y5, Y5; \
	VPAND    Y7, Y6, Y6;          \
	VPAND    Y6, Y5, Y5;          \
	VPOR     Y5, Y3, Y3

// MASK sets a bit of r for each byte of y that is not zero.
#define MASK(y, r) \
	VPCMPEQB  Y14, y, Y5; \
	VPMOVMSKB Y5, r;      \
	NOTL      r

// UP_TO_FIRST sets CX to the bits of BX up to its first, or to all bits.
#define UP_TO_FIRST \
	LEAL -1(BX), CX; \
	XORL BX, CX

#define NOTHING

// KERNEL leaves its result in AX. STORE and MORE_ERRORS run for each block.
#define KERNEL(STORE, MORE_ERRORS) \
	SET_UP;                                \
ascii:                                     \
	CMPQ      AX, R9;                      \
	JGT       asciiLast;                   \
	VMOVDQU   (SI)(AX*1), Y0;              \
asciiLoaded:                               \
	STORE;                                 \
	FIND_STOPS;                            \
	MASK(Y2, BX);                          \
	VPMOVMSKB Y0, R10;                     \
	UP_TO_FIRST;                           \
	TESTL     CX, R10;                     \
	JNZ       notASCII;                    \
	TESTL     BX, BX;                      \
	JNZ       stopped;                     \
	ADDQ      $32, AX;                     \
	JMP       ascii;                       \
asciiLast:                                 \
	LOAD_LAST(asciiShort, asciiLoaded);    \
utf8Last:                                  \
	LOAD_LAST(utf8Short, utf8Loaded);      \
notASCII:                                  \
	SET_UP_UTF8;                           \
	JMP       validate;                    \
utf8:                                      \
	VMOVDQA   Y0, Y4;                      \
	ADDQ      $32, AX;                     \
	CMPQ      AX, R9;                      \
	JGT       utf8Last;                    \
	VMOVDQU   (SI)(AX*1), Y0;              \
utf8Loaded:                                \
	STORE;                                 \
	FIND_STOPS;                            \
validate:                                  \
	FIND_ERRORS;                           \
	MORE_ERRORS;                           \
	VPOR      Y2, Y3, Y5;                  \
	VPTEST    Y5, Y5;                      \
	JZ        utf8;                        \
	MASK(Y2, BX);                          \
	MASK(Y3, R10);                         \
	UP_TO_FIRST;                           \
	TESTL     CX, R10;                     \
	JZ        stopped;                     \
	NOTQ      AX;                          \
	JMP       done;                        \
stopped:                                   \
	TZCNTL    BX, BX;                      \
	ADDQ      BX, AX;                      \
done:                                      \
	VZEROUPPER

#define STORE_BLOCK VMOVDQU Y0, (DI)(AX*1)

// func Scan(data []byte, i int, t *Tables) int
TEXT ·Scan(SB), NOSPLIT, $0-48
	MOVQ data_base+0(FP), SI
	MOVQ data_len+8(FP), DX
	MOVQ i+24(FP), AX
	MOVQ t+32(FP), R8
	KERNEL(NOTHING, NOTHING)
	MOVQ AX, ret+40(FP)
	RET

// func Copy(dst *byte, s string, i int, t *Tables) int
TEXT ·Copy(SB), NOSPLIT, $0-48
	MOVQ dst+0(FP), DI
	MOVQ s_base+8(FP), SI
	MOVQ s_len+16(FP), DX
	MOVQ i+24(FP), AX
	MOVQ t+32(FP), R8
	SUBQ AX, DI
	KERNEL(STORE_BLOCK, FIND_SEPARATORS)
	MOVQ AX, ret+40(FP)
	RET

// func cpuid(leaf, subleaf uint32) (eax, ebx, ecx, edx uint32)
TEXT ·cpuid(SB), NOSPLIT, $0-24
	MOVL leaf+0(FP), AX
	MOVL subleaf+4(FP), CX
	CPUID
	MOVL AX, eax+8(FP)
	MOVL BX, ebx+12(FP)
	MOVL CX, ecx+16(FP)
	MOVL DX, edx+20(FP)
	RET

// func xgetbv() uint32
TEXT ·xgetbv(SB), NOSPLIT, $0-4
	XORL CX, CX
	XGETBV
	MOVL AX, ret+0(FP)
	RET
