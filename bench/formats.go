package main

import (
	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/bench/workload"
	"github.com/godwit-codec/godwit/binc"
	"github.com/godwit-codec/godwit/cbor"
	"github.com/godwit-codec/godwit/compact"
	"github.com/godwit-codec/godwit/json"
	"github.com/godwit-codec/godwit/kv"
	"github.com/godwit-codec/godwit/msgpack"
	"github.com/godwit-codec/godwit/simple"
)

// A format is one of Godwit's, as the tables need it.
type format struct {
	name      string // of its package
	format    godwit.Format
	loses     workload.Loss
	peers     []library
	generated bool // whether the workloads' twins have code for it
}

var formats = []format{
	{name: "json", format: json.Format, loses: workload.LosesNumberTypes, peers: jsonPeers, generated: true},
	{name: "msgpack", format: msgpack.Format, peers: []library{msgpPeer}, generated: true},
	{name: "cbor", format: cbor.Format, peers: []library{goCodecCBOR, fxamackerPeer}, generated: true},
	{name: "compact", format: compact.Format, loses: workload.LosesNil, peers: []library{msgpPeer}, generated: true},
	{name: "binc", format: binc.Format, peers: []library{goCodecBinc}},
	{name: "simple", format: simple.Format, peers: []library{goCodecSimple}},
	{name: "kv", format: kv.Format, loses: workload.LosesNil | workload.LosesNumberTypes},
}

func (f format) String() string { return f.name }

func (f format) engine() library { return engine(f.format, f.loses) }

// with returns f under some options, on whichever back end they leave it.
func (f format) with(name string, opts ...godwit.Option) library {
	return library{name: name, loses: f.loses, bind: func(s *subject) (binding, error) {
		c, err := s.godwit(f.format, opts...)
		if err != nil {
			return binding{}, err
		}
		return c.bind(nil), nil
	}}
}
