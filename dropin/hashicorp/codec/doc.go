// Package codec is the API of github.com/hashicorp/go-msgpack/v2/codec v2.1.5, run by
// Godwit. That library, which Raft, Serf, Consul and Nomad use, is a fork of an early
// go-codec, and its bytes are not those of today's. A program moves over by changing
// one import, or with a replace directive and no change at all.
//
// This package writes the fork's bytes and decodes to the same values. The exceptions
// are listed in docs/migrating-hashicorp.md.
//
// A [Handle] chooses a format and holds its options. Compiled types are kept outside
// the handle, so a new one for each message is cheap.
//
// # Fields
//
// The tag "codec", or else "json", gives a field's name, "-" to leave it out, and the
// option omitempty. That drops false, zero, nil, whatever has length zero, and a struct
// that equals zero or whose IsZero method says so. The tag of a field named _struct
// applies to its whole struct: omitempty, toarray, and int, uint or float for the type
// of its keys. Fields are written in the order of their names, which must match exactly.
//
// # Hooks
//
// Nil is written as nil, and nil in the input zeroes its target, before any hook is
// asked. After that the first of these decides: [Selfer]; a registered extension;
// MarshalBinary in MessagePack; MarshalJSON, then MarshalText, in JSON; the type's kind.
// A marshaler counts only if its inverse exists too.
package codec
