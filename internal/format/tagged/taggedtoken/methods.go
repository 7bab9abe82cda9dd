package taggedtoken

import (
	"reflect"
	"slices"

	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
	"github.com/godwit-codec/godwit/internal/walk"
)

// Methods are a format's own marshaler and unmarshaler, which deal in one encoded value.
type Methods struct {
	Name                   string       // of the marshaler's method
	Marshaler, Unmarshaler reflect.Type // the interfaces
	// These call the methods of self, which has them.
	Marshal   func(self any) ([]byte, error)
	Unmarshal func(self any, data []byte) error
}

// Rule is the plan.Rule for the types that have the methods.
func (m *Methods) Rule(b *plan.Builder, n *plan.Node) bool {
	if !b.HasMethods(n.Type, m.Marshaler, m.Unmarshaler) {
		return false
	}
	encode := func(w token.Writer, v reflect.Value) error {
		data, err := m.Marshal(v.Addr().Interface())
		if err != nil {
			return fault.From(err, fault.NoOffset)
		}
		return w.Raw(data)
	}
	decode := func(r token.Reader, v reflect.Value) error {
		if tagged, ok := r.(*Reader); ok && tagged.peeked > 0 {
			tagged.Pos = tagged.item.At // the method expects no mark that means nothing
		}
		view, err := walk.Raw(r, n.Planner)
		if err != nil {
			return err
		}
		return m.Unmarshal(v.Addr().Interface(), slices.Clip(view))
	}
	n.Kind, n.Hook = plan.Custom, &plan.Hook{Name: m.Name, TakesNil: true, Encode: encode, Decode: decode}
	return true
}
