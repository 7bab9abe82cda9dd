package taggedtoken

import (
	"reflect"

	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/token"
)

// StepOfKey returns the step of an error's path that leads through the key at offset at.
// It leaves r anywhere.
func StepOfKey(r *Reader, at int) fault.Step {
	var it Item
	r.Pos = at
	switch err := r.Read(&it); {
	case err != nil:
	case it.Kind == token.KindString, it.Kind == token.KindBytes:
		return fault.Step{Name: fault.Clip(it.Data)}
	case it.Kind == token.KindInt:
		return fault.Key(reflect.ValueOf(int64(it.Arg)))
	case it.Kind == token.KindUint:
		return fault.Key(reflect.ValueOf(it.Arg))
	case it.Kind == token.KindFloat:
		return fault.Key(reflect.ValueOf(it.Float))
	case it.Kind == token.KindBool:
		return fault.Key(reflect.ValueOf(it.Arg != 0))
	}
	return fault.Step{Name: "?", Indexed: true}
}
