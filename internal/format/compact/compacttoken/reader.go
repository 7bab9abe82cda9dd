package compacttoken

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"time"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/compact/compactwire"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/token"
)

// Reader is the token.Reader of the compact format. Each token is read as its
// Go type is written, and nothing can be peeked at or skipped.
type Reader struct {
	token.Input

	// Calls, if set, is asked for each primitive in place of Buf. Only the
	// reference may be run on such a Reader.
	Calls BinaryReader
	// taken counts what Calls has given: primitives, and the bytes of strings.
	taken int
	// ended says that Calls has returned io.EOF.
	ended bool

	began    int64 // the stream offset of the outermost value
	lastItem int64 // one more than the stream offset of the last element or entry
}

// Reset implements token.Reader.
func (r *Reader) Reset() { r.lastItem = 0 }

// Begin implements token.Reader.
func (r *Reader) Begin() error {
	r.began = r.Consumed()
	if r.Pos < len(r.Buf) {
		return nil
	}
	return r.Fill(1)
}

// End implements token.Reader. It consumes the byte that stands for a value of none.
func (r *Reader) End() error {
	if r.began == r.Consumed() {
		return r.Nil()
	}
	return nil
}

// Buffer implements token.Reader.
func (r *Reader) Buffer() error { return nil }

// Offset implements token.Reader.
func (r *Reader) Offset() int {
	if r.Calls != nil {
		return fault.NoOffset
	}
	return r.Pos
}

// Peek implements token.Reader.
func (r *Reader) Peek() (token.Kind, error) { return token.KindInvalid, needsType(r.Pos, "peeked at") }

// Skip implements token.Reader.
func (r *Reader) Skip() error { return needsType(r.Pos, "skipped") }

// Raw implements token.Reader.
func (r *Reader) Raw() ([]byte, error) { return nil, needsType(r.Pos, "kept encoded") }

// Scalar implements token.Reader.
func (r *Reader) Scalar() (any, error) { return nil, needsType(r.Pos, "read") }

// take consumes n bytes of the value at offset at.
func (r *Reader) take(n, at int) ([]byte, error) {
	if err := r.Need(uint64(n), at); err != nil {
		return nil, err
	}
	r.Pos += n
	return r.Buf[r.Pos-n : r.Pos : r.Pos], nil
}

// RequiresCanonical reports whether the input is bytes that must be as Canonical writes them.
func (r *Reader) RequiresCanonical() bool {
	return r.Config.Has(config.RequireCanonical) && r.Calls == nil
}

// NotCanonical reports that what is found at offset at is not as Canonical writes it.
func NotCanonical(at int, found string) error {
	e := fault.New(fault.ErrSyntax, at, "found %s, which godwit.RequireCanonical refuses", found)
	e.Found = found
	return e
}

// Nil implements token.Reader.
func (r *Reader) Nil() error {
	at := r.Offset()
	c, err := r.Uint8()
	if err == nil && c != 0 {
		return fault.Mismatch(at, fmt.Sprintf("byte 0x%02x", c), "nil")
	}
	return err
}

// Bool implements token.Reader.
func (r *Reader) Bool() (bool, error) {
	if r.Calls != nil {
		return ask(r, BinaryReader.ReadBool)
	}
	c, err := r.Uint8()
	if c > 1 {
		return false, fault.New(fault.ErrSyntax, r.Pos-1, "byte 0x%02x is neither false nor true", c)
	}
	return c == 1, err
}

// Uint8 reads a uint8.
func (r *Reader) Uint8() (uint8, error) {
	if r.Calls != nil {
		return ask(r, BinaryReader.ReadUint8)
	}
	b, err := r.take(1, r.Pos)
	if err != nil {
		return 0, err
	}
	return b[0], nil
}

// Int8 reads an int8.
func (r *Reader) Int8() (int8, error) {
	if r.Calls != nil {
		return ask(r, BinaryReader.ReadInt8)
	}
	c, err := r.Uint8()
	return int8(c), err
}

// varint asks for one byte at a time, since the next may belong to another value.
func (r *Reader) varint() (uint64, error) {
	for {
		x, size := binary.Uvarint(r.Buf[r.Pos:])
		switch have := len(r.Buf) - r.Pos; {
		case size > 1 && r.Buf[r.Pos+size-1] == 0 && r.RequiresCanonical():
			return 0, NotCanonical(r.Pos, "an integer that is not in its shortest form")
		case size > 0:
			r.Pos += size
			return x, nil
		case have >= binary.MaxVarintLen64:
			return 0, fault.New(fault.ErrSyntax, r.Pos, "the integer has more than 64 bits")
		default:
			if err := r.Need(uint64(have)+1, r.Pos); err != nil {
				return 0, err
			}
		}
	}
}

// Uint implements token.Reader.
func (r *Reader) Uint(bits int) (x uint64, err error) {
	at := r.Offset()
	if r.Calls != nil {
		x, err = ask(r, BinaryReader.ReadUint)
	} else {
		x, err = r.varint()
	}
	if err == nil && !token.FitsUint(x, bits) {
		return 0, fault.Overflow(at, strconv.FormatUint(x, 10))
	}
	return x, err
}

// Int implements token.Reader.
func (r *Reader) Int(bits int) (x int64, err error) {
	at := r.Offset()
	if r.Calls != nil {
		x, err = ask(r, BinaryReader.ReadInt)
	} else {
		var u uint64
		u, err = r.varint()
		x = compactwire.DecodeZigZag(u)
	}
	if err == nil && !token.FitsInt(x, bits) {
		return 0, fault.Overflow(at, strconv.FormatInt(x, 10))
	}
	return x, err
}

