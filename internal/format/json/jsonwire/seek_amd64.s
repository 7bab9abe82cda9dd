//go:build !purego

#include "textflag.h"

// The kernel turns each block of 64 bytes into masks, with a bit for each byte. seek.go has
// the contract. A block passes through these states:
//
//   - block: the quotes say which bytes are in strings. Brackets and backslashes are found
//     together, as marks, and most strings have none.
//   - escapes: a string has a mark, so each backslash is looked at.
//   - brackets: counts show that the block lies wholly inside nested values, as most do.
//   - shallow: they do not, so each bracket is looked at, and then search looks for commas or
//     for names among the bytes at depth 0.
//   - text: the block lies inside one string, whose end is all that matters.

DATA bytes<>+0(SB)/4, $0x22222222  // the quote
DATA bytes<>+4(SB)/4, $0x5c5c5c5c  // the backslash
DATA bytes<>+8(SB)/4, $0x20202020  // the bit that turns [, the backslash and ] into {, | and }
DATA bytes<>+12(SB)/4, $0x7b7b7b7b // {
DATA bytes<>+16(SB)/4, $0x02020202 // what makes those three the greatest signed bytes
DATA bytes<>+20(SB)/4, $0x7c7c7c7c // the greatest byte below them then
DATA bytes<>+24(SB)/4, $0x2c2c2c2c // the comma
GLOBL bytes<>(SB), RODATA|NOPTR, $28

// Sixty-four zeros, and as many bytes of ones.
DATA unseen<>+64(SB)/8, $-1
DATA unseen<>+72(SB)/8, $-1
DATA unseen<>+80(SB)/8, $-1
DATA unseen<>+88(SB)/8, $-1
DATA unseen<>+96(SB)/8, $-1
DATA unseen<>+104(SB)/8, $-1
DATA unseen<>+112(SB)/8, $-1
DATA unseen<>+120(SB)/8, $-1
GLOBL unseen<>(SB), RODATA|NOPTR, $128

#define QUOTE     Y7
#define BACKSLASH Y8
#define CASE      Y9
#define BRACE     Y10
#define LIFT      Y11
#define UNMARKED  Y12
#define WANTED    Y13 // the comma, or the first byte of name
#define ONES      X14

#define AT      DI  // the address of the block
#define LAST    DX  // that of the last block that lies inside data
#define DEPTH   R8  // how many nested containers are open
#define BEFORE  R9  // all ones if the block starts outside any string, or else 0
#define HIDDEN  R10 // 1 if the block ends with a backslash that hides the next byte
#define INNER   R11 // the marks inside strings
#define QUOTES  R12
#define OPENERS R13
#define MARKS   R14
#define OUTSIDE SI  // the bytes outside strings, with their closing quotes

// MASK gathers the high bits of Y2 and Y3 into mask. It changes CX.
#define MASK(mask) \
	VPMOVMSKB Y2, mask; \
	VPMOVMSKB Y3, CX;   \
	SHLQ      $32, CX;  \
	ORQ       CX, mask

// MATCH sets mask to the bytes of two vectors that equal those of a third.
#define MATCH(low, high, with, mask) \
	VPCMPEQB with, low, Y2;  \
	VPCMPEQB with, high, Y3; \
	MASK(mask)

// func seekKernel(data []byte, i, commas int, name string) int
TEXT ·seekKernel(SB), NOSPLIT, $0-64
	MOVQ         data_base+0(FP), AT
	MOVQ         data_len+8(FP), LAST
	LEAQ         -64(AT)(LAST*1), LAST
	ADDQ         i+24(FP), AT
	VPBROADCASTD bytes<>+0(SB), QUOTE
	VPBROADCASTD bytes<>+4(SB), BACKSLASH
	VPBROADCASTD bytes<>+8(SB), CASE
	VPBROADCASTD bytes<>+12(SB), BRACE
	VPBROADCASTD bytes<>+16(SB), LIFT
	VPBROADCASTD bytes<>+20(SB), UNMARKED
	LEAQ         bytes<>+24(SB), AX
	CMPQ         commas+32(FP), $0
	CMOVQEQ      name_base+40(FP), AX
	VPBROADCASTB (AX), WANTED
	VPCMPEQB     ONES, ONES, ONES
	XORL         DEPTH, DEPTH
	MOVQ         $-1, BEFORE
	XORL         HIDDEN, HIDDEN
	CMPQ         AT, LAST
	JHI          overlap

	PCALIGN $32

