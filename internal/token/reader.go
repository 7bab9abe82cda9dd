package token

import (
	"time"

	"github.com/godwit-codec/godwit/internal/fault"
)

// A Reader consumes one format's encoding from its [Input].
//
// A method for a value of one kind converts what converts exactly, and fails
// on anything else, nil included. Where the Input is Lenient, such a failure
// consumes the value and is soft (see [Refuse]).
//
// A container is read with its Begin method, which returns the length n or
// Uncounted, and then by calling its Next method with i = 0, 1, ... until that
// reports false, which consumes the container's end. The caller counts depth
// and claims lengths. A view is valid until the next call.
//
// On a stream, a Reader pulls bytes with [Input.Need], and never asks for one
// that may lie beyond the value.
type Reader interface {
	In() *Input

	// Reset forgets all that earlier values left behind.
	Reset()
	// Begin and End surround each top-level value. On a stream, Begin returns
	// io.EOF if no value is left. Otherwise End consumes what may follow the
	// only value, and the caller refuses any bytes that remain.
	Begin() error
	End() error
	// Buffer is called on a stream before a whole value is read, by any
	// method. A Reader that cannot pull in the middle of one loads it here.
	Buffer() error

	// Peek returns the kind of the next value without consuming it. An integer
	// has the first of KindInt, KindUint and KindBigInt that holds it.
	Peek() (Kind, error)
	// Offset returns where the value that Peek saw, or the key that NextEntry
	// found, starts in the Input's buffer.
	Offset() int
	// Mark and Rewind go back to an earlier place in the current value.
	Mark() Mark
	Rewind(Mark)

	Nil() error
	Bool() (bool, error)
	Int(bits int) (int64, error)
	Uint(bits int) (uint64, error)
	BigInt(Big) error
	Float(bits int) (float64, error)
	String() (string, error)
	Text() (view []byte, err error)
	Bytes() ([]byte, error) // never nil
	Time() (time.Time, error)

	// Scalar returns a value that is no container or tag as an any holds it.
	Scalar() (any, error)

	// Skip consumes a value, checking its form and its depth. Raw also
	// returns its encoding.
	Skip() error
	Raw() (view []byte, err error)

	BeginArray() (n int, err error)
	NextElement(n, i int) (bool, error)
	BeginMap() (n int, err error)
	NextEntry(n, i int) (bool, error)
	// Key consumes a string key. In a binary format, a key may instead be read
	// as any other value is.
	Key() (view []byte, err error)
}

// A MarkReader is a Reader whose Peek may return KindTag or KindExt.
type MarkReader interface {
	Tag() (uint64, error) // the content follows
	// Untag is Tag for a caller who takes the content for the value. It fails if the
	// tag says that the content is something else, such as a reference.
	Untag() error
	Ext() (number int, view []byte, err error)
	// AtAbsorbedTag reports whether the value that Peek saw is a time or an integer
	// under a tag. Tag may then consume that tag alone, for a caller who wants the
	// content as it is written.
	AtAbsorbedTag() bool
	// Nested returns a Reader of the value encoded in an extension's payload.
	Nested(payload []byte) Reader
}

// AtAbsorbedTag is that method of a [MarkReader], and false for any other Reader.
func AtAbsorbedTag(r Reader) bool {
	marks, ok := r.(MarkReader)
	return ok && marks.AtAbsorbedTag()
}

// A Mark is a place that a Reader can go back to.
type Mark struct {
	Pos, Floor int
	State      int // the Reader's own
}

// DuplicateKey reports that the key at offset at is not the first of its value in its map.
//
//go:noinline
func DuplicateKey(at int) error { return fault.New(fault.ErrDuplicateKey, at, "the key appears twice") }

// Refuse returns e, which is about the next value. A lenient Reader first
// skips that value, so that decoding can go on.
func Refuse(r Reader, e *fault.Error) error {
	if !r.In().Lenient {
		return e
	}
	if err := r.Skip(); err != nil {
		return err
	}
	return fault.Soften(e)
}
