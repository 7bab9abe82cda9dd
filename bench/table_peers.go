package main

import (
	"reflect"

	"github.com/godwit-codec/godwit/bench/workload"
)

func init() {
	binary := []library{goCodecMsgpack, goCodecCBOR, fxamackerPeer, goCodecBinc, goCodecSimple}
	text := []library{stdJSONPeer, jsonV2Peer, goCodecJSON}
	goccyOnly := []library{goccyPeer}
	for _, r := range []race{
		{name: "binary", workloads: sixWorkloads, ours: msgpPeer, peers: binary, baselines: []library{gobPeer}, charted: true},
		{name: "binary-shapes", workloads: shapes, ours: msgpPeer, peers: binary, baselines: []library{gobPeer}},
		{name: "json", workloads: sixWorkloads, ours: sonicPeer, peers: goccyOnly, baselines: text, input: published, charted: true},
		{name: "json-shapes", workloads: shapes, ours: sonicPeer, peers: goccyOnly, baselines: text},
		{name: "json-any", workloads: collect(sixWorkloads, untyped), ours: sonicPeer, peers: goccyOnly, baselines: text, input: published, decodeOnly: true},
		{name: "json-unknown", workloads: sixWorkloads, ours: sonicPeer, peers: goccyOnly, baselines: text, input: withUnknownKeys, decodeOnly: true},
	} {
		r.title = "peers against each other"
		r.register()
	}
}

func published(s *subject) ([]byte, error) { return s.text, nil }

func withUnknownKeys(s *subject) ([]byte, error) {
	return workload.AddUnknownKeys(s.text, reflect.TypeOf(s.value))
}
