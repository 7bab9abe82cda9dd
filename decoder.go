package godwit

import (
	"bytes"
	"io"
	"math/big"
	"reflect"
	"time"

	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/token"
	"github.com/godwit-codec/godwit/internal/walk"
)

// A Decoder reads values from a stream, whole or as tokens. It is not safe for
// concurrent use.
//
// It never waits for bytes beyond a value, but keeps those that have arrived;
// see [Decoder.Buffered]. It returns a bare io.EOF only between outermost values.
// A value that does not suit its target is passed over, so the next call reads
// the next value. The reader's own errors are returned as they are, and the
// call may be repeated. After malformed or truncated input, every call returns
// that error until Reset. After a panic in a hook or in the reader, every call
// returns an error until Reset.
type Decoder struct {
	position
	r      token.Reader
	in     *token.Input
	feed   core.Feed
	begun  bool  // the next outermost value has been found
	untold error // what More or NewDecoder met, until a read returns it
}

// NewDecoder returns a Decoder that reads from r. If an option is invalid,
// every call says so.
func NewDecoder(f Format, r io.Reader, opts ...Option) *Decoder {
	d := &Decoder{}
	d.p, d.err = f.forDecoding(opts)
	if d.err == nil {
		d.r = d.p.NewReader()
		d.in, d.feed = d.r.In(), core.NewFeed(d.r)
		d.Reset(r)
	}
	d.untold = d.err
	return d
}

// Reset discards buffered input and any error, and starts a new stream on r.
func (d *Decoder) Reset(r io.Reader) {
	if d.r == nil || d.nested {
		return
	}
	core.ResetStream(d.r, r)
	d.open, d.err, d.busy, d.begun, d.untold = d.open[:0], nil, false, false, nil
	if r == nil {
		d.err = d.p.Finish(fault.Usage("the reader is nil"))
		d.untold = d.err
	}
}

// Buffered returns the input that has been read from the stream and not yet
// decoded. It is valid until the next call.
func (d *Decoder) Buffered() io.Reader {
	if d.r == nil {
		return bytes.NewReader(nil)
	}
	rest := d.in.Buf[d.in.Pos:]
	if filter, ok := d.in.Stream.Source.(interface{ Held(*token.Stream) []byte }); ok {
		return io.MultiReader(bytes.NewReader(rest), bytes.NewReader(filter.Held(d.in.Stream)))
	}
	return bytes.NewReader(rest)
}

// InputOffset returns how many bytes of the stream have been decoded.
func (d *Decoder) InputOffset() int64 {
	if d.r == nil {
		return 0
	}
	return d.in.Consumed()
}

// Decode reads the next value into what v points to, as [Unmarshal] does. The
// value may be an outermost one, an element, a key or the value of a key.
func (d *Decoder) Decode(v any) error {
	if d.betweenValues() && d.untold == nil {
		if n, ref := d.recent.Pointee(d.p.Decoding, v); n != nil {
			return d.outermost(core.DecoderOf(n), ref)
		}
	}
	if err := d.usable(); err != nil {
		return err
	}
	program, ref, err := d.p.Target(v)
	if err != nil {
		return d.refuse(err)
	}
	if d.atTextKey() {
		return d.value(func() error { return d.decodeTextKey(reflect.ValueOf(v).Elem()) })
	}
	return d.decode(program, ref)
}

func (d *Decoder) decodeTextKey(key reflect.Value) error {
	at := d.r.Offset()
	view, err := d.r.Key()
	if err != nil {
		return err
	}
	text := string(view)
	d.inner().key = fault.Step{Name: fault.Clip(text)}
	if key.Kind() == reflect.Interface && key.NumMethod() == 0 {
		key.Set(reflect.ValueOf(text))
		return nil
	}
	n := d.p.Decoding.KeyNode(key.Type())
	if n == nil {
		return fault.For(fault.Mismatch(at, "a key", "a value"), key.Type())
	}
	return walk.ParseKey(n, key, text, at)
}

// Skip passes over the next value, checking that it is well formed.
func (d *Decoder) Skip() error {
	if d.atTextKey() {
		return d.Decode(new(string))
	}
	return d.value(func() error { return walk.Skip(d.r, d.p.Decoding) })
}

