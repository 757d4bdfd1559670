//go:build !purego && !nounsafe && !easyjson_nounsafe && !appengine

#include "textflag.h"

// A block of 64 bytes is held in V0 to V3. A test leaves its results in V4 to V7,
// and uses V16 for its constant.

#define EACH(op, with, a, b, c, d) \
	op with.B16, a.B16, V4.B16; \
	op with.B16, b.B16, V5.B16; \
	op with.B16, c.B16, V6.B16; \
	op with.B16, d.B16, V7.B16

#define PAIRS(op, a, b, c, d) \
	op a.B16, V4.B16, V4.B16; \
	op b.B16, V5.B16, V5.B16; \
	op c.B16, V6.B16, V6.B16; \
	op d.B16, V7.B16, V7.B16

#define WITH_BLOCK(op, value)   VMOVI value, V16.B16; EACH(op, V16, V0, V1, V2, V3)
#define WITH_RESULTS(op, value) VMOVI value, V16.B16; EACH(op, V16, V4, V5, V6, V7)

// AT_MOST marks the results that are no greater than limit.
#define AT_MOST(limit) WITH_RESULTS(VUMAX, limit); EACH(VCMEQ, V16, V4, V5, V6, V7)

// SPACES looks each byte up by its low nibble in V30, where only space finds itself.
#define SPACES \
	WITH_BLOCK(VAND, $15); \
	VTBL V4.B16, [V30.B16], V4.B16; \
	VTBL V5.B16, [V30.B16], V5.B16; \
	VTBL V6.B16, [V30.B16], V6.B16; \
	VTBL V7.B16, [V30.B16], V7.B16; \
	PAIRS(VCMEQ, V0, V1, V2, V3)

// GATHER packs the results into 64 bits. Each byte keeps the bit of its place, from
// V31, and adding neighbours three times joins eight of them.
#define GATHER(into) \
	EACH(VAND, V31, V4, V5, V6, V7); \
	VADDP V5.B16, V4.B16, V4.B16; \
	VADDP V7.B16, V6.B16, V6.B16; \
	VADDP V6.B16, V4.B16, V4.B16; \
	VADDP V4.B16, V4.B16, V4.B16; \
	VMOV  V4.D[0], into

#define LOAD_TABLES \
	VMOVQ $0x0000000000000020, $0x00000d00000a0900, V30; \
	VMOVQ $0x8040201008040201, $0x8040201008040201, V31

// func indexNEON(text, special, nonSpace *byte, n int) (ascii bool)
TEXT ·indexNEON(SB), NOSPLIT, $0-33
	MOVD text+0(FP), R0
	MOVD special+8(FP), R1
	MOVD nonSpace+16(FP), R2
	MOVD n+24(FP), R3
	LOAD_TABLES
	VMOVI $0, V29.B16

block:
	VLD1.P 64(R0), [V0.B16, V1.B16, V2.B16, V3.B16]
	VORR   V0.B16, V1.B16, V4.B16
	VORR   V2.B16, V3.B16, V5.B16
	VORR   V4.B16, V5.B16, V4.B16
	VORR   V4.B16, V29.B16, V29.B16

	// Flipping one bit moves the quote to just above the control characters.
	WITH_BLOCK(VEOR, $2)
	AT_MOST($0x20)
	GATHER(R4)
	WITH_BLOCK(VCMEQ, $0x5C)
	GATHER(R5)
	ORR    R5, R4
	MOVD.P R4, 8(R1)
	SPACES
	GATHER(R4)
	MVN    R4, R4
	MOVD.P R4, 8(R2)
	SUBS   $64, R3
	BGT    block

	VMOV V29.D[0], R4
	VMOV V29.D[1], R5
	ORR  R5, R4
	TST  $0x8080808080808080, R4
	CSET EQ, R4
	MOVB R4, ascii+32(FP)
	RET

#define NEXT_CLASS GATHER(R2); MOVD.P R2, 8(R1)

