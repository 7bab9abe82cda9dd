package vmihailenco

import (
	"math/bits"
	"time"

	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/mem"
)

// This file has the leaves that an Encoder writes.

// room returns the slice that a leaf of at most 16 bytes is appended to. put takes the result.
func (e *Encoder) room() []byte {
	if e.w != nil {
		return e.w.Buf
	}
	return e.space[:0]
}

func (e *Encoder) put(b []byte) error {
	switch {
	case e.w != nil:
		e.w.Buf = b
		return nil
	case len(b) == 1:
		return e.sink.WriteByte(b[0])
	}
	return e.Raw(b)
}

// Raw writes data as it is.
func (e *Encoder) Raw(data []byte) error {
	if e.w != nil {
		e.w.Buf = append(e.w.Buf, data...)
		return nil
	}
	_, err := e.sink.Write(data)
	return err
}

// Nil writes nil.
func (e *Encoder) Nil() error { return e.put(append(e.room(), wire.Nil)) }

// Bool writes x.
func (e *Encoder) Bool(x bool) error {
	if x {
		return e.put(append(e.room(), wire.True))
	}
	return e.put(append(e.room(), wire.False))
}

// Int writes x in its shortest form.
func (e *Encoder) Int(x int64) error { return e.put(wire.AppendInt(e.room(), x)) }

// Uint writes x in its shortest form.
func (e *Encoder) Uint(x uint64) error { return e.put(wire.Head(e.room(), taggedtoken.Unsigned, x)) }

// SizedInt writes x in the given number of bits.
func (e *Encoder) SizedInt(x int64, size int) error {
	return e.fixed(sizedLead(true, size), uint64(x), size/8)
}

// SizedUint writes x in the given number of bits.
func (e *Encoder) SizedUint(x uint64, size int) error {
	return e.fixed(sizedLead(false, size), x, size/8)
}

func (e *Encoder) fixed(lead byte, x uint64, width int) error {
	return e.put(taggedtoken.AppendArg(e.room(), lead, x, width))
}

// Float writes f, which came from a float of the given number of bits.
func (e *Encoder) Float(f float64, size int) error {
	if e.flags.has(CompactFloats) && float64(int64(f)) == f {
		return e.Int(int64(f))
	}
	return e.put(wire.AppendFullFloat(e.room(), f, size))
}

// Len writes the head of a string, bytes, an array or a map.
func (e *Encoder) Len(c taggedtoken.Class, n int) error {
	return e.put(wire.Head(e.room(), c, uint64(n)))
}

func (e *Encoder) content(c taggedtoken.Class, data []byte) error {
	if err := e.Len(c, len(data)); err != nil {
		return err
	}
	return e.Raw(data)
}

// String writes s, or its index if it has been interned.
func (e *Encoder) String(s string) error {
	if adds := e.flags.has(InternStrings); adds || len(e.dict) > 0 {
		return e.interned(s, adds)
	}
	return e.content(taggedtoken.String, mem.AsBytes(s))
}

// Bytes writes data, which may be nil.
func (e *Encoder) Bytes(data []byte) error {
	if data == nil {
		return e.Nil()
	}
	return e.content(taggedtoken.Bytes, data)
}

// Time writes t as a timestamp.
func (e *Encoder) Time(t time.Time) error {
	b, err := wire.Time(e.room(), t)
	if err != nil {
		return err
	}
	return e.put(b)
}

// ExtHead writes what leads an extension's payload of the given size.
func (e *Encoder) ExtHead(id int8, size int) error {
	n := uint64(size)
	if n <= 16 && bits.OnesCount64(n) == 1 {
		return e.put(append(e.room(), leadFixExt1+byte(bits.TrailingZeros64(n)), byte(id)))
	}
	k := min(taggedtoken.Log2Width(n), 2)
	return e.put(append(taggedtoken.AppendArg(e.room(), leadExt8+byte(k), n, 1<<k), byte(id)))
}
