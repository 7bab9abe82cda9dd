package kvtoken

import (
	"reflect"

	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/kv/kvwire"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
	"github.com/godwit-codec/godwit/internal/walk"
)

// Reference is package walk, with the little that kv must know about Go types.
type Reference struct{}

// Encode implements plan.Backend.
func (Reference) Encode(tw token.Writer, n *plan.Node, v reflect.Value) error {
	if n.Kind == plan.Map && n.Key.Kind == plan.Interface {
		if err := checkKeysDiffer(n, v); err != nil {
			return fault.For(err, n.Type)
		}
	}
	w := tw.(*Writer)
	if n.Kind == plan.Interface && v.Elem().CanFloat() {
		if held := n.Planner.Node(v.Elem().Type()); held.Kind == plan.Float {
			return w.UntypedFloat(v.Elem().Float(), held.Bits)
		}
	}
	if w.Allows(n.Planner.Traits.WatchedDepth) {
		return walk.Encode(w, n, v)
	}
	return walk.Watch(&w.Output, n, v, func() error { return walk.Encode(w, n, v) })
}

// checkKeysDiffer refuses a map with keys such as 1 and "1", whose lines would mingle.
func checkKeysDiffer(n *plan.Node, v reflect.Value) error {
	seen := make(map[string]bool, v.Len())
	for entries := v.MapRange(); entries.Next(); {
		text, err := walk.KeyText(n.Key, entries.Key())
		if err != nil {
			return err
		}
		if seen[text] {
			return fault.New(fault.ErrDuplicateKey, fault.NoOffset, "two keys are both written as %q", fault.Clip(text))
		}
		seen[text] = true
	}
	return nil
}

// Decode implements plan.Backend.
func (Reference) Decode(tr token.Reader, n *plan.Node, v reflect.Value) error {
	r := tr.(*Reader)
	r.ExpectFields(n.Layout)
	err := walk.Decode(r, n, v)
	r.ExpectFields(nil)
	return err
}

// Quote returns the hook of the string option, which writes a bool or a number
// in quotes, and reads it with or without them.
func Quote(n *plan.Node) *plan.Hook {
	scalar := n
	if n.Kind == plan.Pointer {
		scalar = n.Elem
	}
	if scalar.Kind != plan.Bool && scalar.Kind != plan.Int && scalar.Kind != plan.Uint && scalar.Kind != plan.Float {
		return nil
	}
	return &plan.Hook{
		Name:     "the string option",
		TakesNil: true,
		Encode: func(w token.Writer, v reflect.Value) error {
			v = reflect.Indirect(v)
			if !v.IsValid() {
				return w.Nil()
			}
			if scalar.Kind == plan.Float {
				return w.String(string(kvwire.AppendFloat(nil, v.Float(), scalar.Bits, FloatDigits(w.Out().Config))))
			}
			text, _ := walk.KeyText(scalar, v) // which fails for no scalar
			return w.String(text)
		},
		Decode: func(tr token.Reader, v reflect.Value) error {
			r := tr.(*Reader)
			r.unquotes = true
			err := walk.Decode(r, n, v)
			r.unquotes = false
			return err
		},
	}
}
