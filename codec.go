package godwit

import (
	"reflect"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// A Codec encodes and decodes values of type T in one format with one set of
// options. It is safe for concurrent use. Make one with [For].
type Codec[T any] struct {
	selferCarrier //nolint:unused // as for its type

	// The nodes are bound to their programs on first use, since a Codec in a
	// package-level variable is made before generated code registers itself.
	encoding, decoding *plan.Node
	limited            *core.Encoder  // takes the place of encoding's program, if it is set
	settings           *config.Config // of decoding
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
	t := reflect.TypeFor[T]()
	c := &Codec[T]{encoding: e.Encoding.Node(t), decoding: d.Decoding.Node(t), settings: d.Settings}
	if e.HasLimits() {
		c.limited = e.Limited(func(w token.Writer, v core.Ref) error { return core.EncoderOf(c.encoding).Run(w, v) })
	}
	if err := c.encoding.Check(); err != nil && c.decoding.Check() != nil {
		return nil, e.Finish(err)
	}
	return c, nil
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
	if v == nil || c.encoding == nil {
		return dst, misuse(c.encoding)
	}
	if c.limited != nil {
		return c.limited.AppendTo(dst, core.RefOf(v))
	}
	return core.EncoderOf(c.encoding).AppendTo(dst, core.RefOf(v))
}

// Marshal returns the encoding of *v.
func (c *Codec[T]) Marshal(v *T) ([]byte, error) {
	if v == nil || c.encoding == nil {
		return nil, misuse(c.encoding)
	}
	if c.limited != nil {
		return c.limited.Marshal(core.RefOf(v))
	}
	return core.EncoderOf(c.encoding).Marshal(core.RefOf(v))
}

// Unmarshal decodes data into *v, as the function [Unmarshal] does.
func (c *Codec[T]) Unmarshal(data []byte, v *T) error {
	if v == nil || c.decoding == nil {
		return misuse(c.decoding)
	}
	return core.DecoderOf(c.decoding).UnmarshalUnder(c.settings, data, core.RefOf(v))
}

// Generated reports whether code from "godwit gen" serves T itself. Parts of T
// may still use the engine.
func (c *Codec[T]) Generated() bool {
	return c.encoding != nil && core.EncoderOf(c.encoding).Generated
}

func misuse(n *plan.Node) error {
	if n == nil {
		return fault.Finish(fault.Usage("the Codec was not made by For"), "")
	}
	return core.ProfileOf(n.Planner).Finish(fault.For(fault.Usage("the pointer to the value is nil"), n.Type))
}