load:
	VMOVDQU (AT), Y0
	VMOVDQU 32(AT), Y1

block:
	MATCH(Y0, Y1, QUOTE, QUOTES)
	MOVQ QUOTES, AX
	ORQ  BEFORE, AX
	JZ   text

strings:
	// A product without carries by all ones gives each bit the parity of those up to it.
	VMOVQ      QUOTES, X6
	VPCLMULQDQ $0, ONES, X6, X6
	VPOR       CASE, Y0, Y4
	VPOR       CASE, Y1, Y5
	MATCH(Y4, Y5, BRACE, OPENERS)
	VPADDB     LIFT, Y4, Y2
	VPADDB     LIFT, Y5, Y3
	VPCMPGTB   UNMARKED, Y2, Y2
	VPCMPGTB   UNMARKED, Y3, Y3
	MASK(MARKS)
	VMOVQ      X6, OUTSIDE
	XORQ       BEFORE, OUTSIDE
	ANDNQ      MARKS, OUTSIDE, INNER
	JNZ        escapes

brackets:
	// A closer whose last bracket was an opener reaches no new low. A subtraction borrows from
	// the bracket after each opener, which leaves the bits of the other closers set.
	MOVQ    OUTSIDE, BEFORE
	SARQ    $63, BEFORE
	ANDNQ   MARKS, OPENERS, AX
	LEAQ    (OPENERS)(OPENERS*1), CX
	MOVQ    MARKS, BX
	SUBQ    CX, BX
	ANDQ    AX, BX
	POPCNTQ BX, BX
	CMPQ    DEPTH, BX
	JLS     shallow
	POPCNTQ OPENERS, OPENERS
	POPCNTQ AX, AX
	ADDQ    OPENERS, DEPTH
	SUBQ    AX, DEPTH

next:
	LEAQ 64(AT)(HIDDEN*1), AT
	XORL HIDDEN, HIDDEN
	CMPQ AT, LAST
	JLS  load

overlap:
	// The last block ends where the data does, and has zeros for the bytes that have been seen.
	MOVQ    LAST, CX
	SUBQ    AT, CX
	ADDQ    $64, CX
	JLE     ended
	MOVQ    LAST, AT
	LEAQ    unseen<>(SB), AX
	VMOVDQU (AT), Y0
	VMOVDQU 32(AT), Y1
	VPAND   (AX)(CX*1), Y0, Y0
	VPAND   32(AX)(CX*1), Y1, Y1
	JMP     block

text:
	CMPB      63(AT), $0x5c
	JEQ       strings
	ADDQ      $64, AT
	CMPQ      AT, LAST
	JHI       overlap
	VMOVDQU   (AT), Y0
	VMOVDQU   32(AT), Y1
	VPCMPEQB  QUOTE, Y0, Y2
	VPCMPEQB  QUOTE, Y1, Y3
	VPOR      Y2, Y3, Y2
	VPMOVMSKB Y2, AX
	TESTL     AX, AX
	JZ        text
	JMP       block

escapes:
	MATCH(Y0, Y1, BACKSLASH, BX)
	ANDNQ BX, OUTSIDE, AX
	JZ    unescaped

	// Mostly each backslash hides a byte that is none. That holds if, going by it, all lie in strings.
	LEAQ       (BX)(BX*1), CX
	TESTQ      BX, CX
	JNZ        escape
	ANDNQ      QUOTES, CX, INNER
	VMOVQ      INNER, X6
	VPCLMULQDQ $0, ONES, X6, X6
	VMOVQ      X6, CX
	XORQ       BEFORE, CX
	TESTQ      BX, CX
	JNZ        escape
	MOVQ       INNER, QUOTES
	MOVQ       CX, OUTSIDE
	SHRQ       $63, BX
	MOVQ       BX, HIDDEN
	JMP        unescaped

