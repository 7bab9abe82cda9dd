//go:build !godwit.safe

package plan

import (
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/token"
)

// StoreInteger stores x, in two's complement if n is signed, in the value of the
// Int or Uint node n at p. It reports false if x does not fit.
func (n *Node) StoreInteger(p mem.Pointer, x uint64) bool {
	if n.Kind == Int && !token.FitsInt(int64(x), n.Bits) || n.Kind == Uint && !token.FitsUint(x, n.Bits) {
		return false
	}
	mem.StoreUint(p, n.Bits, x)
	return true
}
