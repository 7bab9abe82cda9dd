package jsonwire

import "math"

// AppendGoCodecFloat appends f, which must be finite, as go-codec writes it: a
// whole number keeps ".0" while its type has bits for a fraction, and an
// exponent has at least two digits.
func AppendGoCodecFloat(b []byte, f float64, bits int) []byte {
	fractionEnds := float64(1 << 52)
	if bits == 32 {
		b, fractionEnds = AppendFloat32(b, float32(f)), 1<<23
	} else {
		b = AppendFloat64(b, f)
	}
	switch abs, n := math.Abs(f), len(b); {
	case abs < fractionEnds && abs == float64(int64(abs)):
		return append(b, ".0"...)
	case abs < 1e-6 && b[n-2] == '-':
		return append(b[:n-1], '0', b[n-1])
	}
	return b
}
