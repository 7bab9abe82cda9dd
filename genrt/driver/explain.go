package driver

import (
	"reflect"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/tool/explain"
)

// Explain returns what "godwit explain" prints. Unlike [godwit.Codec.Explain]
// it also serves a type that [godwit.For] refuses, and shows each reason.
func Explain[T any](f godwit.Format) ([]byte, error) { return explainUnder[T](f) }

// ExplainNamed is [Explain] under [godwit.FieldNames].
func ExplainNamed[T any](f godwit.Format, style godwit.NameStyle) ([]byte, error) {
	return explainUnder[T](f, config.Option(godwit.FieldNames(style)))
}

func explainUnder[T any](f godwit.Format, opts ...config.Option) ([]byte, error) {
	p, err := core.Format(f).Profile(opts...)
	if err != nil {
		return nil, err
	}
	return []byte(explain.Type(p, reflect.TypeFor[T]())), nil
}
