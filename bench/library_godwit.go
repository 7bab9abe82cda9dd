package main

import (
	"fmt"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/bench/workload"
)

// A codec is a godwit.Codec for a subject's type.
type codec struct {
	bind      func(buffer) binding
	marshal   func(i int) ([]byte, error)    // writes value i to new memory
	intoOne   func(data []byte) (any, error) // decodes into the same value each time
	generated bool
}

func newCodec[T any](values []*T, f godwit.Format, opts []godwit.Option) (codec, error) {
	c, err := godwit.For[T](f, opts...)
	if err != nil {
		return codec{}, err
	}
	marshal := func(i int) ([]byte, error) { return c.Marshal(values[i]) }
	target := new(T)
	intoOne := func(data []byte) (any, error) { return target, c.Unmarshal(data, target) }
	return codec{generated: c.Generated(), marshal: marshal, intoOne: intoOne, bind: func(buf buffer) binding {
		return binding{
			encode: func(i int) ([]byte, error) { return buf.keep(c.Append(buf, values[i])) },
			decode: func(data []byte) (any, error) {
				fresh := new(T)
				return fresh, c.Unmarshal(data, fresh)
			},
		}
	}}, nil
}

// engine returns Godwit's default back end, used through Codec.Append to a
// reused buffer and Codec.Unmarshal.
func engine(f godwit.Format, loses workload.Loss, opts ...godwit.Option) library {
	return backEnd("Godwit", false, f, loses, opts)
}

func backEnd(name string, generated bool, f godwit.Format, loses workload.Loss, opts []godwit.Option) library {
	lib := library{name: name, loses: loses, bind: func(s *subject) (binding, error) {
		c, err := s.godwit(f, opts...)
		if err != nil {
			return binding{}, err
		}
		if c.generated != generated {
			return binding{}, fmt.Errorf("Codec.Generated() is %v: the wrong back end would be timed", c.generated)
		}
		return c.bind(nil), nil
	}}
	if generated {
		lib.variant = twinOf
	}
	return lib
}

func twinOf(s *subject) *subject { return s.twin() }
