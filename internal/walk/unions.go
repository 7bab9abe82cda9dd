package walk

import (
	"reflect"
	"strconv"

	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// VariantOf returns the variant of the Union node n that the interface v holds.
func VariantOf(n *plan.Node, v reflect.Value) (*plan.Variant, error) {
	variant := n.Union.Of(v.Elem().Type())
	if variant == nil {
		return nil, fault.Unsupported("%v is not a registered variant (see godwit.Union)", v.Elem().Type())
	}
	return variant, nil
}

// UnknownVariant reports that the label at offset at names no variant.
func UnknownVariant(name string, at int) *fault.Error {
	e := fault.New(fault.ErrType, at, "unknown variant %q", fault.Clip(name))
	e.Found = "variant " + fault.Clip(name)
	return e
}

// Unions is the plan.Variants.Walker of every union.
type Unions struct{}

// Encode implements plan.Backend.
func (Unions) Encode(w token.Writer, n *plan.Node, v reflect.Value) error {
	variant, err := VariantOf(n, v)
	if err != nil {
		return err
	}
	held, name := Addressable(v.Elem()), n.Union.Discriminator
	if name == "" {
		only := entry{declared: true, label: variant.Label, node: variant.Node, value: held}
		return writeEntries(w, n, func() ([]entry, error) { return []entry{only}, nil })
	}
	held = reflect.Indirect(held)
	if !held.IsValid() {
		return fault.Unsupported("a nil %v has no fields to put the discriminator among", variant.Type)
	}
	label := reflect.ValueOf(&variant.Name).Elem()
	if variant.Numbered {
		label = reflect.ValueOf(&variant.Number).Elem()
	}
	return encodeStruct(w, variant.Body(), held,
		&entry{declared: true, label: plan.Label{Name: name}, node: n.Planner.Node(label.Type()), value: label})
}

// Decode implements plan.Backend.
func (Unions) Decode(r token.Reader, n *plan.Node, v reflect.Value) error {
	if n.Union.Discriminator != "" {
		return decodeDiscriminated(r, n, v)
	}
	at := r.Offset()
	count, err := ReadMap(r, nil, func(i int) error {
		k, err := readKey(r, n.Planner)
		if err != nil {
			return err
		}
		variant := n.Union.Named(string(k.name))
		switch {
		case i > 0:
			return fault.New(fault.ErrType, k.at, "found a second key, want only the variant's name")
		case variant == nil:
			return token.Refuse(r, UnknownVariant(string(k.name), k.at))
		}
		held := reflect.New(variant.Type).Elem()
		err = r.In().Charge(1, variant.Type.Size(), at)
		if err == nil {
			err = variant.Node.Decode(r, held)
		}
		if err != nil {
			return fault.At(err, fault.Name(variant.Name))
		}
		v.Set(held)
		return nil
	})
	if err == nil && count == 0 {
		return fault.Mismatch(at, "an empty map", "a variant's name as the only key")
	}
	return err
}

func decodeDiscriminated(r token.Reader, n *plan.Node, v reflect.Value) error {
	in, at, start := r.In(), r.Offset(), r.Mark()
	variant, err := findVariant(r, n)
	if err != nil {
		return err
	}
	// Unions nested with their discriminators last are scanned once for each
	// level. Charging for that keeps the time in proportion to the input.
	body := variant.Body()
	if err := in.Charge(1, uintptr(in.Pos-start.Pos)+body.Type.Size(), at); err != nil {
		return err
	}
	r.Rewind(start)
	if grouper, ok := r.(plan.FieldGrouper); ok {
		grouper.ExpectFields(body.Layout)
	}
	held := reflect.New(body.Type)
	if err := decodeStruct(r, body, held.Elem(), token.KindMap, n.Union.Discriminator); err != nil {
		return fault.For(err, body.Type)
	}
	if body == variant.Node {
		held = held.Elem()
	}
	typed := reflect.New(variant.Type).Elem() // which may be a named pointer type
	typed.Set(held)
	v.Set(typed)
	return nil
}

// findVariant reads a map as far as its discriminator. Its errors are hard,
// bar the one for a value that is no map.
func findVariant(r token.Reader, n *plan.Node) (*plan.Variant, error) {
	in, at, name := r.In(), r.Offset(), n.Union.Discriminator
	length, err := r.BeginMap()
	if err != nil {
		return nil, err
	}
	if err := in.Enter(at); err != nil {
		return nil, err
	}
	for i := 0; ; i++ {
		if more, err := r.NextEntry(length, i); err != nil {
			return nil, err
		} else if !more {
			return nil, fault.At(fault.New(fault.ErrMissingField, at, "the discriminator is missing"), fault.Name(name))
		}
		k, err := readKey(r, n.Planner)
		if err != nil {
			return nil, err
		}
		if k.kind == token.KindString && string(k.name) == name {
			break
		}
		step := k.step()
		if err := r.Skip(); err != nil {
			return nil, fault.At(err, step)
		}
	}
	in.Leave()
	variant, err := readVariant(r, n.Union)
	if err != nil {
		return nil, fault.At(fault.Harden(err), fault.Name(name))
	}
	return variant, nil
}

func readVariant(r token.Reader, u *plan.Variants) (*plan.Variant, error) {
	kind, err := r.Peek()
	if err != nil {
		return nil, err
	}
	var label []byte
	at := r.Offset()
	if kind == token.KindInt {
		var number int64
		number, err = r.Int(64)
		label = strconv.AppendInt(nil, number, 10)
	} else {
		label, err = r.Text()
	}
	if err != nil {
		return nil, err
	}
	if variant := u.Named(string(label)); variant != nil {
		return variant, nil
	}
	return nil, UnknownVariant(string(label), at)
}
