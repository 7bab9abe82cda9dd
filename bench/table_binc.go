package main

import "github.com/godwit-codec/godwit/binc"

func init() {
	f := format{name: "binc", format: binc.Format, peers: []library{goCodecBinc}}
	f.register()
	f.registerRaces(race{title: "Binc against go-codec"}, goal{4, 3}, goal{3, 3})
}
