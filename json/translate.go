package json

import (
	"encoding/json"
	"errors"
	"reflect"
	"strconv"
	"strings"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/json/jsonapi"
	"github.com/godwit-codec/godwit/internal/format/json/jsontoken"
	"github.com/godwit-codec/godwit/internal/format/json/jsonwire"
	"github.com/godwit-codec/godwit/internal/plan"
)

// This file turns a *godwit.Error into what encoding/json returns in its place.

// syntaxError translates e, which reports a problem at data[at].
func syntaxError(e *godwit.Error, data []byte, at int, problem jsonwire.Fault) *SyntaxError {
	syntax := &SyntaxError{Offset: e.Offset, message: e.Detail, origin: origin{e}}
	if at < len(data) {
		syntax.Offset++
	}
	standard := jsonwire.StandardWords(data, at, problem, jsontoken.OnV2)
	switch own := jsonwire.Describe(data, at, problem); {
	case problem == jsonwire.TooDeep, standard != own && at == len(data):
		syntax.message = standard + ": " + e.Detail
	default:
		syntax.message = standard + strings.TrimPrefix(e.Detail, own)
	}
	return syntax
}

// fromMethod returns the error of a user's method or of the standard library
// that caused e, or nil.
func fromMethod(e *godwit.Error) error {
	if standard, ok := e.Err.(*jsontoken.StandardError); ok {
		return standard.Err
	}
	if subject, _ := fault.SubjectOf(e); subject == fault.Foreign {
		return e.Err
	}
	return nil
}

func encodingError(err error) error {
	e := err.(*godwit.Error)
	switch cause := fromMethod(e); {
	case e.Type == nil:
		return e
	case cause != nil:
		return marshalerError(e, cause)
	case e.Err == fault.ErrSyntax:
		return marshalerError(e, &SyntaxError{message: e.Detail, origin: origin{e}})
	case e.Err == fault.ErrLimit:
		return &UnsupportedValueError{Value: reflect.Zero(e.Type), Str: e.Detail, origin: origin{e}}
	case e.Found != "":
		f, _ := strconv.ParseFloat(e.Found, 64) // NaN or an infinity
		v := reflect.ValueOf(f)
		if typed := reflect.New(e.Type).Elem(); typed.CanFloat() {
			typed.SetFloat(f)
			v = typed
		}
		return &UnsupportedValueError{Value: v, Str: e.Found, origin: origin{e}}
	case coreFormat.Plain().Encoding.Node(e.Type).Kind == plan.Unsupported:
		return &UnsupportedTypeError{Type: e.Type, origin: origin{e}}
	}
	return &plainError{origin{e}}
}

func marshalerError(e *godwit.Error, cause error) error {
	m := &MarshalerError{Type: e.Type, Err: cause, cause: e}
	switch n := coreFormat.Plain().Encoding.Node(e.Type); {
	case n.Kind == plan.Text && n.Appends && jsontoken.OnV2:
		m.method = "AppendText"
	case n.Kind == plan.Text:
		m.method = "MarshalText"
	case n.Kind == plan.Custom && jsontoken.IsMethod(n.Hook.Name):
		m.method = n.Hook.Name
	}
	return m
}

// A source is the input that an error is about.
type source struct {
	data   []byte
	base   int64 // the offset of data in the whole input
	origin int64 // where encoding/json counts offsets from
}

// decodingError translates an error about well-formed input, which was being decoded into target.
func decodingError(e *godwit.Error, target any, in source) error {
	if v := reflect.ValueOf(target); v.Kind() != reflect.Pointer || v.IsNil() {
		return &InvalidUnmarshalError{Type: reflect.TypeOf(target), origin: origin{e}}
	}
	switch cause := fromMethod(e).(type) {
	case nil:
	case *UnmarshalTypeError: // from a method that called Unmarshal
		outer := *cause
		outer.Struct, outer.Field = jsonapi.FieldOf(coreFormat.Plain().Decoding, e, cause.Struct, cause.Field)
		return &outer
	case *json.UnmarshalTypeError:
		outer := *cause
		outer.Struct, outer.Field = jsonapi.FieldOf(coreFormat.Plain().Decoding, e, cause.Struct, cause.Field)
		return &outer
	default:
		return cause
	}
	switch {
	case e.Err == fault.ErrUnknownField:
		return &plainError{origin{e}}
	case e.Type == nil || e.Offset < in.base:
		return e
	case e.Found != "" && (e.Err == fault.ErrType || e.Err == fault.ErrOverflow),
		e.Err == fault.ErrUnsupported && coreFormat.Plain().Decoding.Node(e.Type).Kind == plan.Unsupported:
		return typeError(e, reflect.TypeOf(target), in)
	case errors.Is(e, fault.ErrType), errors.Is(e, fault.ErrUnsupported):
		return &plainError{origin{e}}
	}
	return e
}

func typeError(e *godwit.Error, target reflect.Type, in source) error {
	t := &UnmarshalTypeError{Value: "number", Type: e.Type, origin: origin{e}}
	if !jsontoken.OnV2 && coreFormat.Plain().Decoding.Node(e.Type).Kind == plan.Text {
		t.Type = jsonapi.DeclaredType(coreFormat.Plain().Decoding, e, target)
	}
	t.Struct, t.Field = jsonapi.FieldOf(coreFormat.Plain().Decoding, e, "", "")
	at := int(e.Offset - in.base)
	read, _ := jsonwire.Skip(in.data, at, 0)
	switch in.data[at] {
	case '{':
		t.Value, read = "object", at+1
	case '[':
		t.Value, read = "array", at+1
	case '"':
		t.Value = "string"
	case 't', 'f':
		t.Value = "bool"
	}
	switch subject, literal := fault.SubjectOf(e); subject {
	case fault.MapKey:
		t.Value, read = "number "+literal, at+1
	case fault.Number:
		t.Value = "number " + literal
	}
	t.Offset = in.base + int64(read) - in.origin
	return t
}
