package adapt

import (
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
	"github.com/godwit-codec/godwit/internal/walk"
)

// writeJSON writes the JSON value in data in the format's own kinds.
func writeJSON(w token.Writer, data []byte) error {
	p := parser{string(data), w.Out()}
	v, err := p.whole()
	if err != nil {
		return err
	}
	return v.write(w)
}

func (v *jsonValue) write(w token.Writer) error {
	switch v.kind {
	case token.KindNil:
		return w.Nil()
	case token.KindBool:
		return w.Bool(v.text == "true")
	case token.KindString:
		return w.String(v.text)
	case token.KindArray:
		return walk.WriteArray(w, len(v.items), func(i int) error { return v.items[i].write(w) })
	case token.KindMap:
		return v.writeMembers(w)
	}
	return v.number.write(w)
}

func (v *jsonValue) writeMembers(w token.Writer) error {
	order, err := v.order(w)
	if err != nil {
		return err
	}
	return walk.WriteMap(w, len(v.items), func(i int) error {
		member := v.items[i]
		if order != nil {
			member = v.items[order[i]]
		}
		err := w.Key(i, member.key)
		if err == nil {
			err = member.write(w)
		}
		if err != nil {
			return fault.At(err, fault.Name(member.key))
		}
		return nil
	})
}

// order returns the indexes of an object's members in the order of their keys' encodings
// under Canonical, and otherwise nil.
func (v *jsonValue) order(w token.Writer) ([]uint64, error) {
	sorter, canonical := w.Out().Config.Sorting.(plan.Sorter)
	if !canonical {
		return nil, nil
	}
	names := make([]string, len(v.items))
	for i, member := range v.items {
		names[i] = member.key
	}
	order, distinct, err := sorter.OrderNames(w, names)
	if err == nil && !distinct {
		err = fault.New(fault.ErrDuplicateKey, fault.NoOffset, "MarshalJSON returned a key twice")
	}
	return order, err
}
