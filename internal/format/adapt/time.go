package adapt

import (
	"reflect"
	"time"

	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// namedTime is the rule for a type that is defined on time.Time, and so has none of its methods.
func namedTime(b *plan.Builder, n *plan.Node) bool {
	if !isDefinedOnTime(n.Type) {
		return false
	}
	asTime := b.Plain(reflect.TypeFor[time.Time]())
	n.Kind, n.Hook = plan.Custom, &plan.Hook{
		Name:   "time.Time",
		Encode: func(w token.Writer, v reflect.Value) error { return asTime.Encode(w, timeIn(v)) },
		Decode: func(r token.Reader, v reflect.Value) error {
			if empty, err := skipEmpty(r); err != nil || empty {
				v.SetZero()
				return err
			}
			return asTime.Decode(r, timeIn(v))
		},
	}
	return true
}

func timeIn(v reflect.Value) reflect.Value { return reflect.ValueOf(mem.AddrOf[time.Time](v)).Elem() }

// isDefinedOnTime does what ConvertibleTo would, and links far less. No other type can
// have a field of package time's own, with time.Time's name and type for it.
func isDefinedOnTime(t reflect.Type) bool {
	model := reflect.TypeFor[time.Time]()
	if t.Kind() != reflect.Struct || t.NumField() != model.NumField() {
		return false
	}
	f, g := t.Field(0), model.Field(0)
	return f.PkgPath == g.PkgPath && f.Name == g.Name && f.Type == g.Type
}
