package gocodec

import (
	"math"
	"reflect"
	"time"

	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/token"
)

// A taggedReader adds go-codec's conversions to the reader of a binary format.
type taggedReader struct {
	*taggedtoken.Reader
	d *Decoder
}

func (r *taggedReader) decoder() *Decoder { return r.d }

func (r *taggedReader) Key() ([]byte, error) { return r.d.fieldName(reflect.String) }
func (r *taggedReader) BeginKey()            { r.d.inKey = true }

func (r *taggedReader) EndKey(err error) error {
	r.d.inKey = false
	return err
}

// What a container holds is no key, even if the container is one.

func (r *taggedReader) BeginArray() (int, error) {
	r.d.inKey = false
	return r.Reader.BeginArray()
}

func (r *taggedReader) BeginMap() (int, error) {
	r.d.inKey = false
	return r.Reader.BeginMap()
}

func (r *taggedReader) String() (string, error) { return r.d.string(r.Reader.String) }

// content consumes a string or bytes.
func (r *taggedReader) content() (it taggedtoken.Item, err error) {
	err = r.Read(&it)
	if err == nil && it.Kind != token.KindString && it.Kind != token.KindBytes {
		err = fault.Mismatch(it.At, it.Kind.String(), "bytes")
	}
	return it, err
}

// Bool also takes the fixints 0 and 1 of MessagePack.
func (r *taggedReader) Bool() (bool, error) {
	if r.d.Format == Msgpack && r.Need(1, r.Pos) == nil && r.Buf[r.Pos] <= 1 {
		x, err := r.Reader.Int(8)
		return x == 1, err
	}
	return r.Reader.Bool()
}

func (r *taggedReader) Time() (time.Time, error) {
	var it taggedtoken.Item
	if err := r.Read(&it); err != nil {
		return time.Time{}, err
	}
	switch {
	case it.Kind == token.KindTime:
		return it.Time, it.Err
	case it.Kind == token.KindTag && it.Arg <= tagTimeEpoch:
		return r.taggedTime(&it)
	case r.d.Format != Msgpack:
	case it.Kind == token.KindString, it.Kind == token.KindBytes, it.Kind == token.KindExt && it.Arg == msgpackTimeExt:
		if t, ok := r.AsTime(&taggedtoken.Item{Kind: token.KindBytes, Data: it.Data}); ok {
			return t, nil
		}
		return time.Time{}, fault.New(fault.ErrType, it.At, "the %d bytes are no timestamp", len(it.Data))
	}
	return time.Time{}, fault.Mismatch(it.At, it.Kind.String(), "time")
}

// taggedTime reads the content of the CBOR tag 0 or 1.
func (r *taggedReader) taggedTime(tag *taggedtoken.Item) (time.Time, error) {
	if tag.Arg == tagTimeText {
		text, err := r.Text()
		if err != nil {
			return time.Time{}, err
		}
		t, err := time.Parse(time.RFC3339, string(text))
		if err != nil {
			return t, tag.Malformed("tag 0 holds %q, which is no RFC 3339 time", fault.Clip(text))
		}
		return toMicroseconds(t), nil
	}
	seconds, err := r.Float(64)
	if t, ok := fromEpoch(seconds); ok && err == nil {
		return t, nil
	}
	return time.Time{}, orOverflow(err, tag.At)
}

// Scalar gives a number the Go type that its lead byte and the options say.
func (r *taggedReader) Scalar() (any, error) {
	kind, err := r.Peek()
	if err != nil {
		return nil, err
	}
	d, at := r.d, r.Pos
	switch o, lead := &d.Options.Decode, r.Buf[at]; kind {
	case token.KindInt, token.KindUint, token.KindBigInt:
		if r.Leads[lead].Form != taggedtoken.FormUint || r.isSigned(lead) {
			return r.Reader.Int(64)
		}
		return r.Reader.Uint(64)
	case token.KindString, token.KindBytes:
		if kind == token.KindString && r.hasStrings() {
			return r.String()
		}
		if o.RawToString {
			return r.Reader.String()
		}
		return r.Bytes()
	case token.KindSimple:
		return nil, fault.Mismatch(at, kind.String(), "a value that go-codec's API has a type for")
	}
	return r.Reader.Scalar()
}

// isSigned reports whether an any gets an int64 for the unsigned integer with this lead byte.
func (r *taggedReader) isSigned(lead byte) bool {
	return r.d.Options.Decode.SignedInteger || r.d.Format == Msgpack && (lead < msgpackUint8 || lead > msgpackUint64)
}

// hasStrings reports whether the format tells strings from bytes.
func (r *taggedReader) hasStrings() bool { return r.d.Format != Msgpack || r.d.Flags.has(WriteExt) }

// head returns the next item's lead and argument, and what follows them. The form
// is FormInvalid if they have not arrived.
func (r *taggedReader) head() (lead taggedtoken.Lead, arg uint64, rest []byte) {
	rest = r.Buf[r.Pos:]
	if len(rest) == 0 || len(rest) <= int(r.Leads[rest[0]].Width) {
		return taggedtoken.Lead{}, 0, nil
	}
	lead = r.Leads[rest[0]]
	return lead, uint64(lead.Arg) | taggedtoken.BigEndian(rest[1:1+lead.Width]), rest[1+lead.Width:]
}

// usualContent returns a view of the next value and its size, if it is a string or bytes
// in one piece. It consumes nothing.
func (r *taggedReader) usualContent() (view []byte, size int) {
	lead, arg, rest := r.head()
	if lead.Form != taggedtoken.FormString && lead.Form != taggedtoken.FormBytes || arg > uint64(len(rest)) {
		return nil, 0
	}
	return rest[:arg:arg], 1 + int(lead.Width) + int(arg)
}

// usualScalar is Scalar for the commonest values, without an Item. For any other it
// returns nil, and consumes nothing.
func (r *taggedReader) usualScalar() any {
	lead, arg, rest := r.head()
	o, size := &r.d.Options.Decode, 1+int(lead.Width)
	var x any
	switch {
	case lead.Form == taggedtoken.FormString && arg <= uint64(len(rest)):
		view := rest[:arg]
		if !r.hasStrings() && !o.RawToString || r.d.inKey && o.InternString || o.ValidateUnicode && !fast.ValidUTF8(view) {
			return nil
		}
		text, ok := r.KeepString(view, r.Pos)
		if !ok {
			return nil
		}
		x, size = r.BoxString(text), size+len(view)
	case lead.Form == taggedtoken.FormBool:
		x = arg != 0
	case lead.Form == taggedtoken.FormFloat && lead.Width == 8:
		x = r.BoxFloat(math.Float64frombits(arg), r.Pos)
	case lead.Form == taggedtoken.FormSigned && lead.Width > 0:
		spare := 64 - 8*lead.Width
		x = r.BoxInt(int64(arg)<<spare>>spare, r.Pos)
	case lead.Form != taggedtoken.FormUint || arg > math.MaxInt64:
		return nil
	case r.isSigned(r.Buf[r.Pos]):
		x = r.BoxInt(int64(arg), r.Pos)
	default:
		x = arg
	}
	r.Pos += size
	return x
}
