#include "go_asm.h"
#include "textflag.h"

// A Layer of 256 neurons fills the sixteen registers exactly.
#define EACH(step) \
	step(0, Y0); step(32, Y1); step(64, Y2); step(96, Y3); \
	step(128, Y4); step(160, Y5); step(192, Y6); step(224, Y7); \
	step(256, Y8); step(288, Y9); step(320, Y10); step(352, Y11); \
	step(384, Y12); step(416, Y13); step(448, Y14); step(480, Y15)

#define LOAD(offset, sums) VMOVDQU offset(DI), sums
#define STORE(offset, sums) VMOVDQU sums, offset(DI)
#define SUBTRACT(offset, sums) VPSUBW offset(AX), sums, sums
#define ADD(offset, sums) VPADDW offset(AX), sums, sums

// NEXT points AX at the layer of the next of the CX features at BX, or jumps if none is left.
#define NEXT(none) \
	DECQ    CX; \
	JS      none; \
	MOVWQZX (BX)(CX*2), AX; \
	IMULQ   $(2*const_Neurons), AX; \
	ADDQ    SI, AX

// func updateAVX2(sums *Layer, inputs *[Features]Layer, removed, added []Feature)
TEXT ·updateAVX2(SB), NOSPLIT, $0-64
	MOVQ sums+0(FP), DI
	MOVQ inputs+8(FP), SI
	EACH(LOAD)
	MOVQ removed_base+16(FP), BX
	MOVQ removed_len+24(FP), CX

subtract:
	NEXT(subtracted)
	EACH(SUBTRACT)
	JMP subtract

subtracted:
	MOVQ added_base+40(FP), BX
	MOVQ added_len+48(FP), CX

add:
	NEXT(added)
	EACH(ADD)
	JMP add

added:
	EACH(STORE)
	VZEROUPPER
	RET

// ACTIVATE multiplies by the weight first, as that product fits in 16 bits and the square does not.
#define ACTIVATE(offset, unused) \
	VPMAXSW  offset(DI), Y1, Y3; \
	VPMINSW  Y2, Y3, Y3; \
	VPMULLW  offset(SI), Y3, Y4; \
	VPMADDWD Y3, Y4, Y4; \
	VPADDD   Y4, Y0, Y0

// func activateAVX2(sums, weights *Layer) int32
TEXT ·activateAVX2(SB), NOSPLIT, $0-20
	MOVQ         sums+0(FP), DI
	MOVQ         weights+8(FP), SI
	VPXOR        Y0, Y0, Y0
	VPXOR        Y1, Y1, Y1
	MOVL         $const_FullNeuron, AX
	VMOVD        AX, X2
	VPBROADCASTW X2, Y2
	EACH(ACTIVATE)
	VEXTRACTI128 $1, Y0, X1
	VPADDD       X1, X0, X0
	VPHADDD      X0, X0, X0
	VPHADDD      X0, X0, X0
	VMOVD        X0, AX
	MOVL         AX, ret+16(FP)
	VZEROUPPER
	RET
