package main

import "github.com/godwit-codec/godwit/msgpack"

func init() {
	f := format{name: "msgpack", format: msgpack.Format, peers: []library{msgpPeer}}
	f.register()
	f.registerRaces(race{title: "MessagePack against msgp's generated code", encode: 1.0, decode: 1.3})
}
