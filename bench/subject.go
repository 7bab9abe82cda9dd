package main

import (
	"github.com/tinylib/msgp/msgp"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/bench/workload"
)

// A subject is a loaded workload: one value, or several of one type that take
// turns. Its functions close over that type, so that a typed API is called as a
// user would call it.
type subject struct {
	values   []any           // each a *T
	fresh    func() any      // returns new(T)
	texts    [][]byte        // the values as published in JSON
	twin     func() *subject // the same values in the types that have generated code
	featured *subject        // the same values with one feature in use, in the table "features"

	godwit   func(godwit.Format, ...godwit.Option) (codec, error)
	msgp     func(buffer) binding
	msgpInto func() binding // like msgp, with one target for all decodes
	scaled   func(n int) *subject
}

func newSubject[T any](values ...*T) *subject {
	return &subject{
		values: collect(values, func(v *T) any { return v }),
		fresh:  func() any { return new(T) },
		godwit: func(f godwit.Format, opts ...godwit.Option) (codec, error) { return newCodec(values, f, opts) },
	}
}

// msgpPointer is a pointer to a type that msgp has generated methods for.
type msgpPointer[T any] interface {
	*T
	msgp.Marshaler
	msgp.Unmarshaler
}

func newMsgpSubject[T any, P msgpPointer[T]](values ...*T) *subject {
	s := newSubject(values...)
	s.msgp = func(buf buffer) binding { return bindMsgp[T, P](values, buf) }
	s.msgpInto = func() binding {
		b, target := s.msgp(nil), P(new(T))
		b.decode = func(data []byte) (any, error) {
			_, err := target.UnmarshalMsg(data)
			return target, err
		}
		return b
	}
	s.scaled = func(n int) *subject {
		return newMsgpSubject[T, P](collect(values, func(v *T) *T { return workload.Scale(v, n) })...)
	}
	return s
}
