package main

import (
	"fmt"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/bench/workload"
)

// A codec is a godwit.Codec for a subject's type.
type codec struct {
	bind      func() binding // each binding has a buffer of its own
	generated bool
}

func newCodec[T any](v *T, f godwit.Format, opts []godwit.Option) (codec, error) {
	c, err := godwit.For[T](f, opts...)
	if err != nil {
		return codec{}, err
	}
	return codec{generated: c.Generated(), bind: func() binding {
		buf := newBuffer()
		return binding{
			encode: func() ([]byte, error) { return buf.keep(c.Append(buf, v)) },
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
	return library{name: name, generated: generated, loses: loses, bind: func(s *subject) (binding, error) {
		c, err := s.godwit(f, opts...)
		if err != nil {
			return binding{}, err
		}
		if c.generated != generated {
			return binding{}, fmt.Errorf("Codec.Generated() is %v: the wrong back end would be timed", c.generated)
		}
		return c.bind(), nil
	}}
}

// A format is one of Godwit's, as the tables that cover them all need it.
type format struct {
	name   string // of its package
	format godwit.Format
	loses  workload.Loss
	peers  []library
}

func (f format) String() string { return f.name }

func (f format) engine() library { return engine(f.format, f.loses) }

var formats []format

// register adds f to the tables that cover every format.
func (f format) register() { formats = append(formats, f) }

// registerRaces adds r for the six workloads, with f's engine and peers, and the
// same race without targets for the other shapes.
func (f format) registerRaces(r race) {
	r.name, r.ours, r.peers = f.name, f.engine(), f.peers
	r.workloads, r.charted = sixWorkloads, true
	r.register()
	race{
		name: f.name + "-shapes", title: r.title + ", on other shapes",
		workloads: shapes, ours: r.ours, peers: r.peers,
	}.register()
}