// func classifyNEON(block *[64]byte, c *classes)
TEXT ·classifyNEON(SB), NOSPLIT, $0-16
	MOVD block+0(FP), R0
	MOVD c+8(FP), R1
	LOAD_TABLES
	VLD1 (R0), [V0.B16, V1.B16, V2.B16, V3.B16]
	WITH_BLOCK(VCMEQ, $0x22); NEXT_CLASS                           // quote
	WITH_BLOCK(VCMEQ, $0x5C); NEXT_CLASS                           // backslash
	WITH_BLOCK(VAND, $0xE0); WITH_RESULTS(VCMEQ, $0); NEXT_CLASS    // control
	SPACES; NEXT_CLASS
	WITH_BLOCK(VORR, $0x20); WITH_RESULTS(VCMEQ, $0x7B); NEXT_CLASS // [ and {
	WITH_BLOCK(VORR, $0x20); WITH_RESULTS(VCMEQ, $0x7D); NEXT_CLASS // ] and }
	WITH_BLOCK(VCMEQ, $0x2C); NEXT_CLASS                           // comma
	WITH_BLOCK(VCMEQ, $0x3A); NEXT_CLASS                           // colon
	WITH_BLOCK(VEOR, $0x30); AT_MOST($9); NEXT_CLASS               // digit
	WITH_BLOCK(VCMEQ, $0x30); NEXT_CLASS                           // zero
	WITH_BLOCK(VCMEQ, $0x2D); NEXT_CLASS                           // minus
	WITH_BLOCK(VCMEQ, $0x2E); NEXT_CLASS                           // point
	RET

// func seekClassesOf(block *[64]byte, c *seekClasses)
TEXT ·seekClassesOf(SB), NOSPLIT, $0-16
	MOVD block+0(FP), R0
	MOVD c+8(FP), R1
	LOAD_TABLES
	VLD1 (R0), [V0.B16, V1.B16, V2.B16, V3.B16]
	WITH_BLOCK(VCMEQ, $0x22); NEXT_CLASS                           // quote
	WITH_BLOCK(VCMEQ, $0x5C); NEXT_CLASS                           // backslash
	WITH_BLOCK(VORR, $0x20); WITH_RESULTS(VCMEQ, $0x7B); NEXT_CLASS // [ and {
	WITH_BLOCK(VORR, $0x20); WITH_RESULTS(VCMEQ, $0x7D); NEXT_CLASS // ] and }
	WITH_BLOCK(VCMEQ, $0x2C); NEXT_CLASS                           // comma
	RET

// func layOutNEON(block *[64]byte, c *layoutClasses)
TEXT ·layOutNEON(SB), NOSPLIT, $0-16
	MOVD block+0(FP), R0
	MOVD c+8(FP), R1
	LOAD_TABLES
	VLD1 (R0), [V0.B16, V1.B16, V2.B16, V3.B16]
	WITH_BLOCK(VCMEQ, $0x22); NEXT_CLASS // quote
	WITH_BLOCK(VCMEQ, $0x5C); NEXT_CLASS // backslash
	SPACES; NEXT_CLASS

	// The lookup for space serves any characters whose low nibbles differ. The 0xFF keeps a zero from finding itself.
	VMOVQ $0x00000000000000FF, $0x00007D2C7B3A0000, V30
	SPACES; GATHER(R3)                    // , : { }
	VMOVQ $0x00000000000000FF, $0x00005D005B000000, V30
	SPACES; GATHER(R2)                    // [ ]
	ORR    R3, R2
	MOVD.P R2, 8(R1)
	VMOVQ $0x0026000000E200FF, $0x003E003C00000000, V30
	SPACES; NEXT_CLASS                    // 0xE2 & < >
	RET

// func encodeBase64NEON(dst *byte, src []byte, alphabet *[64]byte) int
TEXT ·encodeBase64NEON(SB), NOSPLIT, $0-48
	MOVD  dst+0(FP), R0
	MOVD  src_base+8(FP), R1
	MOVD  src_len+16(FP), R2
	MOVD  alphabet+32(FP), R3
	VLD1  (R3), [V16.B16, V17.B16, V18.B16, V19.B16]
	VMOVI $63, V20.B16
	MOVD  $0, R4