escape:
	// The first backslash in a string hides the next byte. If that is a quote, all after it changes sides.
	BLSIQ AX, AX
	ADDQ  AX, AX
	SETCS HIDDEN
	LEAQ  (AX)(AX*1), CX
	NEGQ  CX
	ANDQ  CX, BX
	ANDQ  QUOTES, AX
	XORQ  AX, QUOTES
	NEGQ  AX
	XORQ  AX, OUTSIDE
	ANDNQ BX, OUTSIDE, AX
	JNZ   escape

unescaped:
	ANDNQ MARKS, OUTSIDE, INNER
	ANDQ  OUTSIDE, MARKS
	ANDQ  OUTSIDE, OPENERS
	JMP   brackets

shallow:
	// BX becomes the bytes at depth 0. It flips from each bracket on that leaves or reaches
	// that depth. MARKS ends as the container's own closer, or 0.
	CMPQ  DEPTH, $1
	SBBQ  BX, BX
	TESTQ MARKS, MARKS
	JZ    search

bracket:
	BLSIQ MARKS, CX
	MOVQ  OPENERS, AX
	ANDQ  CX, AX
	CMPQ  AX, $1
	SBBQ  AX, AX
	ADDQ  AX, DEPTH             // the lesser of the depths before and after
	JMI   closed
	NEGQ  CX
	CMPQ  DEPTH, $1
	LEAQ  1(DEPTH)(AX*1), DEPTH
	SBBQ  AX, AX
	ANDQ  CX, AX
	XORQ  AX, BX
	BLSRQ MARKS, MARKS
	JNZ   bracket

search:
	MATCH(Y0, Y1, WANTED, AX)
	CMPQ    commas+32(FP), $0
	JEQ     names
	ANDQ    BX, OUTSIDE
	ANDQ    OUTSIDE, AX
	POPCNTQ AX, BX
	SUBQ    BX, commas+32(FP)
	JGT     unmatched
	ADDQ    commas+32(FP), BX

comma:
	DECQ  BX
	JZ    found
	BLSRQ AX, AX
	JMP   comma

closed:
	MOVQ CX, MARKS
	DECQ CX
	ANDQ CX, BX
	JMP  search

names:
	// A string is compared if its first byte is that of name or a mark, or lies in the next block.
	ANDNQ QUOTES, OUTSIDE, QUOTES
	ANDQ  BX, QUOTES
	ORQ   INNER, AX
	SHRQ  $1, AX
	BTSQ  $63, AX
	ANDQ  QUOTES, AX
	JNZ   candidates

unmatched:
	MOVQ  MARKS, AX
	TESTQ AX, AX
	JZ    next

found:
	TZCNTQ AX, AX
	ADDQ   AT, AX
	SUBQ   data_base+0(FP), AX
	MOVQ   AX, ret+56(FP)
	VZEROUPPER
	RET

candidates:
	MOVQ name_base+40(FP), R13

candidate:
	// R13 is the address of name, SI that of the string's text, and R12 how much input is left there.
	TZCNTQ AX, SI
	LEAQ   1(AT)(SI*1), SI
	LEAQ   64(LAST), R12
	SUBQ   SI, R12
	JZ     unmatched
	XORL   BX, BX

compare:
	MOVBLZX (SI)(BX*1), CX
	CMPB    CX, (R13)(BX*1)
	JNE     differs
	INCQ    BX
	CMPQ    BX, R12
	JEQ     other
	CMPQ    BX, name_len+48(FP)
	JNE     compare
	CMPB    (SI)(BX*1), $0x22
	JEQ     found
	JMP     other

differs:
	CMPB CX, $0x5c
	JEQ  found

other:
	BLSRQ AX, AX
	JNZ   candidate
	JMP   unmatched

ended:
	MOVQ data_len+8(FP), AX
	MOVQ AX, ret+56(FP)
	VZEROUPPER
	RET
