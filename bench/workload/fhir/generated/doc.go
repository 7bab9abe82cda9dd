// Package generated has the types of package fhir a second time, for the code
// that "godwit gen" writes.
//
// Running "go generate" in the folder workload refreshes the copy.
package generated

//go:generate go run github.com/godwit-codec/godwit/cmd/godwit gen -formats json,cbor,msgpack,compact
