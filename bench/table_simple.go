package main

import "github.com/godwit-codec/godwit/simple"

func init() {
	f := format{name: "simple", format: simple.Format, peers: []library{goCodecSimple}}
	f.register()
	f.registerRaces(race{title: "Simple against go-codec"}, goal{4, 2.7}, goal{3, 3})
}