// Peek returns the kind of the next value without consuming it.
func (d *Decoder) Peek() (kind Kind, err error) {
	if err := d.before(); err != nil {
		return KindInvalid, err
	}
	if d.atTextKey() {
		return KindString, nil
	}
	err = d.step(func() (err error) {
		kind, err = d.r.Peek()
		return err
	})
	return kind, err
}

// More reports whether the current array or map has another item or, outside
// any, whether the stream has another value. After an error it reports false
// inside a container, whose End method returns the error, and true outside one
// until a read has returned it.
func (d *Decoder) More() bool {
	if d.err == nil && d.untold == nil {
		more, err := d.look()
		if err == nil || err == io.EOF {
			return more
		}
		d.untold = err
	}
	return d.untold != nil && len(d.open) == 0
}

// ReadNil reads nil.
func (d *Decoder) ReadNil() error {
	_, err := readScalar(d, func(r token.Reader) (*struct{}, error) { return nil, r.Nil() })
	return err
}

// ReadBool reads a bool.
func (d *Decoder) ReadBool() (bool, error) { return readScalar(d, token.Reader.Bool) }

// ReadInt reads a number that an int64 holds exactly.
func (d *Decoder) ReadInt() (int64, error) {
	return readScalar(d, func(r token.Reader) (int64, error) { return r.Int(64) })
}

// ReadUint reads a number that a uint64 holds exactly.
func (d *Decoder) ReadUint() (uint64, error) {
	return readScalar(d, func(r token.Reader) (uint64, error) { return r.Uint(64) })
}

// ReadBigInt reads an integer of any size.
func (d *Decoder) ReadBigInt() (*big.Int, error) {
	z, err := readScalar(d, func(r token.Reader) (z big.Int, err error) {
		err = r.BigInt(&z)
		return z, err
	})
	return &z, err
}

// ReadFloat32 reads a number, rounding a wider float.
func (d *Decoder) ReadFloat32() (float32, error) {
	return readScalar(d, func(r token.Reader) (float32, error) {
		f, err := r.Float(32)
		return token.ToFloat32(f), err
	})
}

// ReadFloat64 reads a number.
func (d *Decoder) ReadFloat64() (float64, error) {
	return readScalar(d, func(r token.Reader) (float64, error) { return r.Float(64) })
}

// ReadString reads a string, which may be a key.
func (d *Decoder) ReadString() (string, error) {
	return readScalar(d, func(r token.Reader) (string, error) {
		at := r.Offset()
		view, err := r.Text()
		if err == nil {
			err = d.in.Charge(len(view), 1, at)
		}
		s := string(view)
		if d.atKey() {
			d.inner().key = fault.Step{Name: fault.Clip(s)}
		}
		return s, err
	})
}

// ReadBytes reads a byte string.
func (d *Decoder) ReadBytes() ([]byte, error) { return readScalar(d, token.Reader.Bytes) }

// ReadTime reads a time in the format's own form.
func (d *Decoder) ReadTime() (time.Time, error) { return readScalar(d, token.Reader.Time) }

func readScalar[T any](d *Decoder, read func(token.Reader) (T, error)) (x T, err error) {
	if d.atTextKey() {
		key := new(T)
		err = d.Decode(key)
		return *key, err
	}
	err = d.value(func() (err error) {
		x, err = read(d.r)
		return err
	})
	return x, err
}

// ReadTag reads a CBOR tag. The next value is its content.
func (d *Decoder) ReadTag() (number uint64, err error) {
	_, err = d.begin(KindTag, func(r token.Reader) (_ int, err error) {
		number, err = r.(token.MarkReader).Tag()
		return 1, err
	})
	return number, err
}

// BeginArray starts on an array, and returns its length or [Uncounted]. Read
// elements while [Decoder.More] reports true, then call [Decoder.EndArray].
// Outside a [Selfer] the length is only the input's claim, so allocate nothing by it.
func (d *Decoder) BeginArray() (n int, err error) { return d.begin(KindArray, token.Reader.BeginArray) }

// EndArray ends the array that was begun last, all of which must have been read.
func (d *Decoder) EndArray() error { return d.end(KindArray) }

// BeginMap is [Decoder.BeginArray] for a map. Keys and values are then read in turn.
func (d *Decoder) BeginMap() (n int, err error) { return d.begin(KindMap, token.Reader.BeginMap) }

// EndMap ends the map that was begun last, all of which must have been read.
func (d *Decoder) EndMap() error { return d.end(KindMap) }
