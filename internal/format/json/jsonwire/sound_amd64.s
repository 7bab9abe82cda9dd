//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// sound_amd64.go has the contract. As in seek_amd64.s, each block of 64 bytes becomes masks. Those
// give its tokens, which then move the place in the grammar one by one.

DATA bytes<>+0(SB)/4, $0x22222222 // the quote
DATA bytes<>+4(SB)/4, $0x5c5c5c5c // the backslash
DATA bytes<>+8(SB)/4, $0x20202020 // the space, which is also the bit that turns [ and ] into { and }
DATA bytes<>+12(SB)/4, $0x2f2f2f2f // the byte below the digits
DATA bytes<>+16(SB)/4, $0x39393939 // 9
DATA bytes<>+20(SB)/4, $0x30303030 // 0
DATA bytes<>+24(SB)/4, $0x2d2d2d2d // the minus sign
DATA bytes<>+28(SB)/4, $0x2e2e2e2e // the point
GLOBL bytes<>(SB), RODATA|NOPTR, $32

// These hold the whitespace, and then : { , and }, each at its low nibble. No byte
// equals any other entry that it looks up.
DATA sets<>+0(SB)/8, $0x0000000000000020
DATA sets<>+8(SB)/8, $0x00000d00000a0900
DATA sets<>+16(SB)/8, $0x0000000000000000
DATA sets<>+24(SB)/8, $0x00007d2c7b3a0000
GLOBL sets<>(SB), RODATA|NOPTR, $32

#define QUOTE       Y8
#define BACKSLASH   Y9
#define SPACE       Y10
#define WHITESPACE  Y11
#define PUNCTUATION Y12
#define ONES        X13

#define WALK    DI
#define BLOCK   SI  // its address
#define AT      R8  // its offset
#define BEFORE  R9  // all ones if the block starts inside a string, or else 0
#define RUNNING R10 // 1 if it starts inside a number or a word
#define TOKENS  R11
#define INSIDE  R12 // the bytes in strings, with their opening quotes
#define STOPS   R13
#define PLACE   R14

// MASK gathers the high bits of Y2 and Y3 into mask. It changes CX.
#define MASK(mask) \
	VPMOVMSKB Y2, mask; \
	VPMOVMSKB Y3, CX;   \
	SHLQ      $32, CX;  \
	ORQ       CX, mask

// MATCH sets mask to the bytes of the block that equal those at the given offset in bytes.
#define MATCH(offset, mask) \
	VPBROADCASTD bytes<>+offset(SB), Y4; \
	VPCMPEQB     Y4, Y0, Y2;             \
	VPCMPEQB     Y4, Y1, Y3;             \
	MASK(mask)

// func walkTokens(w *tokenWalk, text *byte, size int) (end int, inString bool)
TEXT ·walkTokens(SB), NOSPLIT, $24-33
	MOVQ           w+0(FP), WALK
	MOVQ           text+8(FP), BLOCK
	MOVQ           tokenWalk_place(WALK), PLACE
	VPBROADCASTD   bytes<>+0(SB), QUOTE
	VPBROADCASTD   bytes<>+4(SB), BACKSLASH
	VPBROADCASTD   bytes<>+8(SB), SPACE
	VBROADCASTI128 sets<>+0(SB), WHITESPACE
	VBROADCASTI128 sets<>+16(SB), PUNCTUATION
	VPCMPEQB       ONES, ONES, ONES
	XORL           AT, AT
	XORL           BEFORE, BEFORE
	XORL           RUNNING, RUNNING

