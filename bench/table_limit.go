package main

import (
	"fmt"

	"github.com/godwit-codec/godwit/bench/limit"
	"github.com/godwit-codec/godwit/bench/workload"
	"github.com/godwit-codec/godwit/bench/workload/message"
	"github.com/godwit-codec/godwit/msgpack"
)

func init() {
	race{
		name: "limit", title: "MessagePack code made by hand for one message, against msgp and Godwit",
		workloads: []source{named(messages, "ack"), named(messages, "small"), named(messages, "trace_span")},
		ours:      library{name: "limit", bind: bindLimit},
		baselines: []library{msgpPeer, backEnd("engine", false, msgpack.Format, 0, nil), generatedCode(msgpack.Format, 0)},
	}.register()
}

func bindLimit(s *subject) (binding, error) {
	switch s.values[0].(type) {
	case *message.Ack:
		return bindByHand(s, limit.AppendAck, limit.ReadAck)
	case *message.Small:
		return bindByHand(s, limit.AppendSmall, limit.ReadSmall)
	default:
		return bindByHand(s, limit.AppendSpan, limit.ReadSpan)
	}
}

// bindByHand first checks that what is written is MessagePack, by having Godwit read it.
func bindByHand[T any](s *subject, write func([]byte, *T) []byte, read func([]byte, *T) error) (binding, error) {
	values := collect(s.values, func(v any) *T { return v.(*T) })
	for _, v := range values {
		got := new(T)
		err := msgpack.Unmarshal(write(nil, v), got)
		if err == nil {
			err = workload.Compare(got, v, 0)
		}
		if err != nil {
			return binding{}, fmt.Errorf("as Godwit reads it: %w", err)
		}
	}
	var buf buffer
	return binding{
		encode: func(i int) ([]byte, error) { return buf.keep(write(buf, values[i]), nil) },
		decode: func(data []byte) (any, error) {
			fresh := new(T)
			return fresh, read(data, fresh)
		},
	}, nil
}
