package walk

import (
	"strconv"

	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// A key is the label of a field or of a variant, as the input has it.
type key struct {
	at     int
	kind   token.Kind // KindString for text or bytes
	number int64      // if kind is KindInt
	name   []byte     // otherwise a view of the text or, for any other kind, of the encoding
}

func (k *key) step() fault.Step {
	switch k.kind {
	case token.KindString:
		return fault.Step{Name: fault.Clip(k.name)}
	case token.KindInt:
		return fault.Step{Name: strconv.FormatInt(k.number, 10), Indexed: true}
	}
	return fault.Step{Name: "?", Indexed: true}
}

// is reports whether k is the text name.
func (k *key) is(name string) bool { return k.kind == token.KindString && string(k.name) == name }

// variant returns the variant of the union n that k stands for, or nil.
func (k *key) variant(n *plan.Node) (v *plan.Variant) {
	switch k.kind {
	case token.KindString:
		v = n.Union.Labelled(k.name)
	case token.KindInt:
		var space [20]byte
		v = n.Union.Labelled(strconv.AppendInt(space[:0], k.number, 10))
	}
	if v != nil && n.Exact && !n.Planner.Traits.Text && v.Numbered != (k.kind == token.KindInt) {
		return nil
	}
	return v
}

// readKey consumes the key of a struct or a union.
func readKey(r token.Reader, p *plan.Planner) (k key, err error) {
	k.kind = token.KindString
	if !p.Traits.Text {
		k.kind, err = peekUntagged(r)
		if err != nil {
			return k, err
		}
	}
	k.at = r.Offset()
	switch {
	case k.kind == token.KindString, k.kind == token.KindBytes && !r.In().Exact():
		k.kind = token.KindString
		k.name, err = r.Key()
	case k.kind == token.KindInt:
		k.number, err = r.Int(64)
	default:
		k.name, err = r.Raw()
	}
	return k, err
}

// readLabel consumes a value that is the name or the number of a variant.
func readLabel(r token.Reader) (k key, err error) {
	k.kind, err = peekUntagged(r)
	if err != nil {
		return k, err
	}
	k.at = r.Offset()
	if k.kind == token.KindInt {
		k.number, err = r.Int(64)
		return k, err
	}
	k.kind = token.KindString
	k.name, err = r.Text()
	return k, err
}

// skipValue passes over the value of the key k, and allocates nothing unless that fails.
func skipValue(r token.Reader, k *key) error {
	var space [fault.ClipSize]byte // the view does not outlast Skip
	kept := key{kind: k.kind, number: k.number, name: space[:copy(space[:], k.name)]}
	if err := r.Skip(); err != nil {
		return fault.At(err, kept.step())
	}
	return nil
}
