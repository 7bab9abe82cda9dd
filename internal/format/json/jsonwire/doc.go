// Package jsonwire reads and writes the pieces of JSON text (RFC 8259), with
// the same results as encoding/json. It knows nothing of Go types.
//
// Callers keep the buffer and the cursor in their own locals. Append functions
// take a buffer and return it extended; they store whole words, so they may
// write to spare capacity beyond their result. Reading functions take the input
// and an index, and return the index after what they read. They never read
// outside the input.
//
// The Parse functions say only whether they succeeded. After a failure, [Skip]
// finds the offending byte and [Explain] says what is wrong with it, so that
// the grammar's messages live in one place and cost valid input nothing.
package jsonwire

//go:generate go run ./gentable -o pow10_table.go
