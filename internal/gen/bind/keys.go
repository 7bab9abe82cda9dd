//go:build !godwit.safe

package bind

import (
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// IntegerKey returns the map key at p, in two's complement if it is signed.
func IntegerKey(key *plan.Node, p mem.Pointer) (x uint64) {
	switch key.Bits {
	case 8:
		x = uint64(*(*uint8)(p))
	case 16:
		x = uint64(*(*uint16)(p))
	case 32:
		x = uint64(*(*uint32)(p))
	default:
		x = *(*uint64)(p)
	}
	if unused := 64 - key.Bits; key.Kind == plan.Int {
		x = uint64(int64(x) << unused >> unused)
	}
	return x
}

// SetIntegerKey is the inverse of [IntegerKey]. It reports whether x fits.
func SetIntegerKey(key *plan.Node, p mem.Pointer, x uint64) bool {
	switch {
	case key.Kind == plan.Int && !token.FitsInt(int64(x), key.Bits), key.Kind == plan.Uint && !token.FitsUint(x, key.Bits):
		return false
	case key.Bits == 8:
		*(*uint8)(p) = uint8(x)
	case key.Bits == 16:
		*(*uint16)(p) = uint16(x)
	case key.Bits == 32:
		*(*uint32)(p) = uint32(x)
	default:
		*(*uint64)(p) = x
	}
	return true
}