// Float32 reads a float32 with all of its bits, which a NaN may lose in Float.
func (r *Reader) Float32() (float32, error) {
	if r.Calls != nil {
		return ask(r, BinaryReader.ReadFloat32)
	}
	b, err := r.take(4, r.Pos)
	if err != nil {
		return 0, err
	}
	return math.Float32frombits(binary.LittleEndian.Uint32(b)), nil
}

// Float implements token.Reader.
func (r *Reader) Float(bits int) (float64, error) {
	if bits == 32 {
		f, err := r.Float32()
		return float64(f), err
	}
	if r.Calls != nil {
		return ask(r, BinaryReader.ReadFloat64)
	}
	b, err := r.take(8, r.Pos)
	if err != nil {
		return 0, err
	}
	return math.Float64frombits(binary.LittleEndian.Uint64(b)), nil
}

// Length reads the length of a string, a slice or a map.
func (r *Reader) Length() (int, error) {
	at := r.Offset()
	n, err := r.Int(64)
	switch {
	case n < 0:
		return 0, fault.New(fault.ErrSyntax, at, "the length %d is negative", n)
	case n > math.MaxInt:
		return 0, r.Need(math.MaxUint64, at) // no input is that long
	}
	return int(n), err
}

// Content returns a view of the next n bytes, which are part of the value at offset at.
func (r *Reader) Content(n, at int) ([]byte, error) {
	if r.Calls != nil {
		return r.askBytes(n)
	}
	return r.take(n, at)
}

// View returns a view of a byte slice.
func (r *Reader) View() ([]byte, error) {
	at := r.Offset()
	n, err := r.Length()
	if err != nil {
		return nil, err
	}
	return r.Content(n, at)
}

// Bytes implements token.Reader.
func (r *Reader) Bytes() ([]byte, error) {
	at := r.Offset()
	view, err := r.View()
	if err != nil {
		return nil, err
	}
	return r.OwnBytes(view, at)
}

// Text implements token.Reader.
func (r *Reader) Text() ([]byte, error) {
	if r.Calls != nil {
		s, err := r.askString()
		return []byte(s), err
	}
	at := r.Pos
	view, err := r.View()
	if err == nil {
		err = r.checkText(view, at)
	}
	return view, err
}

func (r *Reader) checkText(text []byte, at int) error {
	if r.Config.Has(config.ValidateUTF8) && !fast.ValidUTF8(text) {
		return fault.New(fault.ErrSyntax, at, "the string is not valid UTF-8")
	}
	return nil
}

// Key implements token.Reader.
func (r *Reader) Key() ([]byte, error) { return r.Text() }

// String implements token.Reader.
func (r *Reader) String() (string, error) {
	if r.Calls != nil {
		return r.askString()
	}
	at := r.Pos
	view, err := r.Text()
	if err != nil {
		return "", err
	}
	return r.OwnString(view, at)
}

// askString takes a string from Calls.
func (r *Reader) askString() (string, error) {
	s, err := ask(r, BinaryReader.ReadString)
	if err == nil {
		err = r.count(len(s))
	}
	if err == nil {
		err = r.Charge(len(s), 1, fault.NoOffset)
	}
	if err == nil {
		err = r.checkText(mem.AsBytes(s), fault.NoOffset)
	}
	return s, err
}

// BigInt implements token.Reader.
func (r *Reader) BigInt(target token.Big) error {
	z, at := target.(*big.Int), r.Offset()
	negative, err := r.Bool()
	if err != nil {
		return err
	}
	magnitude, err := r.View()
	if err == nil {
		err = r.Charge(len(magnitude), 1, at)
	}
	if err != nil {
		return partOf(err, at)
	}
	if r.RequiresCanonical() && (len(magnitude) == 0 && negative || len(magnitude) > 0 && magnitude[0] == 0) {
		return NotCanonical(at, "a big integer that is not in its shortest form")
	}
	z.SetBytes(magnitude)
	if negative {
		z.Neg(z)
	}
	return nil
}

// Time implements token.Reader.
func (r *Reader) Time() (t time.Time, err error) {
	var p compactwire.Time
	at := r.Offset()
	p.Seconds, err = r.Int(64)
	if err == nil {
		p.Fraction, err = r.Uint(64)
	}
	if err == nil && p.Zoned() {
		p.Offset, err = r.Int(64)
	}
	switch {
	case err != nil:
		return t, partOf(err, at)
	case !p.Valid():
		return t, fault.New(fault.ErrSyntax, at, "the time has %d nanoseconds and a zone offset of %d seconds", p.Fraction>>1, p.Offset)
	case p.Zoned() && p.Offset == 0 && r.RequiresCanonical():
		return t, NotCanonical(at, "a time that is not in its canonical form")
	}
	t = p.Join()
	return t, r.ChargeZone(t, at)
}

// partOf moves an error about a part of a value to the value's own offset.
func partOf(err error, at int) error {
	e := fault.From(err, at)
	e.Offset = int64(at)
	return e
}

// BeginArray implements token.Reader.
func (r *Reader) BeginArray() (int, error) { return r.Length() }

// BeginMap implements token.Reader.
func (r *Reader) BeginMap() (int, error) { return r.Length() }

// NextElement implements token.Reader. Once an element has taken no bytes, no
// input bounds the rest, so the memory limit does.
func (r *Reader) NextElement(n, i int) (bool, error) {
	previous := r.lastItem
	r.lastItem = r.Consumed() + 1
	if i >= n {
		r.lastItem = 0
		return false, nil
	}
	if i == 1 && previous == r.lastItem {
		return true, r.Charge(n, 1, r.Pos)
	}
	return true, nil
}

// NextEntry implements token.Reader.
func (r *Reader) NextEntry(n, i int) (bool, error) { return r.NextElement(n, i) }
