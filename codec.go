package godwit

import (
	"reflect"

	"github.com/godwit-codec/godwit/internal/core"
)

// A Codec encodes and decodes values of type T in one format with one set of
// options. It is safe for concurrent use. Make one with [For].
type Codec[T any] struct {
	selferCarrier //nolint:unused // as for its type

	handle core.Handle
}

// For returns the Codec of T. It fails, naming the field, if T holds a type
// that can be neither encoded nor decoded.
func For[T any](f Format, opts ...Option) (*Codec[T], error) {
	e, err := f.forEncoding(opts)
	if err != nil {
		return nil, err
	}
	d, err := f.forDecoding(opts)
	if err != nil {
		return nil, err
	}
	handle, err := core.NewHandle(e, d, reflect.TypeFor[T]())
	if err != nil {
		return nil, err
	}
	return &Codec[T]{handle: handle}, nil
}

// MustFor is [For] for a package-level variable: it panics on failure.
func MustFor[T any](f Format, opts ...Option) *Codec[T] {
	c, err := For[T](f, opts...)
	if err != nil {
		panic(err)
	}
	return c
}

// Append appends the encoding of *v to dst, and allocates nothing if dst has
// room. It may write to dst's spare capacity beyond the result. On failure it
// returns dst as it was.
func (c *Codec[T]) Append(dst []byte, v *T) ([]byte, error) {
	return c.handle.Append(dst, core.RefOf(v), v == nil)
}

// Marshal returns the encoding of *v.
func (c *Codec[T]) Marshal(v *T) ([]byte, error) { return c.handle.Marshal(core.RefOf(v), v == nil) }

// Unmarshal decodes data into *v, as the function [Unmarshal] does.
func (c *Codec[T]) Unmarshal(data []byte, v *T) error {
	return c.handle.Unmarshal(data, core.RefOf(v), v == nil)
}

// UnmarshalFirst decodes the value that data start with into *v, as the function
// [UnmarshalFirst] does.
func (c *Codec[T]) UnmarshalFirst(data []byte, v *T) (rest []byte, err error) {
	return c.handle.UnmarshalFirst(data, core.RefOf(v), v == nil)
}

// Generated reports whether code from "godwit gen" serves T itself. Parts of T
// may still use the engine.
func (c *Codec[T]) Generated() bool { return c.handle.Generated() }
