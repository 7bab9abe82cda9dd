//go:build !godwit.safe

package gencompact

import (
	"time"

	"github.com/godwit-codec/godwit/genrt"
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/format/compact/compacttoken"
	"github.com/godwit-codec/godwit/internal/format/compact/compactwalk"
	"github.com/godwit-codec/godwit/internal/gen/shape/compactshape"
	"github.com/godwit-codec/godwit/internal/mem"
)

// A BinaryWriter is compact.BinaryWriter.
type BinaryWriter = compacttoken.BinaryWriter

// Serializes adds to a result of [Encodes] the function for compact.MakeSerializer.
func Serializes[T any](encodes genrt.Func, f func(w BinaryWriter, n *genrt.Node, depth int, v *T) error, fingerprint uint64) genrt.Func {
	encodes.Call.(*writing).serializer = func(n *genrt.Node) core.Code {
		if compactshape.WholeFingerprint(n.Plan) != fingerprint {
			return nil
		}
		return compacttoken.Generated[T](func(other func(BinaryWriter, *T) error) func(BinaryWriter, *T) error {
			return func(w BinaryWriter, v *T) error {
				if _, stock := w.(*compacttoken.Buffer); stock || w == nil || v == nil {
					return other(w, v)
				}
				if err := f(w, n, 0, v); err != nil {
					return core.ProfileOf(n.Plan.Planner).Finish(err)
				}
				return nil
			}
		})
	}
	return encodes
}

// Serialize hands *v, which has depth containers around it, to w by another back end.
func Serialize[T any](w BinaryWriter, n *genrt.Node, depth int, v *T) error {
	return compactwalk.Serialize(w, n.Plan, n.Type.Value(mem.Pointer(v)), depth, false)
}

// WriteTime hands the parts of t to w.
func WriteTime(w BinaryWriter, t time.Time) { compacttoken.WriteTime(w, t) }
