//go:build go1.27 && goexperiment.jsonv2

package main

import (
	"encoding/json/v2"

	"github.com/godwit-codec/godwit/bench/workload"
	standin "github.com/godwit-codec/godwit/dropin/json/v2"
)

func init() {
	const loses = workload.LosesNumberTypes | workload.LosesNil
	race{
		name: "dropin-json-v2", title: "dropin/json/v2 against encoding/json/v2",
		ours: plainLibrary("Godwit",
			func(v any) ([]byte, error) { return standin.Marshal(v) },
			func(data []byte, v any) error { return standin.Unmarshal(data, v) }, loses),
		peers: []library{plainLibrary("encoding/json/v2",
			func(v any) ([]byte, error) { return json.Marshal(v) },
			func(data []byte, v any) error { return json.Unmarshal(data, v) }, loses)},
		input: published,
	}.registerSets(goal{3, 3}, goal{3, 3})
}
