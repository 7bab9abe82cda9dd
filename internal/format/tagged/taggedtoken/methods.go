package taggedtoken

import (
	"reflect"
	"slices"

	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
	"github.com/godwit-codec/godwit/internal/walk"
)

// Methods returns the rule for a format's own marshaler M and unmarshaler U,
// which deal in one encoded value. name is that of M's method.
func Methods[M, U any](name string, marshal func(M) ([]byte, error), unmarshal func(U, []byte) error) plan.Rule {
	encode := func(w token.Writer, v reflect.Value) error {
		data, err := marshal(v.Addr().Interface().(M))
		if err != nil {
			return fault.From(err, fault.NoOffset)
		}
		return w.Raw(data)
	}
	return func(b *plan.Builder, n *plan.Node) bool {
		if !b.HasMethods(n.Type, reflect.TypeFor[M](), reflect.TypeFor[U]()) {
			return false
		}
		decode := func(r token.Reader, v reflect.Value) error {
			if tagged, ok := r.(*Reader); ok && tagged.peeked > 0 {
				tagged.Pos = tagged.item.At // the method expects no mark that means nothing
			}
			view, err := walk.Raw(r, n.Planner)
			if err != nil {
				return err
			}
			return unmarshal(v.Addr().Interface().(U), slices.Clip(view))
		}
		n.Kind, n.Hook = plan.Custom, &plan.Hook{Name: name, TakesNil: true, Encode: encode, Decode: decode}
		return true
	}
}
