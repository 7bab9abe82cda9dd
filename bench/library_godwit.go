package main

import (
	"fmt"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/bench/workload"
)

// A codec is a godwit.Codec for a subject's type.
type codec struct {
	bind      func(buffer) binding
	generated bool
}

func newCodec[T any](values []*T, f godwit.Format, opts []godwit.Option) (codec, error) {
	c, err := godwit.For[T](f, opts...)
	if err != nil {
		return codec{}, err
	}
	return codec{generated: c.Generated(), bind: func(buf buffer) binding {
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
	return library{name: name, generated: generated, loses: loses, bind: func(s *subject) (binding, error) {
		c, err := s.godwit(f, opts...)
		if err != nil {
			return binding{}, err
		}
		if c.generated != generated {
			return binding{}, fmt.Errorf("Codec.Generated() is %v: the wrong back end would be timed", c.generated)
		}
		return c.bind(nil), nil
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

// registerRaces adds r for each set of workloads, with f's engine and peers.
// Its baselines run on the documents only.
func (f format) registerRaces(r race, onMessages, onDocuments goal) {
	r.name, r.ours, r.peers, r.charted = f.name, f.engine(), f.peers, true
	plain := r
	plain.baselines = nil
	plain.on("messages", messages, onMessages).register()
	r.on("documents", documents, onDocuments).register()
	plain.charted = false
	plain.on("shapes", shapes, goal{}).register()
}
