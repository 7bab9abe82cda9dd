// Package generated has the types of package message a second time, for the
// code that "godwit gen" writes.
//
// Running "go generate" in the folder workload refreshes the copy.
package generated

//go:generate go run github.com/godwit-codec/godwit/cmd/godwit gen -formats json,cbor,msgpack,compact -type Ack,Small,CacheEntry,Repository,Claims,LogRecord,Order,Span,Envelope,RaftAppend,Batch,Metadata

// For decoding into a reused value, msgp's code must clear the fields that the input omits.
//go:generate go tool msgp -file types.go -o types_msgp.go -io=false -tests=false -d "tag json" -d clearomitted
