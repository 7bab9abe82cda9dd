package main

import (
	"bytes"
	"io"
	"maps"
	"reflect"
	"slices"
	"strings"

	ugorji "github.com/ugorji/go/codec"

	"github.com/godwit-codec/godwit/bench/workload"
	ours "github.com/godwit-codec/godwit/codec"
)

type (
	handleEncoder interface {
		Encode(any) error
		Reset(io.Writer)
		ResetBytes(*[]byte)
	}
	handleDecoder interface {
		Decode(any) error
		Reset(io.Reader)
		ResetBytes([]byte)
	}
)

// A handleAPI is go-codec's API in either library. Each call makes a new handle.
type handleAPI struct {
	encoder      func(io.Writer) handleEncoder
	bytesEncoder func(*[]byte) handleEncoder
	decoder      func(io.Reader) handleDecoder
	bytesDecoder func([]byte) handleDecoder
}

// options holds values for a handle's fields, by name.
type options map[string]any

func (o options) String() string { return strings.Join(slices.Sorted(maps.Keys(o)), "+") }

// newHandle returns an H with the options set, later ones over earlier ones.
func newHandle[H any](sets []options) *H {
	h := new(H)
	for _, set := range sets {
		for name, value := range set {
			field := reflect.ValueOf(h).Elem().FieldByName(name)
			field.Set(reflect.ValueOf(value).Convert(field.Type()))
		}
	}
	return h
}

// A handlePair is one format in both libraries.
type handlePair struct {
	name, peer string
	loses      workload.Loss
	usual      options // what it takes to read back the strings and maps in an interface
	apis       func([]options) (ours, theirs handleAPI)
}

func newHandlePair[A, B any, PA interface {
	*A
	ours.Handle
}, PB interface {
	*B
	ugorji.Handle
}](loses workload.Loss, usual options) handlePair {
	usual["MapType"] = stringMapType
	return handlePair{PA(new(A)).Name(), "go-codec", loses | workload.LosesNumberTypes, usual, func(o []options) (_, _ handleAPI) {
		own := handleAPI{
			func(w io.Writer) handleEncoder { return ours.NewEncoder(w, PA(newHandle[A](o))) },
			func(out *[]byte) handleEncoder { return ours.NewEncoderBytes(out, PA(newHandle[A](o))) },
			func(r io.Reader) handleDecoder { return ours.NewDecoder(r, PA(newHandle[A](o))) },
			func(in []byte) handleDecoder { return ours.NewDecoderBytes(in, PA(newHandle[A](o))) },
		}
		return own, handleAPI{
			func(w io.Writer) handleEncoder { return ugorji.NewEncoder(w, PB(newHandle[B](o))) },
			func(out *[]byte) handleEncoder { return ugorji.NewEncoderBytes(out, PB(newHandle[B](o))) },
			func(r io.Reader) handleDecoder { return ugorji.NewDecoder(r, PB(newHandle[B](o))) },
			func(in []byte) handleDecoder { return ugorji.NewDecoderBytes(in, PB(newHandle[B](o))) },
		}
	}}
}

var handlePairs = []handlePair{
	newHandlePair[ours.JsonHandle, ugorji.JsonHandle](0, options{}),
	newHandlePair[ours.MsgpackHandle, ugorji.MsgpackHandle](0, options{"WriteExt": true}),
	newHandlePair[ours.CborHandle, ugorji.CborHandle](workload.LosesNanos, options{}),
	newHandlePair[ours.BincHandle, ugorji.BincHandle](0, options{}),
	newHandlePair[ours.SimpleHandle, ugorji.SimpleHandle](0, options{}),
}

// race sets the stand-in against its original, both used in the same way.
func (p handlePair) race(name string, use func(handleAPI, *subject) binding, sets ...options) race {
	through := func(name string, api handleAPI) library {
		return library{name: name, loses: p.loses, bind: func(s *subject) (binding, error) { return use(api, s), nil }}
	}
	ours, theirs := p.apis(sets)
	return race{name: name, ours: through("Godwit", ours), peers: []library{through(p.peer, theirs)}}
}

// reuse keeps the encoder, the decoder and the buffer, which is go-codec at its fastest.
func reuse(api handleAPI, s *subject) binding {
	var buf []byte
	e, d := api.bytesEncoder(&buf), api.bytesDecoder(nil)
	return binding{
		encode: func(i int) ([]byte, error) {
			e.ResetBytes(&buf)
			err := e.Encode(s.values[i])
			return buf, err
		},
		decode: func(data []byte) (any, error) {
			v := s.fresh()
			d.ResetBytes(data)
			return v, d.Decode(v)
		},
	}
}

func reuseOnStreams(api handleAPI, s *subject) binding {
	e, d := api.encoder(io.Discard), api.decoder(nil)
	return onStreams(s,
		func(w io.Writer) handleEncoder { e.Reset(w); return e },
		func(r io.Reader) handleDecoder { d.Reset(r); return d })
}

// renew makes everything afresh for each message, as gin does.
func renew(api handleAPI, s *subject) binding { return onStreams(s, api.encoder, api.decoder) }

func onStreams(s *subject, encoder func(io.Writer) handleEncoder, decoder func(io.Reader) handleDecoder) binding {
	var out bytes.Buffer
	var in bytes.Reader
	opaque := io.Reader(struct{ io.Reader }{&in}) // like a request's body, it has only Read
	return binding{
		encode: func(i int) ([]byte, error) {
			out.Reset()
			err := encoder(&out).Encode(s.values[i])
			return out.Bytes(), err
		},
		decode: func(data []byte) (any, error) {
			v := s.fresh()
			in.Reset(data)
			return v, decoder(opaque).Decode(v)
		},
	}
}
