// Package codec is the API of github.com/ugorji/go/codec v1.3.2, run by Godwit.
// A program moves over by changing one import, or with a replace directive and
// no change at all.
//
// It writes the bytes that go-codec's default build writes and decodes to the
// same values. The few exceptions, where go-codec loses data, accepts malformed
// input or crashes, are listed in docs/migrating-go-codec.md. New programs are
// better served by package godwit and the format packages.
//
// A [Handle] chooses a format and holds its options. Set it up, and then share
// it between any number of [Encoder] and [Decoder] values. Compiled types are
// kept outside the handle, so a new one for each message is cheap.
//
// # Fields
//
// The tag "codec", or else "json", gives a field's name, "-" to leave it out,
// and the option omitempty, which drops a field whose memory is all zero. The
// tag of a field named _struct applies to its whole struct: omitempty, toarray,
// and int, uint or float for the type of its keys. Names must match exactly.
//
// # Hooks
//
// Nil is written as nil, and nil in the input zeroes its target, before any
// hook is asked. After that the first of these decides: a registered extension;
// [Selfer]; MarshalBinary in a binary format; MarshalJSON, then MarshalText, in
// JSON; the type's kind. A marshaler counts only if its inverse exists too.
package codec
