package main

import (
	"reflect"

	"github.com/godwit-codec/godwit/bench/workload"
	"github.com/godwit-codec/godwit/bench/workload/generated"
	"github.com/godwit-codec/godwit/json"
)

var (
	godwitJSON = plainLibrary("Godwit", json.Marshal, json.Unmarshal, workload.LosesNumberTypes)
	jsonPeers  = []library{goccyPeer, sonicPeer}
)

func init() {
	format{name: "json", format: json.Format, loses: workload.LosesNumberTypes, peers: jsonPeers}.register()

	escaped := []source{document[workload.Unicode, generated.Unicode]("string_escaped")}
	for _, r := range []race{{
		name: "json", title: "JSON against goccy/go-json and sonic",
		workloads: sixWorkloads, input: published, encode: 1.1, decode: 1.4, floor: 0.9, charted: true,
	}, {
		name: "json-any", title: "JSON decoded into any",
		workloads: collect(sixWorkloads, untyped), input: published, only: decoding, decode: 1.2,
	}, {
		name: "json-shuffled", title: "JSON with each object's keys in random order",
		workloads: sixWorkloads, input: shuffled, only: decoding,
	}, {
		name: "json-unknown", title: "JSON with an unknown key for every four known ones",
		workloads: sixWorkloads, input: withUnknownKeys, only: decoding,
	}, {
		name: "json-escaped", title: `JSON text full of \u escapes`,
		workloads: escaped, input: published, only: decoding,
	}, {
		name: "json-shapes", title: "JSON against goccy/go-json and sonic, on other shapes",
		workloads: shapes,
	}, {
		name: "json-baselines", title: "JSON against the standard library and go-codec",
		workloads: sixWorkloads, input: published, peers: []library{stdJSONPeer, jsonV2Peer, goCodecJSON},
	}} {
		r.ours, r.oracle = godwitJSON, &stdJSONPeer
		if r.peers == nil {
			r.peers = jsonPeers
		}
		r.register()
	}
}

func published(s *subject) ([]byte, error) { return s.text, nil }

func shuffled(s *subject) ([]byte, error) { return workload.ShuffleKeys(s.text) }

func withUnknownKeys(s *subject) ([]byte, error) {
	return workload.AddUnknownKeys(s.text, reflect.TypeOf(s.value))
}
