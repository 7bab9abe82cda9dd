package gocodec

import (
	"fmt"
	"reflect"
	"slices"
)

// BytesExt is codec.BytesExt.
type BytesExt interface {
	WriteExt(v any) []byte
	ReadExt(dst any, src []byte)
}

// InterfaceExt is codec.InterfaceExt.
type InterfaceExt interface {
	ConvertExt(v any) any
	UpdateExt(dst, src any)
}

// An Extension is what a handle has registered for one type. A format uses
// one of Bytes and Interface, and fails if that is nil.
type Extension struct {
	Type      reflect.Type
	Tag       uint64
	Self      bool // the body is the type's ordinary encoding
	Bytes     BytesExt
	Interface InterfaceExt
}

// A Registry holds the extensions and the interface bindings of a handle. It
// does not change: each method returns a new one, and takes nil as empty.
type Registry struct {
	extensions []Extension
	impls      []impl
	types      typeList // of the extensions
}

type impl struct{ iface, concrete reflect.Type }

// A typeList is comparable, so that handles which extend the same types share
// their plans, whatever the functions.
type typeList interface{ has(t reflect.Type) bool }

// A typeLink is a typeList that is not empty. The empty one is nil.
type typeLink struct {
	first reflect.Type
	rest  typeList
}

func (l typeLink) has(t reflect.Type) bool { return l.first == t || l.rest != nil && l.rest.has(t) }

func (r *Registry) clone() *Registry {
	if r == nil {
		return &Registry{}
	}
	return &Registry{slices.Clone(r.extensions), slices.Clone(r.impls), r.types}
}

// with returns r with x in place of any other extension of its type.
func (r *Registry) with(x Extension) *Registry {
	r = r.clone()
	if known := r.ofType(x.Type); known != nil {
		*known = x
	} else {
		r.extensions, r.types = append(r.extensions, x), typeLink{x.Type, r.types}
	}
	return r
}

// without returns r with no extension of t.
func (r *Registry) without(t reflect.Type) *Registry {
	r = r.clone()
	r.extensions, r.types = slices.DeleteFunc(r.extensions, func(x Extension) bool { return x.Type == t }), nil
	for _, x := range r.extensions {
		r.types = typeLink{x.Type, r.types}
	}
	return r
}

// WithImpl returns r with iface bound to concrete, or to nothing if that is nil.
func (r *Registry) WithImpl(iface, concrete reflect.Type) (*Registry, error) {
	if iface == nil || iface.Kind() != reflect.Interface || concrete != nil && !concrete.Implements(iface) {
		return r, fmt.Errorf("codec: %v does not implement %v", concrete, iface)
	}
	r = r.clone()
	r.impls = append(slices.DeleteFunc(r.impls, func(i impl) bool { return i.iface == iface }), impl{iface, concrete})
	return r, nil
}

func (r *Registry) ofType(t reflect.Type) *Extension {
	return r.Find(func(x *Extension) bool { return x.Type == t })
}

func (r *Registry) ofTag(tag uint64) *Extension {
	return r.Find(func(x *Extension) bool { return x.Tag == tag })
}

// Find returns the first extension that matches, or nil.
func (r *Registry) Find(match func(*Extension) bool) *Extension {
	for i := 0; r != nil && i < len(r.extensions); i++ {
		if x := &r.extensions[i]; match(x) {
			return x
		}
	}
	return nil
}

// implOf returns the type that is bound to iface, or nil.
func (r *Registry) implOf(iface reflect.Type) reflect.Type {
	for i := 0; r != nil && i < len(r.impls); i++ {
		if r.impls[i].iface == iface {
			return r.impls[i].concrete
		}
	}
	return nil
}
