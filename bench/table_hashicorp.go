package main

import (
	"bufio"
	"bytes"
	"io"
	"slices"

	fork "github.com/hashicorp/go-msgpack/v2/codec"

	"github.com/godwit-codec/godwit/bench/workload"
	ours "github.com/godwit-codec/godwit/dropin/hashicorp/codec"
)

func init() {
	const title = "Package dropin/hashicorp/codec against HashiCorp's go-msgpack, "
	// RawToString and MapType are what it takes to read back the strings and maps in an interface.
	usual := options{"RawToString": true, "MapType": stringMapType}
	oldTimes := options{"TimeNotBuiltin": true}
	inMemory := []race{
		forkMsgpack.race("msgpack", reuse, usual),
		forkMsgpack.race("msgpack-TimeNotBuiltin", reuse, usual, oldTimes),
		forkMsgpack.race("msgpack-WriteExt", reuse, usual, options{"WriteExt": true}),
		forkJSON.race("json", reuse, usual),
	}
	for _, w := range []sweep{
		{name: "hashicorp-messages", title: "on messages", workloads: survived(messages), rows: inMemory},
		{name: "hashicorp-documents", title: "on documents", workloads: survived(documents), rows: inMemory},
		{
			name: "hashicorp-streams", title: "used as Raft uses it", workloads: survived(messages),
			rows: []race{
				forkMsgpack.race("transport", asTransport, usual, oldTimes),
				forkMsgpack.race("log-store", asLogStore, usual, oldTimes),
			},
		},
	} {
		w.title, w.goal, w.floor, w.hurried = title+w.title, goal{3, 3}, 1, true
		w.register()
	}
}

// survived drops the workloads that go-msgpack decodes wrongly, and so cannot be timed on.
// They have maps of structs, whose entries it mixes up.
func survived(all []source) []source {
	return slices.DeleteFunc(slices.Clone(all), func(s source) bool { return s.name == "queue_batch" || s.name == "citm_catalog" })
}

var (
	forkJSON    = newForkPair[ours.JsonHandle, fork.JsonHandle]()
	forkMsgpack = newForkPair[ours.MsgpackHandle, fork.MsgpackHandle]()
)

func newForkPair[A, B any, PA interface {
	*A
	ours.Handle
}, PB interface {
	*B
	fork.Handle
}]() handlePair {
	return handlePair{peer: "go-msgpack", loses: workload.LosesNumberTypes, apis: func(o []options) (_, _ handleAPI) {
		a, b := newHandle[A](o), newHandle[B](o) // never used, so each copy is a new handle
		own := handleAPI{
			func(w io.Writer) handleEncoder { return ours.NewEncoder(w, PA(new(*a))) },
			func(out *[]byte) handleEncoder { return ours.NewEncoderBytes(out, PA(new(*a))) },
			func(r io.Reader) handleDecoder { return ours.NewDecoder(r, PA(new(*a))) },
			func(in []byte) handleDecoder { return ours.NewDecoderBytes(in, PA(new(*a))) },
		}
		return own, handleAPI{
			func(w io.Writer) handleEncoder { return fork.NewEncoder(w, PB(new(*b))) },
			func(out *[]byte) handleEncoder { return fork.NewEncoderBytes(out, PB(new(*b))) },
			func(r io.Reader) handleDecoder { return fork.NewDecoder(r, PB(new(*b))) },
			func(in []byte) handleDecoder { return fork.NewDecoderBytes(in, PB(new(*b))) },
		}
	}}
}

// asTransport keeps one encoder and one decoder on a buffered connection.
func asTransport(api handleAPI, s *subject) binding {
	var out bytes.Buffer
	var in bytes.Reader
	e, d := api.encoder(&out), api.decoder(bufio.NewReader(&in))
	return binding{
		encode: func(i int) ([]byte, error) {
			out.Reset()
			err := e.Encode(s.values[i])
			return out.Bytes(), err
		},
		decode: func(data []byte) (any, error) {
			v := s.fresh()
			in.Reset(data)
			return v, d.Decode(v)
		},
	}
}

// asLogStore makes a handle, a coder and a buffer for each entry.
func asLogStore(api handleAPI, s *subject) binding {
	return binding{
		encode: func(i int) ([]byte, error) {
			var out bytes.Buffer
			err := api.encoder(&out).Encode(s.values[i])
			return out.Bytes(), err
		},
		decode: func(data []byte) (any, error) {
			v := s.fresh()
			return v, api.decoder(bytes.NewBuffer(data)).Decode(v)
		},
	}
}
