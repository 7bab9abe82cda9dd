package main

import (
	"encoding/json"
	"fmt"
	"slices"
	"sync"

	"github.com/tinylib/msgp/msgp"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/bench/workload"
	"github.com/godwit-codec/godwit/bench/workload/generated"
)

// A subject is a loaded workload. Its functions close over the value's static
// type, so that a typed API is called as a user would call it.
type subject struct {
	value any        // a *T
	fresh func() any // returns new(T)
	text  []byte     // the value as published in JSON
	twin  *subject   // the same value in the types of package generated

	godwit func(godwit.Format, ...godwit.Option) (codec, error)
	msgp   func() binding
	scaled func(n int) *subject
}

func newSubject[T any](v *T) *subject {
	return &subject{
		value:  v,
		fresh:  func() any { return new(T) },
		godwit: func(f godwit.Format, opts ...godwit.Option) (codec, error) { return newCodec(v, f, opts) },
	}
}

// msgpPointer is a pointer to a type that msgp has generated methods for.
type msgpPointer[T any] interface {
	*T
	msgp.Marshaler
	msgp.Unmarshaler
}

func newMsgpSubject[T any, P msgpPointer[T]](v *T) *subject {
	s := newSubject(v)
	s.msgp = func() binding { return bindMsgp(P(v)) }
	s.scaled = func(n int) *subject { return newMsgpSubject[T, P](workload.Scale(v, n)) }
	return s
}

// A source names a workload and loads it when it is first needed.
type source struct {
	name string
	load func() (*subject, error)
}

func (w source) String() string { return w.name }

// named returns the element of list with that name, which must be there.
func named[E fmt.Stringer](list []E, name string) E {
	return list[slices.IndexFunc(list, func(e E) bool { return e.String() == name })]
}

// choose returns the sources that the command line asks for.
func (s *settings) choose(sources []source) []source {
	return slices.DeleteFunc(slices.Clone(sources), func(w source) bool { return !s.workloads.match(w.name) })
}

// sixWorkloads are what the targets are measured on.
var sixWorkloads = []source{
	document[workload.Small, generated.Small]("small"),
	document[workload.Canada, generated.Canada]("canada_geometry"),
	document[workload.Catalog, generated.Catalog]("citm_catalog"),
	document[workload.Source, generated.Source]("golang_source"),
	document[workload.Unicode, generated.Unicode]("string_unicode"),
	document[workload.Twitter, generated.Twitter]("twitter_status"),
}

// document returns the source of a JSON document, decoded into T and its Twin.
func document[T, Twin any, P msgpPointer[T]](name string) source {
	return source{name, sync.OnceValues(func() (*subject, error) {
		text, err := workload.Text(name)
		if err != nil {
			return nil, err
		}
		v, twin := new(T), new(Twin)
		if err := json.Unmarshal(text, v); err != nil {
			return nil, err
		}
		s := newMsgpSubject[T, P](v)
		s.text, s.twin = text, newSubject(twin)
		return s, json.Unmarshal(text, twin)
	})}
}

// untyped returns the source of the same document decoded into an interface.
func untyped(w source) source {
	return source{w.name, func() (*subject, error) {
		typed, err := w.load()
		if err != nil {
			return nil, err
		}
		s := newSubject(new(any))
		s.text = typed.text
		return s, json.Unmarshal(s.text, s.value)
	}}
}

// shapes are the kinds of data that the six workloads lack.
var shapes = []source{
	shape("sparse_structs", workload.NewSparse),
	shape("small_maps", workload.NewMaps),
	shape("integers", workload.NewIntegers),
	shape("times", workload.NewTimes),
	shape("byte_strings", workload.NewBlobs),
	shape("any", workload.NewDynamic),
}

func shape[T any, P msgpPointer[T]](name string, build func() *T) source {
	return source{name, func() (*subject, error) { return newMsgpSubject[T, P](build()), nil }}
}
