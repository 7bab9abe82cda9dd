package walk

import (
	"math"
	"reflect"

	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/token"
)

// Package reflect passes a float32 as a float64, which makes a signalling NaN quiet.
// These functions take a NaN of 32 bits by its address instead.

func floatOf(v reflect.Value) float64 {
	if f := v.Float(); !math.IsNaN(f) || v.Kind() == reflect.Float64 {
		return f
	}
	return token.Widen(*mem.AddrOf[float32](v))
}

func setFloat(v reflect.Value, f float64) {
	v.SetFloat(f)
	if math.IsNaN(f) && v.Kind() == reflect.Float32 {
		*mem.AddrOf[float32](v) = token.ToFloat32(f)
	}
}

func partsOf(v reflect.Value) [2]float64 {
	if v.Kind() == reflect.Complex128 {
		return [2]float64{real(v.Complex()), imag(v.Complex())}
	}
	c := *mem.AddrOf[complex64](v)
	return [2]float64{token.Widen(real(c)), token.Widen(imag(c))}
}

func setParts(v reflect.Value, parts [2]float64) {
	if v.Kind() == reflect.Complex128 {
		v.SetComplex(complex(parts[0], parts[1]))
		return
	}
	*mem.AddrOf[complex64](v) = complex(token.ToFloat32(parts[0]), token.ToFloat32(parts[1]))
}
