package main

import "github.com/godwit-codec/godwit/cbor"

func init() {
	f := format{name: "cbor", format: cbor.Format, peers: []library{goCodecCBOR, fxamackerPeer}}
	f.register()
	f.registerRaces(race{title: "CBOR against go-codec and fxamacker/cbor", encode: 3, decode: 3})
}
