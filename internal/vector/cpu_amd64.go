//go:build !purego

package vector

// Available reports whether the CPU can run the kernels, which need AVX2.
var Available = detectAVX2()

func cpuid(leaf, subleaf uint32) (eax, ebx, ecx, edx uint32)

// xgetbv returns the low half of XCR0: the registers that the system saves.
func xgetbv() uint32

func detectAVX2() bool {
	const (
		osxsaveAndAVX = 1<<27 | 1<<28 // leaf 1, ECX
		xmmAndYMM     = 1<<1 | 1<<2   // XCR0
		avx2          = 1 << 5        // leaf 7, EBX
	)
	if maxLeaf, _, _, _ := cpuid(0, 0); maxLeaf < 7 {
		return false
	}
	if _, _, ecx, _ := cpuid(1, 0); ecx&osxsaveAndAVX != osxsaveAndAVX || xgetbv()&xmmAndYMM != xmmAndYMM {
		return false
	}
	_, ebx, _, _ := cpuid(7, 0)
	return ebx&avx2 != 0
}

// CountsBits reports whether the CPU has, beside what [Available] says, the instructions
// with which kernels work on masks: POPCNT, PCLMULQDQ and those of BMI1 and BMI2.
func CountsBits() bool {
	const (
		popcntAndCLMUL = 1<<23 | 1<<1 // leaf 1, ECX
		bmi            = 1<<3 | 1<<8  // leaf 7, EBX
	)
	if !Available {
		return false
	}
	_, _, ecx, _ := cpuid(1, 0)
	_, ebx, _, _ := cpuid(7, 0)
	return ecx&popcntAndCLMUL == popcntAndCLMUL && ebx&bmi == bmi
}
