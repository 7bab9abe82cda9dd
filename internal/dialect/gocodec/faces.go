package gocodec

import (
	"fmt"
	"reflect"
)

// This file has what the public packages share.

// Must panics with err, unless that is nil.
func Must(err error) {
	if err != nil {
		panic(err)
	}
}

// Update sets an option of o, and notes if that changes it. Most resets change none.
func Update[T comparable](o *Options, option *T, value T) {
	if *option != value {
		*option, o.Changed = value, true
	}
}

// Parameters returns the list that MessagePack-RPC sends for a body, which is that
// list itself if it is a Many.
func Parameters[Many ~[]any](body any) []any {
	if list, ok := body.(Many); ok {
		return list
	}
	return []any{body}
}

// ExtOfFuncs returns the extension that AddExt registers, or nil if either function is.
func ExtOfFuncs(encode func(reflect.Value) ([]byte, error), decode func(reflect.Value, []byte) error) any {
	if encode == nil || decode == nil {
		return nil
	}
	return funcExt{encode, decode}
}

type funcExt struct {
	encode func(reflect.Value) ([]byte, error)
	decode func(reflect.Value, []byte) error
}

func (x funcExt) WriteExt(v any) []byte {
	data, err := x.encode(reflect.ValueOf(v))
	Must(err)
	return data
}

func (x funcExt) ReadExt(dst any, src []byte) { Must(x.decode(reflect.ValueOf(dst), src)) }
func (x funcExt) ConvertExt(v any) any        { return x.WriteExt(v) }

func (x funcExt) UpdateExt(dst, src any) {
	data, ok := src.([]byte)
	if !ok {
		Must(fmt.Errorf("the extension's content is a %T, want bytes", src))
	}
	x.ReadExt(dst, data)
}

// Register returns r with ext for the named type t, or for what t points to. A nil ext
// removes the registration.
func (l *Library) Register(r *Registry, t reflect.Type, tag uint64, ext any) (*Registry, error) {
	for t != nil && t.Kind() == reflect.Pointer && t.Name() == "" {
		t = t.Elem()
	}
	switch {
	case t == nil || t.PkgPath() == "" || t.Kind() == reflect.Interface || t.Kind() == reflect.Pointer:
		return r, fmt.Errorf("codec: an extension needs a named type that is no pointer or interface, not %v", t)
	case t == l.Raw, t == l.RawExt, t == timeType && l.Edition.FixedTimes:
		return r, nil
	case ext == nil:
		return r.without(t), nil
	}
	x := Extension{Type: t, Tag: tag, Self: reflect.TypeOf(ext) == l.SelfExt}
	x.Bytes, _ = ext.(BytesExt)
	x.Interface, _ = ext.(InterfaceExt)
	return r.with(x), nil
}
