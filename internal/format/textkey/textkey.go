//go:build !godwit.safe

package textkey

import (
	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/format/json/jsonwire"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
)

// Speller returns the text of the plain keys of the map n.
func Speller(n *plan.Node) fast.Speller {
	switch bits := n.Key.Bits; n.Key.Kind {
	case plan.Int:
		return func(b []byte, p mem.Pointer) []byte { return jsonwire.AppendInt(b, mem.LoadInt(p, bits)) }
	case plan.Uint:
		return func(b []byte, p mem.Pointer) []byte { return jsonwire.AppendUint(b, mem.LoadUint(p, bits)) }
	}
	return nil
}

// StoreInteger stores an integer of n's type at p, if text is its usual form.
func StoreInteger(n *plan.Node, p mem.Pointer, text []byte) bool {
	if n.Kind == plan.Int {
		x, end, ok := jsonwire.ParseInt(text, 0)
		return ok && end == len(text) && (x != 0 || end == 1) && n.StoreInteger(p, uint64(x))
	}
	x, end, ok := jsonwire.ParseUint(text, 0)
	return ok && end == len(text) && n.StoreInteger(p, x)
}