group:
	SUBS $48, R2
	BLT  done

	// The load deals the first, second and third byte of each three to a register of its own.
	VLD3.P 48(R1), [V0.B16, V1.B16, V2.B16]
	VUSHR  $2, V0.B16, V4.B16
	VUSHR  $4, V1.B16, V5.B16
	VSLI   $4, V0.B16, V5.B16
	VUSHR  $6, V2.B16, V6.B16
	VSLI   $2, V1.B16, V6.B16
	VAND   V20.B16, V5.B16, V5.B16
	VAND   V20.B16, V6.B16, V6.B16
	VAND   V20.B16, V2.B16, V7.B16
	VTBL   V4.B16, [V16.B16, V17.B16, V18.B16, V19.B16], V4.B16
	VTBL   V5.B16, [V16.B16, V17.B16, V18.B16, V19.B16], V5.B16
	VTBL   V6.B16, [V16.B16, V17.B16, V18.B16, V19.B16], V6.B16
	VTBL   V7.B16, [V16.B16, V17.B16, V18.B16, V19.B16], V7.B16
	VST4.P [V4.B16, V5.B16, V6.B16, V7.B16], 64(R0)
	ADD    $48, R4
	B      group

done:
	MOVD R4, ret+40(FP)
	RET

// VALUE looks x up in both halves of the table. A lookup out of range gives 0, so taking
// one away leaves 0xFF for any character that is not in the alphabet.
#define VALUE(x) \
	VTBL x.B16, [V16.B16, V17.B16, V18.B16, V19.B16], V4.B16; \
	VEOR V24.B16, x.B16, x.B16; \
	VTBL x.B16, [V20.B16, V21.B16, V22.B16, V23.B16], x.B16; \
	VORR V4.B16, x.B16, x.B16; \
	VSUB V25.B16, x.B16, x.B16

// func decodeBase64NEON(dst *byte, src []byte, values *[128]byte) int
TEXT ·decodeBase64NEON(SB), NOSPLIT, $0-48
	MOVD   dst+0(FP), R0
	MOVD   src_base+8(FP), R1
	MOVD   src_len+16(FP), R2
	MOVD   values+32(FP), R3
	VLD1.P 64(R3), [V16.B16, V17.B16, V18.B16, V19.B16]
	VLD1   (R3), [V20.B16, V21.B16, V22.B16, V23.B16]
	VMOVI  $64, V24.B16
	VMOVI  $1, V25.B16
	MOVD   $0, R4

group:
	SUBS   $64, R2
	BLT    done
	VLD4.P 64(R1), [V0.B16, V1.B16, V2.B16, V3.B16]
	VALUE(V0)
	VALUE(V1)
	VALUE(V2)
	VALUE(V3)
	VORR   V0.B16, V1.B16, V4.B16
	VORR   V2.B16, V3.B16, V5.B16
	VORR   V4.B16, V5.B16, V4.B16
	VMOV   V4.D[0], R5
	VMOV   V4.D[1], R6
	ORR    R6, R5
	TST    $0x8080808080808080, R5
	BNE    done
	VUSHR  $4, V1.B16, V4.B16
	VSLI   $2, V0.B16, V4.B16
	VUSHR  $2, V2.B16, V5.B16
	VSLI   $4, V1.B16, V5.B16
	VMOV   V3.B16, V6.B16
	VSLI   $6, V2.B16, V6.B16
	VST3.P [V4.B16, V5.B16, V6.B16], 48(R0)
	ADD    $64, R4
	B      group

done:
	MOVD R4, ret+40(FP)
	RET

// This is the check of Keiser and Lemire. The tables are those that asmgen/utf8.go derives.
//
// func validNEON(text *byte, n int) bool
TEXT ·validNEON(SB), NOSPLIT, $0-17
	MOVD  text+0(FP), R0
	MOVD  n+8(FP), R1
	VMOVQ $0x0202020202020202, $0x6119010580808080, V20
	VMOVQ $0xe3e3e3c3838387af, $0xe3e3f3e3e3e3e3e3, V21
	VMOVQ $0x0101010101010101, $0x01010101d6d6ceae, V22
	VMOVI $15, V23.B16
	VMOVI $0x80, V24.B16
	VMOVI $0xE0, V25.B16
	VMOVI $0xF0, V26.B16
	VMOVI $0, V1.B16 // the previous 16 bytes
	VMOVI $0, V2.B16 // the errors

