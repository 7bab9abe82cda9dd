package main

import "github.com/godwit-codec/godwit/simple"

func init() {
	f := format{name: "simple", format: simple.Format, peers: []library{goCodecSimple}}
	f.register()
	f.registerRaces(race{title: "Simple against go-codec", encode: 3, decode: 3})
}
