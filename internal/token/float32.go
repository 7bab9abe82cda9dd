package token

import "math"

// Go's conversions between the two widths make a signalling NaN quiet. These keep
// its bits, so that a float32 can pass through a Writer or a Reader unchanged.

const fractionGap = 52 - 23 // the bits of fraction that a float64 has more

// Widen returns x as a float64.
func Widen(x float32) float64 {
	if f := float64(x); !math.IsNaN(f) {
		return f
	}
	word := uint64(math.Float32bits(x))
	return math.Float64frombits(word>>31<<63 | 0x7ff<<52 | word&(1<<23-1)<<fractionGap)
}

// ToFloat32 is the inverse of [Widen], and rounds any other f.
func ToFloat32(f float64) float32 {
	word := math.Float64bits(f)
	if !math.IsNaN(f) || word&(1<<fractionGap-1) != 0 {
		return float32(f)
	}
	return math.Float32frombits(uint32(word>>63<<31 | 0xff<<23 | word>>fractionGap&(1<<23-1)))
}
