package main

import (
	"github.com/godwit-codec/godwit/bench/workload"
	"github.com/godwit-codec/godwit/compact"
)

func init() {
	f := format{name: "compact", format: compact.Format, loses: workload.LosesNil, peers: []library{msgpPeer}}
	f.register()
	f.registerRaces(race{title: "Compact against msgp's generated code", baselines: []library{gobPeer}}, goal{2, 1.6}, goal{2.2, 2.2})
}
