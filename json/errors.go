package json

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strconv"

	"github.com/godwit-codec/godwit"
)

// Each of these types has the fields of its namesake in encoding/json, and
// wraps the *godwit.Error that it was made from.

// origin is embedded in the error types. It is empty in one that a user makes.
type origin struct{ cause *godwit.Error }

// Unwrap returns the underlying *godwit.Error.
func (o origin) Unwrap() error {
	if o.cause == nil {
		return nil
	}
	return o.cause
}

// A SyntaxError reports input that is not JSON. Its text starts as that of
// encoding/json does, and goes on to the likely cause, the line and the column.
type SyntaxError struct {
	Offset int64 // how many bytes had been read when the error showed

	message string
	origin
}

func (e *SyntaxError) Error() string {
	if e.cause == nil || e.cause.Line == 0 {
		return e.message
	}
	return fmt.Sprintf("%s (line %d, column %d)", e.message, e.cause.Line, e.cause.Column)
}

// An UnmarshalTypeError reports a value that does not suit its Go type.
type UnmarshalTypeError struct {
	Value  string       // what was found, such as "array" or "number -5"
	Type   reflect.Type // the Go type that could not take it
	Offset int64        // how many bytes had been read when the error showed
	Struct string       // the name of the innermost struct type around the value
	Field  string       // the fields that lead to the value, joined by dots

	origin
}

func (e *UnmarshalTypeError) Error() string {
	target := "value"
	if e.Struct+e.Field != "" {
		target = "struct field " + e.Struct + "." + e.Field
	}
	return fmt.Sprintf("json: cannot unmarshal %s into Go %s of type %v", e.Value, target, e.Type)
}

// An InvalidUnmarshalError reports a target that is nil or no pointer.
type InvalidUnmarshalError struct {
	Type reflect.Type

	origin
}

func (e *InvalidUnmarshalError) Error() string {
	target := "nil"
	if e.Type != nil {
		if e.Type.Kind() != reflect.Pointer {
			target = "non-pointer"
		}
		target += " " + e.Type.String()
	}
	return "json: Unmarshal(" + target + ")"
}

// An UnsupportedTypeError reports a Go type that JSON cannot hold.
type UnsupportedTypeError struct {
	Type reflect.Type

	origin
}

func (e *UnsupportedTypeError) Error() string { return fmt.Sprint("json: unsupported type: ", e.Type) }

// An UnsupportedValueError reports a NaN, an infinity, or a value that has a
// cycle or nests too deeply.
type UnsupportedValueError struct {
	Value reflect.Value // the float, or the zero value of the type where the depth ran out
	Str   string

	origin
}

func (e *UnsupportedValueError) Error() string { return "json: unsupported value: " + e.Str }

// A MarshalerError reports that a MarshalJSON or MarshalText method failed, or
// returned what is not JSON.
type MarshalerError struct {
	Type reflect.Type
	Err  error

	method string
	cause  *godwit.Error
}

func (e *MarshalerError) Error() string {
	return fmt.Sprintf("json: error calling %s for type %v: %v", cmp.Or(e.method, "MarshalJSON"), e.Type, e.Err)
}

// Unwrap returns Err.
func (e *MarshalerError) Unwrap() error { return e.Err }

// As lets errors.As reach the underlying *godwit.Error, and e as encoding/json's type.
func (e *MarshalerError) As(target any) bool {
	if p, ok := target.(**json.MarshalerError); ok {
		*p = withText(&json.MarshalerError{Type: e.Type, Err: e.Err}, "sourceFunc", e.method)
		return true
	}
	p, ok := target.(**godwit.Error)
	ok = ok && e.cause != nil
	if ok {
		*p = e.cause
	}
	return ok
}

// Is lets errors.Is reach the causes of the underlying *godwit.Error.
func (e *MarshalerError) Is(target error) bool { return e.cause != nil && errors.Is(e.cause, target) }

// A plainError is one that encoding/json has no type for, and programs know by its text.
type plainError struct{ origin }

func (e *plainError) Error() string { return "json: " + e.cause.Detail }

// An InvalidUTF8Error is never returned.
//
// Deprecated: it exists for programs that name the type of encoding/json.
type InvalidUTF8Error struct{ S string }

func (e *InvalidUTF8Error) Error() string {
	return "json: invalid UTF-8 in string: " + strconv.Quote(e.S)
}

// An UnmarshalFieldError is never returned.
//
// Deprecated: it exists for programs that name the type of encoding/json.
type UnmarshalFieldError struct {
	Key   string
	Type  reflect.Type
	Field reflect.StructField
}

func (e *UnmarshalFieldError) Error() string {
	return fmt.Sprintf("json: cannot unmarshal object key %q into unexported field %s of type %v", e.Key, e.Field.Name, e.Type)
}
