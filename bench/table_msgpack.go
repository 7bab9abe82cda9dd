package main

import "github.com/godwit-codec/godwit/msgpack"

func init() {
	f := format{name: "msgpack", format: msgpack.Format, peers: []library{msgpPeer}}
	f.register()
	f.registerRaces(race{title: "MessagePack against msgp's generated code"}, goal{1.6, 1.4}, goal{1.6, 1.7})
}
