package msgpack

import (
	"io"
	"reflect"
	"sync"

	"github.com/godwit-codec/godwit/internal/dialect/vmihailenco"
)

// An Encoder writes values, or their parts, to a stream. It is not safe for concurrent use.
type Encoder vmihailenco.Encoder

func (e *Encoder) core() *vmihailenco.Encoder { return (*vmihailenco.Encoder)(e) }

// NewEncoder returns an Encoder on w. Each call has passed its bytes on when it returns.
func NewEncoder(w io.Writer) *Encoder {
	e := new(Encoder)
	e.Reset(w)
	return e
}

var encoders = sync.Pool{New: func() any { return NewEncoder(nil) }}

// GetEncoder returns an Encoder from a pool. Call [Encoder.Reset] before using it.
func GetEncoder() *Encoder { return encoders.Get().(*Encoder) }

// PutEncoder returns enc to the pool.
func PutEncoder(enc *Encoder) {
	enc.ResetWriter(nil)
	encoders.Put(enc)
}

// Reset makes e a new Encoder on w, with no options.
func (e *Encoder) Reset(w io.Writer) { e.ResetDict(w, nil) }

// ResetDict is [Encoder.Reset] with the strings in dict interned already.
func (e *Encoder) ResetDict(w io.Writer, dict map[string]int) {
	e.ResetWriter(w)
	e.core().Options().Clear()
	e.core().SwapDict(dict)
}

// ResetWriter points e at w and forgets its interned strings. The options stay.
func (e *Encoder) ResetWriter(w io.Writer) { e.core().Reset(library, w) }

// WithDict calls fn while dict holds the interned strings.
func (e *Encoder) WithDict(dict map[string]int, fn func(*Encoder) error) error {
	defer e.core().SwapDict(e.core().SwapDict(dict))
	return fn(e)
}

// Writer returns the stream to which the next bytes belong. Inside a hook that is the
// buffer of the current value, and serves until the hook returns.
func (e *Encoder) Writer() io.Writer { return e.core().Writer() }

// SetSortMapKeys sorts the keys of map[string]string, map[string]bool and map[string]any, and
// of no other map. It returns e.
func (e *Encoder) SetSortMapKeys(on bool) *Encoder {
	e.core().Options().Set(vmihailenco.SortMapKeys, on)
	return e
}

// SetCustomStructTag names the tag that counts where a field has no msgpack tag.
func (e *Encoder) SetCustomStructTag(tag string) { e.core().Options().SetTag(tag) }

// SetOmitEmpty gives every field the option omitempty.
func (e *Encoder) SetOmitEmpty(on bool) { e.core().Options().Set(vmihailenco.OmitEmpty, on) }

// UseArrayEncodedStructs gives every struct the option as_array.
func (e *Encoder) UseArrayEncodedStructs(on bool) {
	e.core().Options().Set(vmihailenco.ArrayStructs, on)
}

// UseCompactInts writes sized integers in their shortest forms, as int and uint always are.
func (e *Encoder) UseCompactInts(on bool) { e.core().Options().Set(vmihailenco.CompactInts, on) }

// UseCompactFloats writes a float that is a whole number as an integer.
func (e *Encoder) UseCompactFloats(on bool) { e.core().Options().Set(vmihailenco.CompactFloats, on) }

// UseInternedStrings writes a string of three bytes or more, keys included, as an index
// from its second appearance on.
func (e *Encoder) UseInternedStrings(on bool) { e.core().Options().Set(vmihailenco.InternStrings, on) }

// Encode writes v. If that fails, no part of v reaches the stream.
func (e *Encoder) Encode(v any) error { return e.core().Encode(v) }

// EncodeMulti writes each of v in turn.
func (e *Encoder) EncodeMulti(v ...any) error {
	for _, x := range v {
		if err := e.Encode(x); err != nil {
			return err
		}
	}
	return nil
}

// EncodeValue is [Encoder.Encode] for a reflect.Value.
func (e *Encoder) EncodeValue(v reflect.Value) error { return e.core().EncodeValue(v) }
