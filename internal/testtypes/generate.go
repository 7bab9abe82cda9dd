package testtypes

//go:generate go run ../../cmd/godwit gen -formats json,cbor,msgpack,binc,simple
