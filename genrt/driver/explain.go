package driver

import (
	"reflect"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/tool/explain"
)

// Explain returns what "godwit explain" prints. Unlike [godwit.Codec.Explain]
// it also serves a type that [godwit.For] refuses, and shows each reason.
func Explain[T any](f godwit.Format) ([]byte, error) {
	p, err := core.Format(f).Profile()
	if err != nil {
		return nil, err
	}
	return []byte(explain.Type(p, reflect.TypeFor[T]())), nil
}
