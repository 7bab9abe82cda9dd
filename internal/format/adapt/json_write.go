package adapt

import (
	"slices"
	"strings"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/fault"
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
	if w.Out().Config.Has(config.Canonical) {
		if err := v.sort(w); err != nil {
			return err
		}
	}
	return walk.WriteMap(w, len(v.items), func(i int) error {
		member := v.items[i]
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

// sort puts an object's members in the order of their keys' encodings.
func (v *jsonValue) sort(w token.Writer) error {
	for _, member := range v.items {
		encoded, err := w.Out().Capture(func() error { return w.String(member.key) })
		if err != nil {
			return err
		}
		member.order = string(encoded)
	}
	slices.SortFunc(v.items, func(a, b *jsonValue) int { return strings.Compare(a.order, b.order) })
	for i := 1; i < len(v.items); i++ {
		if key := v.items[i].key; key == v.items[i-1].key {
			return fault.New(fault.ErrDuplicateKey, fault.NoOffset, "MarshalJSON returned the key %q twice", fault.Clip(key))
		}
	}
	return nil
}
