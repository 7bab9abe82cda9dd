package main

import (
	theirs "github.com/vmihailenco/msgpack/v5"

	"github.com/godwit-codec/godwit/bench/workload"
	ours "github.com/godwit-codec/godwit/dropin/vmihailenco/msgpack"
)

func init() {
	const loses = workload.LosesNumberTypes
	race{
		name: "vmihailenco", title: "The stand-in for vmihailenco/msgpack against the original",
		ours:  plainLibrary("Godwit", ours.Marshal, ours.Unmarshal, loses),
		peers: []library{plainLibrary("vmihailenco", theirs.Marshal, theirs.Unmarshal, loses)},
	}.registerSets(goal{5, 3}, goal{5, 3})
}
