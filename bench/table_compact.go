package main

import (
	"github.com/godwit-codec/godwit/bench/workload"
	"github.com/godwit-codec/godwit/compact"
)

func init() {
	f := format{name: "compact", format: compact.Format, loses: workload.LosesNil, peers: []library{msgpPeer}}
	f.register()
	f.registerRaces(race{title: "Compact against msgp's generated code", encode: 1.3, decode: 1.6, baselines: []library{gobPeer}})
}
