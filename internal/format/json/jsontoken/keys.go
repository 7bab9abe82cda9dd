package jsontoken

import (
	"encoding"
	"reflect"

	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/walk"
)

// Keys is the plan.TextKeys of JSON.
type Keys struct{ walk.TextKeys }

// Text implements plan.TextKeys.
func (k Keys) Text(n *plan.Node, key reflect.Value) (string, error) {
	if !n.Appends {
		return k.TextKeys.Text(n, key)
	}
	if key.Kind() == reflect.Interface {
		key = key.Elem()
	} else if key.Kind() != reflect.Pointer {
		key = key.Addr()
	}
	if !reflect.Indirect(key).IsValid() {
		return "", nil
	}
	var text []byte
	err := plan.Guard(n.Guards(key), func() (err error) {
		text, err = key.Interface().(encoding.TextAppender).AppendText(nil)
		return err
	})
	if err != nil {
		return "", fault.For(err, n.Type)
	}
	return string(text), nil
}
