// Package generated has the types of package workload a second time, for the
// code that "godwit gen" writes. Generated code serves a type wherever it is
// linked in, so one program needs two sets of types to time both back ends
// through functions, such as json.Marshal, that take no options.
//
// Running "go generate" in the parent folder refreshes the copy.
package generated

//go:generate go run github.com/godwit-codec/godwit/cmd/godwit gen -formats json,cbor,msgpack,compact
