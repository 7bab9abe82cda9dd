package token

import (
	"time"

	"github.com/godwit-codec/godwit/internal/fault"
)

// A Writer appends one format's encoding to its [Output].
//
// It trusts its caller to make well-formed values and to count depth. An array
// is BeginArray, then Element(i) before each value, then EndArray. A map is
// BeginMap, then Key(i, name) before each value, then EndMap; in a binary
// format any other value may take the place of Key.
type Writer interface {
	Out() *Output

	// Reset forgets all that earlier values left behind.
	Reset()
	// Begin and End surround each top-level value. Abandon takes the place of
	// End when the value failed and its bytes are dropped.
	Begin()
	End() error
	Abandon()

	Nil() error
	Bool(bool) error
	Int(int64) error
	Uint(uint64) error
	BigInt(Big) error
	Float(f float64, bits int) error
	String(string) error
	Bytes([]byte) error
	Time(time.Time) error

	// Raw copies an encoded value, having checked that it is exactly one.
	Raw([]byte) error

	// n is the length or Uncounted. The End methods get it again, with the
	// number of elements or entries written.
	BeginArray(n int) error
	Element(i int) error
	EndArray(n, count int) error
	BeginMap(n int) error
	Key(i int, name string) error
	EndMap(n, count int) error
}

// A MarkWriter is a Writer whose format may have tags, extensions or simple values.
type MarkWriter interface {
	Tag(number uint64) error // the content follows
	Ext(Ext) error
	Simple(Simple) error
}

// Marks returns w's means of writing tags, extensions and simple values.
//
//go:noinline
func Marks(w Writer) MarkWriter {
	if m, ok := w.(MarkWriter); ok {
		return m
	}
	return new(NoMarks)
}

// NoMarks is the MarkWriter of a format that has none of the three.
type NoMarks struct{}

// Tag fails.
//
//go:noinline
func (*NoMarks) Tag(number uint64) error {
	return fault.Unsupported("the format has no tags, so cannot hold tag %d", number)
}

// Ext fails.
//
//go:noinline
func (*NoMarks) Ext(e Ext) error {
	return fault.Unsupported("the format has no extension values, so cannot hold extension %d", e.Number)
}

// Simple fails.
//
//go:noinline
func (*NoMarks) Simple(s Simple) error {
	return fault.Unsupported("the format has no simple values, so cannot hold simple(%d)", s)
}
