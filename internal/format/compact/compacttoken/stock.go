package compacttoken

import (
	"errors"
	"io"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/compact/compactwire"
	"github.com/godwit-codec/godwit/internal/mem"
)

// A Buffer is the stock BinaryWriter, which appends the format's bytes to Buf.
type Buffer struct{ Buf []byte }

// Bytes returns what has been written. It is valid until the next write or Reset.
func (b *Buffer) Bytes() []byte { return b.Buf }

// Reset empties the buffer and keeps its capacity.
func (b *Buffer) Reset() { b.Buf = b.Buf[:0] }

// WriteBool appends 0 or 1.
func (b *Buffer) WriteBool(x bool) { b.Buf = compactwire.AppendBool(b.Buf, x) }

// WriteInt8 appends one byte.
func (b *Buffer) WriteInt8(x int8) { b.Buf = append(b.Buf, byte(x)) }

// WriteUint8 appends one byte.
func (b *Buffer) WriteUint8(x uint8) { b.Buf = append(b.Buf, x) }

// WriteInt appends a zig-zag varint.
func (b *Buffer) WriteInt(x int64) { b.Buf = compactwire.AppendInt(b.Buf, x) }

// WriteUint appends a varint.
func (b *Buffer) WriteUint(x uint64) { b.Buf = compactwire.AppendUint(b.Buf, x) }

// WriteFloat32 appends four bytes.
func (b *Buffer) WriteFloat32(x float32) { b.Buf = compactwire.AppendFloat32(b.Buf, x) }

// WriteFloat64 appends eight bytes.
func (b *Buffer) WriteFloat64(x float64) { b.Buf = compactwire.AppendFloat64(b.Buf, x) }

// WriteString appends the length of s and its bytes.
func (b *Buffer) WriteString(s string) { b.Buf = compactwire.AppendString(b.Buf, s) }

// A Source is the stock BinaryReader, which reads the format's bytes from a
// slice. A read returns io.EOF if no byte is left, and consumes nothing if it fails.
type Source struct {
	data []byte
	pos  int
	r    Reader // for the primitives
}

// Reset starts over on data.
func (s *Source) Reset(data []byte) { *s = Source{data: data} }

// Len returns the number of bytes that have not been read.
func (s *Source) Len() int { return len(s.data) - s.pos }

// ReadFrom runs read, which consumes one value from r, on what is left of s.
// It is no method, so that package compact can export a Source as it is.
func ReadFrom(s *Source, r *Reader, read func() error) error {
	r.Open(s.data)
	r.Pos = s.pos
	r.RenewBudget()
	err := read()
	r.Close()
	if err == nil {
		s.pos = r.Pos
	} else if s.Len() == 0 && errors.Is(err, io.ErrUnexpectedEOF) {
		return io.EOF
	}
	return err
}

var stockConfig = config.Default()

func readStock[T any](s *Source, read func(*Reader) (T, error)) (x T, err error) {
	r := &s.r
	r.Config, r.Slab.Mode = &stockConfig, mem.NoSlabs
	err = ReadFrom(s, r, func() (err error) {
		x, err = read(r)
		return err
	})
	if err != nil && err != io.EOF {
		err = fault.Finish(err, "compact")
	}
	return x, err
}

// ReadBool reads 0 or 1.
func (s *Source) ReadBool() (bool, error) { return readStock(s, (*Reader).Bool) }

// ReadInt8 reads one byte.
func (s *Source) ReadInt8() (int8, error) { return readStock(s, (*Reader).Int8) }

// ReadUint8 reads one byte.
func (s *Source) ReadUint8() (uint8, error) { return readStock(s, (*Reader).Uint8) }

// ReadInt reads a zig-zag varint.
func (s *Source) ReadInt() (int64, error) {
	return readStock(s, func(r *Reader) (int64, error) { return r.Int(64) })
}

// ReadUint reads a varint.
func (s *Source) ReadUint() (uint64, error) {
	return readStock(s, func(r *Reader) (uint64, error) { return r.Uint(64) })
}

// ReadFloat32 reads four bytes.
func (s *Source) ReadFloat32() (float32, error) { return readStock(s, (*Reader).Float32) }

// ReadFloat64 reads eight bytes.
func (s *Source) ReadFloat64() (float64, error) {
	return readStock(s, func(r *Reader) (float64, error) { return r.Float(64) })
}

// ReadString reads a length and that many bytes.
func (s *Source) ReadString() (string, error) { return readStock(s, (*Reader).String) }
