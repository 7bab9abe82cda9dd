//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// These are the kernels of text_amd64.s, at 16 bytes a step. One loop serves
// all text, and passes over the validation when a block and the one before it
// are ASCII.
//
//	R0  the text           V0  the block          V16 stopLow     V22 0xdf
//	R1  its length - 16    V1  its high nibbles   V17 stopHigh    V23 0xef
//	R2  the block's index  V2  its stops          V18 firstHigh   V24 0x80
//	R3  the tables         V3  its errors         V19 firstLow    V25 0xe2
//	R4  dst                V4  the block before   V20 secondHigh  V26 0xa9
//	R5-R9 scratch          V5-V8 scratch          V21 0x0f        V27 0x01

// The five lookup tables lie in a row at the start of Tables.
#define SET_UP \
	SUB   $16, R1;                                    \
	VLD1  (R3), [V16.B16, V17.B16, V18.B16, V19.B16]; \
	ADD   $Tables_secondHigh, R3, R5;                 \
	VLD1  (R5), [V20.B16];                            \
	VMOVI $0x0f, V21.B16;                             \
	VMOVI $0xdf, V22.B16;                             \
	VMOVI $0xef, V23.B16;                             \
	VMOVI $0x80, V24.B16;                             \
	VMOVI $0, V4.B16

// LOAD_LAST loads the fewer than 16 bytes that remain.
#define LOAD_LAST \
	ADD  R1, R0, R5;                  \
	VLD1 (R5), [V0.B16];              \
	SUB  R1, R2, R5;                  \
	ADD  R3, R5;                      \
	ADD  $Tables_shiftDown, R5;       \
	VLD1 (R5), [V5.B16];              \
	VTBL V5.B16, [V0.B16], V0.B16

#define FIND_STOPS \
	VUSHR $4, V0.B16, V1.B16;        \
	VAND  V21.B16, V0.B16, V5.B16;   \
	VTBL  V5.B16, [V16.B16], V2.B16; \
	VTBL  V1.B16, [V17.B16], V5.B16; \
	VAND  V5.B16, V2.B16, V2.B16

// FIND_ERRORS leaves the bytes one and two places back in V6 and V7. A byte is
// at most a bound if the minimum of the two is that byte.
#define FIND_ERRORS \
	VEXT  $15, V0.B16, V4.B16, V6.B16; \
	VEXT  $14, V0.B16, V4.B16, V7.B16; \
	VEXT  $13, V0.B16, V4.B16, V8.B16; \
	VTBL  V1.B16, [V20.B16], V3.B16;   \
	VUSHR $4, V6.B16, V5.B16;          \
	VTBL  V5.B16, [V18.B16], V5.B16;   \
	VAND  V5.B16, V3.B16, V3.B16;      \
	VAND  V21.B16, V6.B16, V5.B16;     \
	VTBL  V5.B16, [V19.B16], V5.B16;   \
	VAND  V5.B16, V3.B16, V3.B16;      \
	VUMIN V23.B16, V8.B16, V5.B16;     \
	VCMEQ V5.B16, V8.B16, V8.B16;      \
	VUMIN V22.B16, V7.B16, V5.B16;     \
	VCMEQ V5.B16, V7.B16, V5.B16;      \
	VAND  V8.B16, V5.B16, V5.B16;      \
	VAND  V24.B16, V5.B16, V5.B16;     \
	VEOR  V24.B16, V5.B16, V5.B16;     \
	VEOR  V5.B16, V3.B16, V3.B16

// FIND_SEPARATORS adds U+2028 and U+2029 (E2 80 A8, E2 80 A9) to the errors.
#define FIND_SEPARATORS \
	VCMEQ V25.B16, V7.B16, V7.B16; \
	VCMEQ V24.B16, V6.B16, V6.B16; \
	VORR  V27.B16, V0.B16, V5.B16; \
	VCMEQ V26.B16, V5.B16, V5.B16; \
	VAND  V7.B16, V6.B16, V6.B16;  \
	VAND  V6.B16, V5.B16, V5.B16;  \
	VORR  V5.B16, V3.B16, V3.B16

// ANY makes R5 zero exactly if all of V5 is.
#define ANY \
	VMOV V5.D[0], R5; \
	VMOV V5.D[1], R6; \
	ORR  R6, R5

// FIRST sets r to the index of the first byte of V5 that is not zero, or 16.
#define FIRST(r) \
	VMOV V5.D[0], R5;   \
	VMOV V5.D[1], R6;   \
	RBIT R5, r;         \
	CLZ  r, r;          \
	RBIT R6, R6;        \
	CLZ  R6, R6;        \
	ADD  $64, R6;       \
	CMP  $0, R5;        \
	CSEL EQ, R6, r, r;  \
	LSR  $3, r

#define NOTHING

// KERNEL leaves its result in R2. STORE and MORE_ERRORS run for each block.
#define KERNEL(STORE, MORE_ERRORS) \
	SET_UP;                       \
block:                            \
	CMP   R1, R2;                 \
	BGT   last;                   \
	ADD   R2, R0, R5;             \
	VLD1  (R5), [V0.B16];         \
loaded:                           \
	STORE;                        \
	FIND_STOPS;                   \
	VMOVI $0, V3.B16;             \
	VORR  V4.B16, V0.B16, V5.B16; \
	ANY;                          \
	TST   $0x8080808080808080, R5; \
	BEQ   checked;                \
	FIND_ERRORS;                  \
	MORE_ERRORS;                  \
checked:                          \
	VORR  V3.B16, V2.B16, V5.B16; \
	ANY;                          \
	CBNZ  R5, found;              \
	VMOV  V0.B16, V4.B16;         \
	ADD   $16, R2;                \
	B     block;                  \
last:                             \
	LOAD_LAST;                    \
	B     loaded;                 \
found:                            \
	VMOV  V2.B16, V5.B16;         \
	FIRST(R7);                    \
	VMOV  V3.B16, V5.B16;         \
	FIRST(R8);                    \
	MVN   R2, R9;                 \
	ADD   R7, R2;                 \
	CMP   R7, R8;                 \
	CSEL  GT, R2, R9, R2

#define STORE_BLOCK VST1.P [V0.B16], 16(R4)

// func Scan(data []byte, i int, t *Tables) int
TEXT ·Scan(SB), NOSPLIT, $0-48
	MOVD data_base+0(FP), R0
	MOVD data_len+8(FP), R1
	MOVD i+24(FP), R2
	MOVD t+32(FP), R3
	KERNEL(NOTHING, NOTHING)
	MOVD R2, ret+40(FP)
	RET

// func Copy(dst *byte, s string, i int, t *Tables) int
TEXT ·Copy(SB), NOSPLIT, $0-48
	MOVD  dst+0(FP), R4
	MOVD  s_base+8(FP), R0
	MOVD  s_len+16(FP), R1
	MOVD  i+24(FP), R2
	MOVD  t+32(FP), R3
	VMOVI $0xe2, V25.B16
	VMOVI $0xa9, V26.B16
	VMOVI $0x01, V27.B16
	KERNEL(STORE_BLOCK, FIND_SEPARATORS)
	MOVD  R2, ret+40(FP)
	RET
