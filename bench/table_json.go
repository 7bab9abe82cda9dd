package main

import (
	"bytes"
	"reflect"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/bench/workload"
	"github.com/godwit-codec/godwit/bench/workload/generated"
	"github.com/godwit-codec/godwit/json"
)

var (
	godwitJSON = plainLibrary("Godwit", json.Marshal, json.Unmarshal, workload.LosesNumberTypes)
	jsonPeers  = []library{goccyPeer, sonicPeer}
)

func init() {
	escaped := []source{document[workload.Unicode, generated.Unicode]("string_escaped")}
	race{
		name: "json", title: "JSON against goccy/go-json and sonic",
		ours: godwitJSON, oracle: &stdJSONPeer, peers: jsonPeers, input: published,
	}.registerSets(goal{1.5, 1.6}, goal{1.6, 1.9})
	race{
		name: "json-relaxed", title: "JSON against sonic's default configuration, with matching options",
		ours: relaxedJSON, peers: []library{sonicDefaultPeer}, input: published,
	}.registerSets(goal{}, goal{})
	for _, r := range []race{{
		name: "json-any", title: "JSON decoded into any",
		workloads: collect(smallAndDocuments, untyped), input: published, only: decoding, goal: goal{decode: 1.2},
	}, {
		name: "json-shuffled", title: "JSON with each object's keys in random order",
		workloads: smallAndDocuments, input: shuffled, only: decoding,
	}, {
		name: "json-unknown", title: "JSON with an unknown key for every four known ones",
		workloads: smallAndDocuments, input: withUnknownKeys, only: decoding,
	}, {
		name: "json-escaped", title: `JSON text full of \u escapes`,
		workloads: escaped, input: published, only: decoding,
	}, {
		name: "json-shapes", title: "JSON against goccy/go-json and sonic, on other shapes",
		workloads: shapes, floor: 1,
	}, {
		name: "json-baselines", title: "JSON against the standard library and go-codec",
		workloads: smallAndDocuments, input: published, peers: []library{stdJSONPeer, jsonV2Peer, goCodecJSON},
	}} {
		r.ours, r.oracle = godwitJSON, &stdJSONPeer
		if r.peers == nil {
			r.peers = jsonPeers
		}
		r.register()
	}
}

func published(_ *subject, text []byte) ([]byte, error) { return text, nil }

// relaxedJSON does what sonic does by default: it neither escapes HTML nor sorts
// maps, and its strings point into one copy of the input.
var relaxedJSON = library{name: "Godwit", loses: workload.LosesNumberTypes, bind: func(s *subject) (binding, error) {
	c, err := s.godwit(json.Format, json.NoHTMLEscape(), json.UnsortedMaps(), godwit.ZeroCopy())
	if err != nil {
		return binding{}, err
	}
	decode := c.bind(nil).decode
	return binding{encode: c.marshal, decode: func(data []byte) (any, error) { return decode(bytes.Clone(data)) }}, nil
}}

func shuffled(_ *subject, text []byte) ([]byte, error) { return workload.ShuffleKeys(text) }

func withUnknownKeys(s *subject, text []byte) ([]byte, error) {
	return workload.AddUnknownKeys(text, reflect.TypeOf(s.values[0]))
}
