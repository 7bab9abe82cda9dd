package main

import (
	"bytes"
	"fmt"
	"io"

	ugorji "github.com/ugorji/go/codec"

	"github.com/godwit-codec/godwit/bench/workload"
	ours "github.com/godwit-codec/godwit/codec"
)

func init() {
	register(table{name: "codec", title: "Package codec against go-codec, through the same API", measure: codecTable{
		workloads: smallAndDocuments, target: 2.5, use: reuse,
	}.measure})
	register(table{name: "codec-streams", title: "Package codec against go-codec, on an io.Writer and an io.Reader", measure: codecTable{
		workloads: smallAndDocuments, use: reuseOnStreams,
	}.measure})
	register(table{name: "codec-new-handle", title: "Package codec against go-codec, with a new handle for each message", measure: codecTable{
		workloads: smallAndDocuments[:1], target: 1, use: renew,
	}.measure})
}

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

// A handleAPI is go-codec's API in either library. Each call makes a zero handle.
type handleAPI struct {
	encoder      func(io.Writer) handleEncoder
	bytesEncoder func(*[]byte) handleEncoder
	decoder      func(io.Reader) handleDecoder
	bytesDecoder func([]byte) handleDecoder
}

// A handlePair is one format in both libraries, ours first.
type handlePair struct {
	name  string
	loses workload.Loss
	apis  [2]handleAPI
}

func newHandlePair[A, B any, PA interface {
	*A
	ours.Handle
}, PB interface {
	*B
	ugorji.Handle
}](loses workload.Loss) handlePair {
	return handlePair{PA(new(A)).Name(), loses, [2]handleAPI{{
		func(w io.Writer) handleEncoder { return ours.NewEncoder(w, PA(new(A))) },
		func(out *[]byte) handleEncoder { return ours.NewEncoderBytes(out, PA(new(A))) },
		func(r io.Reader) handleDecoder { return ours.NewDecoder(r, PA(new(A))) },
		func(in []byte) handleDecoder { return ours.NewDecoderBytes(in, PA(new(A))) },
	}, {
		func(w io.Writer) handleEncoder { return ugorji.NewEncoder(w, PB(new(B))) },
		func(out *[]byte) handleEncoder { return ugorji.NewEncoderBytes(out, PB(new(B))) },
		func(r io.Reader) handleDecoder { return ugorji.NewDecoder(r, PB(new(B))) },
		func(in []byte) handleDecoder { return ugorji.NewDecoderBytes(in, PB(new(B))) },
	}}}
}

var handlePairs = []handlePair{
	newHandlePair[ours.JsonHandle, ugorji.JsonHandle](0),
	newHandlePair[ours.CborHandle, ugorji.CborHandle](workload.LosesNanos),
	newHandlePair[ours.MsgpackHandle, ugorji.MsgpackHandle](0),
	newHandlePair[ours.BincHandle, ugorji.BincHandle](0),
	newHandlePair[ours.SimpleHandle, ugorji.SimpleHandle](0),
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

// A codecTable gives how many times faster package codec is, by workload and format.
type codecTable struct {
	workloads []source
	target    float64 // for the geometric mean of all cells; zero if there is none
	use       func(handleAPI, *subject) binding
}

func (t codecTable) measure(s *settings) (rep report, err error) {
	workloads := s.choose(t.workloads)
	for _, d := range s.chosenDirections() {
		header := append([]string{string(d)}, collect(handlePairs, func(p handlePair) string { return p.name })...)
		g, detail := grid{header}, grid{{string(d), "format", "Godwit", "go-codec", "allocs/op", "go-codec's"}}
		var all []float64
		for _, w := range workloads {
			row := []string{w.name}
			for _, p := range handlePairs {
				costs, err := t.heat(s, w, p, d)
				if err != nil {
					return rep, fmt.Errorf("%s: %s: %w", w.name, p.name, err)
				}
				all = append(all, costs[1].nanos/costs[0].nanos)
				row = append(row, times(all[len(all)-1]))
				detail.add(w.name, p.name, duration(costs[0].nanos), duration(costs[1].nanos), count(costs[0].allocs), count(costs[1].allocs))
			}
			g.add(row...)
		}
		if len(all) == 0 {
			continue
		}
		g.add("geometric mean of all", times(geometricMean(all)))
		if t.target > 0 && len(workloads) == len(t.workloads) {
			g.add("target", times(t.target)+verdict(geometricMean(all) >= t.target))
		}
		rep.summary, rep.detail = append(rep.summary, g), append(rep.detail, detail)
	}
	return rep, nil
}

func (t codecTable) heat(s *settings, w source, p handlePair, d direction) ([]cost, error) {
	loaded, err := w.load()
	if err != nil {
		return nil, err
	}
	var ops []operation
	var input [][]byte // what we wrote, which both then decode
	for _, api := range p.apis {
		e, err := enter(library{loses: p.loses, bind: func(s *subject) (binding, error) { return t.use(api, s), nil }}, loaded, input)
		if err != nil {
			return nil, err
		}
		ops, input = append(ops, e.ops[d]), e.data[decoding]
	}
	return s.measure(ops...)
}