block:
	VMOVDQU    (BLOCK), Y0
	VMOVDQU    32(BLOCK), Y1
	VPCMPEQB   QUOTE, Y0, Y2
	VPCMPEQB   QUOTE, Y1, Y3
	MASK(TOKENS)
	VMOVQ      TOKENS, X7
	VPCLMULQDQ $0, ONES, X7, X7

	// As signed bytes, both control characters and what is not ASCII are below the space.
	VPCMPGTB Y0, SPACE, Y2
	VPCMPGTB Y1, SPACE, Y3
	VPCMPEQB BACKSLASH, Y0, Y4
	VPCMPEQB BACKSLASH, Y1, Y5
	VPOR     Y4, Y2, Y2
	VPOR     Y5, Y3, Y3
	MASK(STOPS)

	// AX becomes the whitespace, and BX the punctuation. Two control characters pass for that
	// too, and so are tokens that have no move.
	VPSHUFB  Y0, WHITESPACE, Y2
	VPSHUFB  Y1, WHITESPACE, Y3
	VPCMPEQB Y0, Y2, Y2
	VPCMPEQB Y1, Y3, Y3
	MASK(AX)
	VPSHUFB  Y0, PUNCTUATION, Y2
	VPSHUFB  Y1, PUNCTUATION, Y3
	VPOR     SPACE, Y0, Y4
	VPOR     SPACE, Y1, Y5
	VPCMPEQB Y4, Y2, Y2
	VPCMPEQB Y5, Y3, Y3
	MASK(BX)

	VMOVQ X7, INSIDE
	XORQ  BEFORE, INSIDE
	MOVQ  INSIDE, BEFORE
	SARQ  $63, BEFORE

	// AX becomes the other bytes outside strings, and then the first of each run of them.
	ORQ   BX, AX
	ORQ   TOKENS, AX
	ORQ   INSIDE, AX
	NOTQ  AX
	MOVQ  AX, runs-8(SP)
	LEAQ  (RUNNING)(AX*2), CX
	MOVQ  AX, RUNNING
	SHRQ  $63, RUNNING
	ANDNQ AX, CX, AX
	ANDQ  INSIDE, TOKENS
	ANDNQ BX, INSIDE, BX
	ORQ   BX, TOKENS

	// Only the tokens before the first stop in a string count.
	ANDQ    INSIDE, STOPS
	BLSMSKQ STOPS, BX
	ORQ     AX, TOKENS
	ANDQ    BX, TOKENS
	ANDQ    BX, AX
	JZ      note

	// Numbers without an exponent are checked all at once. AX has a bit in each, which an
	// addition carries over its digits, R12. DX gathers the faults.
	MOVQ         AX, starts-16(SP)
	VPBROADCASTD bytes<>+12(SB), Y4
	VPBROADCASTD bytes<>+16(SB), Y5
	VPCMPGTB     Y4, Y0, Y2
	VPCMPGTB     Y4, Y1, Y3
	VPCMPGTB     Y5, Y0, Y4
	VPCMPGTB     Y5, Y1, Y5
	VPANDN       Y2, Y4, Y2
	VPANDN       Y3, Y5, Y3
	MASK(R12)
	MATCH(24, BX)
	ANDQ         AX, BX
	MOVQ         R12, CX
	ORQ          BX, CX
	ANDNQ        AX, CX, DX
	MOVQ         DX, words-24(SP)
	ANDQ         CX, AX
	ADDQ         BX, AX           // past a minus sign,
	ANDNQ        AX, R12, DX      // a digit must stand,
	MATCH(20, BX)
	ANDQ         AX, BX
	ADDQ         BX, BX
	ANDQ         R12, BX          // and no other after a zero.
	ORQ          BX, DX
	ADDQ         R12, AX
	ANDNQ        AX, R12, AX
	MATCH(28, BX)
	ANDQ         AX, BX
	ADDQ         BX, AX           // Past a point,
	ADDQ         BX, BX
	ANDNQ        BX, R12, BX      // a digit must stand,
	ORQ          BX, DX
	ADDQ         R12, AX
	ANDNQ        AX, R12, AX
	ANDQ         runs-8(SP), AX   // and nothing after the last.
	ORQ          AX, DX

	// The caller checks the words and a run that may go on in the next block, or after a fault all runs.
	MOVQ    starts-16(SP), BX
	BSRQ    BX, CX
	SHLXQ   CX, RUNNING, AX
	ORQ     words-24(SP), AX
	TESTQ   DX, DX
	CMOVQNE BX, AX

note:
	MOVQ  AT, CX
	SHRQ  $3, CX
	MOVQ  AX, tokenWalk_scalars(WALK)(CX*1)
	LEAQ  ·moves(SB), DX
	TESTQ TOKENS, TOKENS
	JZ    taken

token:
	TZCNTQ  TOKENS, AX
	MOVBLZX (BLOCK)(AX*1), BX
	MOVQ    (DX)(BX*8), CX
	SHRXQ   PLACE, CX, PLACE
	TESTQ   CX, CX
	JMI     bracket
	BLSRQ   TOKENS, TOKENS
	JNZ     token

taken:
	TESTQ STOPS, STOPS
	JNZ   stopped
	ADDQ  $64, BLOCK
	ADDQ  $64, AT
	CMPQ  AT, size+16(FP)
	JLT   block
	ANDL  $1, BEFORE
	JMP   done

bracket:
	// Of the four brackets, only the opening ones have bit 1.
	ANDL  $const_placeMask, PLACE
	JZ    done
	MOVQ  tokenWalk_depth(WALK), R12
	TESTL $2, BX
	JZ    closer
	CMPQ  R12, tokenWalk_maxDepth(WALK)
	JEQ   tooDeep
	MOVB  PLACE, tokenWalk_after(WALK)(R12*1)
	INCQ  R12
	MOVQ  R12, tokenWalk_depth(WALK)
	MOVL  $const_dueFirstElement, PLACE
	MOVL  $const_dueFirstKey, CX
	CMPL  BX, $0x7b
	CMOVLEQ CX, PLACE
	BLSRQ TOKENS, TOKENS
	JNZ   token
	JMP   taken

closer:
	DECQ    R12
	MOVQ    R12, tokenWalk_depth(WALK)
	JZ      closed
	MOVBLZX tokenWalk_after(WALK)(R12*1), PLACE
	BLSRQ   TOKENS, TOKENS
	JNZ     token
	JMP     taken

closed:
	LEAQ 1(AT)(AX*1), AT
	JMP  done

tooDeep:
	MOVL $const_dueNothing, PLACE
	JMP  done

stopped:
	TZCNTQ STOPS, AX
	ADDQ   AX, AT
	MOVL   $1, BEFORE

done:
	ANDL $const_placeMask, PLACE
	MOVQ PLACE, tokenWalk_place(WALK)
	MOVQ AT, end+24(FP)
	MOVB BEFORE, inString+32(FP)
	VZEROUPPER
	RET
