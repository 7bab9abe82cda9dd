package gocodec

import (
	"math"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/format/json/jsontoken"
	"github.com/godwit-codec/godwit/internal/format/json/jsonwire"
)

// appendFloat appends f, which must be finite, as go-codec writes it: a
// whole number keeps ".0" while its type has bits for a fraction, and an
// exponent has at least two digits.
func appendFloat(b []byte, f float64, bits int) []byte {
	fractionEnds := float64(1 << 52)
	if bits == 32 {
		b, fractionEnds = jsonwire.AppendFloat32(b, float32(f)), 1<<23
	} else {
		b = jsonwire.AppendFloat64(b, f)
	}
	switch abs, n := math.Abs(f), len(b); {
	case abs < fractionEnds && abs == float64(int64(abs)):
		return append(b, ".0"...)
	case abs < 1e-6 && b[n-2] == '-':
		return append(b[:n-1], '0', b[n-1])
	}
	return b
}

// jsonSpec returns the forms of go-codec's leaves.
func (d *dialect) jsonSpec(c *config.Config) jsontoken.Spec {
	s := jsontoken.StandardSpec(c)
	s.Escaping |= jsonwire.CapitalFFFD
	s.Float, s.NullTime = appendFloat, true
	if amend := d.Edition.JSONSpec; amend != nil {
		amend(&s)
	}
	return s
}
