// Package gentagged is what generated code calls for MessagePack, CBOR, Binc
// and Simple. Like package genrt, it is not for code written by hand.
package gentagged
