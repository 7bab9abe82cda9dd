package main

import (
	"github.com/godwit-codec/godwit/bench/workload"
	dropin "github.com/godwit-codec/godwit/dropin/json"
)

func init() {
	own := godwitJSON
	own.name = "package json"
	r := race{
		name: "dropin-json", title: "Package dropin/json against package json",
		ours:   plainLibrary("dropin/json", dropin.Marshal, dropin.Unmarshal, workload.LosesNumberTypes),
		oracle: &stdJSONPeer, peers: []library{own}, baselines: []library{stdJSONPeer}, input: published,
	}
	for _, set := range []race{r.on("messages", messages, goal{0.9, 0.9}), r.on("documents", documents, goal{0.9, 0.9})} {
		set.floor = 0.8
		set.register()
	}
}
