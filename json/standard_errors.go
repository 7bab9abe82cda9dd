package json

import (
	"encoding/json"
	"reflect"

	"github.com/godwit-codec/godwit/internal/mem"
)

// Code that a program does not own, such as a web framework's, looks for the error types
// of encoding/json. These methods give it what it looks for.

// As lets errors.As find e as encoding/json's type.
func (e *SyntaxError) As(target any) bool {
	return setTarget(target, withText(&json.SyntaxError{Offset: e.Offset}, "msg", e.Error()))
}

// As lets errors.As find e as encoding/json's type.
func (e *UnmarshalTypeError) As(target any) bool {
	return setTarget(target, &json.UnmarshalTypeError{Value: e.Value, Type: e.Type, Offset: e.Offset, Struct: e.Struct, Field: e.Field})
}

// As lets errors.As find e as encoding/json's type.
func (e *InvalidUnmarshalError) As(target any) bool {
	return setTarget(target, &json.InvalidUnmarshalError{Type: e.Type})
}

// As lets errors.As find e as encoding/json's type.
func (e *UnsupportedTypeError) As(target any) bool {
	return setTarget(target, &json.UnsupportedTypeError{Type: e.Type})
}

// As lets errors.As find e as encoding/json's type.
func (e *UnsupportedValueError) As(target any) bool {
	return setTarget(target, &json.UnsupportedValueError{Value: e.Value, Str: e.Str})
}

// setTarget stores e through target, if that points to its type.
func setTarget[E any](target any, e *E) bool {
	p, ok := target.(**E)
	if ok {
		*p = e
	}
	return ok
}

// withText sets an unexported string of one of encoding/json's errors, which has no
// other way to get its words. If a release has no such field, e stays as it is.
func withText[E any](e *E, field, text string) *E {
	if f := reflect.ValueOf(e).Elem().FieldByName(field); f.Kind() == reflect.String {
		mem.Expose(f).SetString(text)
	}
	return e
}
