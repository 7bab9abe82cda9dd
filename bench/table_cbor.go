package main

import "github.com/godwit-codec/godwit/cbor"

func init() {
	f := format{name: "cbor", format: cbor.Format, peers: []library{goCodecCBOR, fxamackerPeer}}
	f.register()
	f.registerRaces(race{title: "CBOR against go-codec and fxamacker/cbor"}, goal{3.5, 3}, goal{4.5, 4.3})
}
