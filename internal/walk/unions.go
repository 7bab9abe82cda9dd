package walk

import (
	"reflect"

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
	switch kind, err := r.Peek(); {
	case err != nil:
		return err
	case !n.Exact && (kind == token.KindString || kind == token.KindInt):
		return decodeBare(r, n, v)
	case n.Union.Discriminator != "":
		return decodeDiscriminated(r, n, v)
	}
	at := r.Offset()
	count, err := ReadMap(r, nil, func(i int) error {
		k, err := readKey(r, n.Planner)
		if err != nil {
			return err
		}
		variant := k.variant(n)
		switch {
		case i > 0:
			return fault.New(fault.ErrType, k.at, "found a second key, want only the variant's name")
		case variant == nil:
			return token.Refuse(r, UnknownVariant(k.step().Name, k.at))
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

// decodeBare reads a variant that has no data from its label alone, as Rust writes one.
func decodeBare(r token.Reader, n *plan.Node, v reflect.Value) error {
	start := r.Mark()
	k, err := readLabel(r)
	if err != nil {
		return err
	}
	variant := k.variant(n)
	if variant != nil && variant.HasNoData() {
		return setVariant(r, variant, v, k.at, func(reflect.Value) error { return nil })
	}
	e := fault.Mismatch(k.at, k.kind.String(), "map")
	if variant == nil {
		e = UnknownVariant(k.step().Name, k.at)
	}
	r.Rewind(start)
	return token.Refuse(r, e)
}

func decodeDiscriminated(r token.Reader, n *plan.Node, v reflect.Value) error {
	if labels := &r.In().Scratch.Labels; !labels.InUse {
		labels.InUse = true
		defer labels.Forget() // even if a hook panics, since offsets mean nothing in the next value
	}
	at := r.Offset()
	variant, err := findVariant(r, n)
	if err != nil {
		return err
	}
	body := variant.Body()
	return setVariant(r, variant, v, at, func(fields reflect.Value) error {
		if grouper, ok := r.(plan.FieldGrouper); ok {
			grouper.ExpectFields(body.Layout)
		}
		if err := decodeStruct(r, body, fields, token.KindMap, n.Union.Discriminator); err != nil {
			return fault.For(err, body.Type)
		}
		return nil
	})
}

// setVariant sets v to a variant from offset at that is a struct or a pointer to one,
// once fill has read that struct.
func setVariant(r token.Reader, variant *plan.Variant, v reflect.Value, at int, fill func(reflect.Value) error) error {
	body := variant.Body()
	if err := r.In().Charge(1, body.Type.Size()+variant.Type.Size(), at); err != nil {
		return err
	}
	held := reflect.New(body.Type)
	if err := fill(held.Elem()); err != nil {
		return err
	}
	if body == variant.Node {
		v.Set(held.Elem())
		return nil
	}
	typed := reflect.New(variant.Type).Elem() // which may be a named pointer type
	typed.Set(held)
	v.Set(typed)
	return nil
}
