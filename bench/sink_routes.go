package main

import (
	"fmt"
	"reflect"
	"unsafe"

	"github.com/godwit-codec/godwit/compact"
)

// This file has the two designs that bytecode is measured against. Each covers
// the kinds in the records of the compact-sink table.

// writeReflected looks at each value's kind as it goes.
func writeReflected(w compact.BinaryWriter, v reflect.Value) (err error) {
	switch v.Kind() {
	case reflect.Int:
		w.WriteInt(v.Int())
	case reflect.Uint:
		w.WriteUint(v.Uint())
	case reflect.Uint8:
		w.WriteUint8(uint8(v.Uint()))
	case reflect.String:
		w.WriteString(v.String())
	case reflect.Pointer:
		w.WriteBool(!v.IsNil())
		if !v.IsNil() {
			err = writeReflected(w, v.Elem())
		}
	case reflect.Slice:
		w.WriteInt(int64(v.Len()))
		fallthrough
	case reflect.Array:
		for i, n := 0, v.Len(); i < n && err == nil; i++ {
			err = writeReflected(w, v.Index(i))
		}
	case reflect.Struct:
		for i, n := 0, v.NumField(); i < n && err == nil; i++ {
			err = writeReflected(w, v.Field(i))
		}
	case reflect.Map:
		w.WriteInt(int64(v.Len()))
		for iter := v.MapRange(); err == nil && iter.Next(); {
			err = writeReflected(w, iter.Key())
			if err == nil {
				err = writeReflected(w, iter.Value())
			}
		}
	default:
		err = fmt.Errorf("no case for %v", v.Type())
	}
	return err
}

// A closure writes the value at p, which is of the type that it was made for.
type closure func(w compact.BinaryWriter, p unsafe.Pointer)

// composed reads T once, into closures that call each other.
func composed[T any]() func(compact.BinaryWriter, *T) error {
	write := closureOf(reflect.TypeFor[T]())
	return func(w compact.BinaryWriter, v *T) error {
		write(w, unsafe.Pointer(v))
		return nil
	}
}

func closureOf(t reflect.Type) closure {
	switch t.Kind() {
	case reflect.Int:
		return func(w compact.BinaryWriter, p unsafe.Pointer) { w.WriteInt(int64(*(*int)(p))) }
	case reflect.Uint:
		return func(w compact.BinaryWriter, p unsafe.Pointer) { w.WriteUint(uint64(*(*uint)(p))) }
	case reflect.Uint8:
		return func(w compact.BinaryWriter, p unsafe.Pointer) { w.WriteUint8(*(*uint8)(p)) }
	case reflect.String:
		return func(w compact.BinaryWriter, p unsafe.Pointer) { w.WriteString(*(*string)(p)) }
	case reflect.Pointer:
		elem := closureOf(t.Elem())
		return func(w compact.BinaryWriter, p unsafe.Pointer) {
			target := *(*unsafe.Pointer)(p)
			w.WriteBool(target != nil)
			if target != nil {
				elem(w, target)
			}
		}
	case reflect.Slice:
		elem, size := closureOf(t.Elem()), int(t.Elem().Size())
		return func(w compact.BinaryWriter, p unsafe.Pointer) {
			s := *(*[]byte)(p) // only the header is used, which all slices share
			w.WriteInt(int64(len(s)))
			for i := range len(s) {
				elem(w, unsafe.Add(unsafe.Pointer(unsafe.SliceData(s)), i*size))
			}
		}
	case reflect.Array:
		elem, size, n := closureOf(t.Elem()), int(t.Elem().Size()), t.Len()
		return func(w compact.BinaryWriter, p unsafe.Pointer) {
			for i := range n {
				elem(w, unsafe.Add(p, i*size))
			}
		}
	case reflect.Struct:
		return structClosure(t)
	case reflect.Map:
		return mapClosure(t)
	}
	panic("no closure for " + t.String())
}

func structClosure(t reflect.Type) closure {
	type field struct {
		write  closure
		offset uintptr
	}
	var fields []field
	for f := range t.Fields() {
		fields = append(fields, field{closureOf(f.Type), f.Offset})
	}
	return func(w compact.BinaryWriter, p unsafe.Pointer) {
		for _, f := range fields {
			f.write(w, unsafe.Add(p, f.offset))
		}
	}
}

// mapClosure reuses one key and one value, and so is not safe for concurrent use.
func mapClosure(t reflect.Type) closure {
	writeKey, writeValue := closureOf(t.Key()), closureOf(t.Elem())
	holder, key, value := reflect.New(t), reflect.New(t.Key()), reflect.New(t.Elem())
	return func(w compact.BinaryWriter, p unsafe.Pointer) {
		*(*unsafe.Pointer)(holder.UnsafePointer()) = *(*unsafe.Pointer)(p) // a map is one pointer
		m := holder.Elem()
		w.WriteInt(int64(m.Len()))
		for iter := m.MapRange(); iter.Next(); {
			key.Elem().SetIterKey(iter)
			value.Elem().SetIterValue(iter)
			writeKey(w, key.UnsafePointer())
			writeValue(w, value.UnsafePointer())
		}
	}
}
