package taggedtoken

import (
	"reflect"

	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// ExtKeys is the plan.Rule that makes a token.ExtKey an extension value.
func ExtKeys(_ *plan.Builder, n *plan.Node) bool {
	if n.Type != reflect.TypeFor[token.ExtKey]() {
		return false
	}
	n.Kind, n.Hook = plan.Custom, &plan.Hook{Name: "an extension value", Encode: encodeExtKey, Decode: decodeExtKey}
	return true
}

func encodeExtKey(w token.Writer, v reflect.Value) error {
	key := v.Addr().Interface().(*token.ExtKey)
	return token.Marks(w).Ext(token.Ext{Number: key.Number, Data: []byte(key.Data)})
}

func decodeExtKey(r token.Reader, v reflect.Value) error {
	at := r.Offset()
	number, view, err := r.(token.MarkReader).Ext()
	if err != nil {
		return err
	}
	data, err := r.In().OwnString(view, at)
	*v.Addr().Interface().(*token.ExtKey) = token.ExtKey{Number: number, Data: token.ByteString(data)}
	return err
}