chunk:
	VLD1.P 16(R0), [V0.B16]
	VEXT   $15, V0.B16, V1.B16, V3.B16
	VUSHR  $4, V3.B16, V4.B16
	VTBL   V4.B16, [V20.B16], V4.B16
	VAND   V23.B16, V3.B16, V3.B16
	VTBL   V3.B16, [V21.B16], V3.B16
	VUSHR  $4, V0.B16, V5.B16
	VTBL   V5.B16, [V22.B16], V5.B16
	VAND   V3.B16, V4.B16, V3.B16
	VAND   V5.B16, V3.B16, V3.B16

	// Two continuations in a row are right exactly after a lead byte of three or four.
	VEXT  $14, V0.B16, V1.B16, V4.B16
	VUMIN V25.B16, V4.B16, V4.B16
	VCMEQ V25.B16, V4.B16, V4.B16
	VEXT  $13, V0.B16, V1.B16, V5.B16
	VUMIN V26.B16, V5.B16, V5.B16
	VCMEQ V26.B16, V5.B16, V5.B16
	VORR  V5.B16, V4.B16, V4.B16
	VAND  V24.B16, V4.B16, V4.B16
	VEOR  V4.B16, V3.B16, V3.B16
	VORR  V3.B16, V2.B16, V2.B16
	VMOV  V0.B16, V1.B16
	SUBS  $16, R1
	BGT   chunk

	VMOV V2.D[0], R2
	VMOV V2.D[1], R3
	ORR  R3, R2
	CMP  $0, R2
	CSET EQ, R2
	MOVB R2, ret+16(FP)
	RET

// func copyPlainNEON(dst *byte, s string, set *[16]byte, low, high byte) int
TEXT ·copyPlainNEON(SB), NOSPLIT, $0-48
	MOVD  dst+0(FP), R0
	MOVD  s_base+8(FP), R1
	MOVD  s_len+16(FP), R2
	MOVD  set+24(FP), R3
	MOVBU low+32(FP), R4
	MOVBU high+33(FP), R5
	VLD1  (R3), [V20.B16]
	VDUP  R4, V21.B16
	VDUP  R5, V22.B16
	VMOVI $15, V23.B16
	VMOVI $0x5C, V24.B16
	VMOVI $0x1F, V25.B16
	AND   $~15, R2
	MOVD  $0, R3

chunk:
	CMP    R2, R3
	BEQ    done
	VLD1.P 16(R1), [V0.B16]
	VST1.P [V0.B16], 16(R0)
	VAND   V23.B16, V0.B16, V1.B16
	VTBL   V1.B16, [V20.B16], V1.B16
	VCMEQ  V0.B16, V1.B16, V1.B16
	VCMEQ  V24.B16, V0.B16, V2.B16
	VUMIN  V25.B16, V0.B16, V3.B16
	VCMEQ  V0.B16, V3.B16, V3.B16
	VUMAX  V21.B16, V0.B16, V4.B16 // clamping leaves alone the bytes from low to high
	VUMIN  V22.B16, V4.B16, V4.B16
	VCMEQ  V0.B16, V4.B16, V4.B16
	VORR   V2.B16, V1.B16, V1.B16
	VORR   V4.B16, V3.B16, V3.B16
	VORR   V3.B16, V1.B16, V1.B16
	VMOV   V1.D[0], R4
	VMOV   V1.D[1], R5
	CBNZ   R4, marked
	ADD    $8, R3
	MOVD   R5, R4
	CBNZ   R4, marked
	ADD    $8, R3
	B      chunk

marked:
	RBIT R4, R4
	CLZ  R4, R4
	ADD  R4>>3, R3, R3

done:
	MOVD R3, ret+40(FP)
	RET
