package gocodec

import (
	"math"
	"math/big"
	"reflect"
	"strconv"
	"time"

	"github.com/godwit-codec/godwit/internal/config"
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

// Release also forgets what the reader knew by offset, since the bytes move.
func (r *taggedReader) Release() {
	r.Input.Release()
	_ = r.Buffer() // it cannot fail
}

func (r *taggedReader) Load() error {
	budget, size := r.Budget, len(r.Buf)
	r.Measure()
	r.Budget = budget + config.MemoryPerByte*int64(len(r.Buf)-size)
	return fault.Hook(r.Stream.Failed, len(r.Buf))
}

func (r *taggedReader) Measure() (size int) {
	start, nesting := r.Mark(), r.Nesting
	if r.pass() {
		size = r.Pos - start.Pos
	}
	r.Rewind(start)
	r.Nesting = nesting
	return size
}

// pass moves over a value, and reports whether it could. It counts the values
// that must still come: each has at least a byte, so a stream can be asked for
// that many at once.
func (r *taggedReader) pass() bool {
	for pending := r.passHeld(1); pending > 0; pending = r.passHeld(pending) {
		if r.Need(pending, r.Pos) != nil {
			return false
		}
		lead := r.Leads[r.Buf[r.Pos]]
		pending--
		if lead.Form == taggedtoken.FormOwn || lead.Form == taggedtoken.FormInvalid {
			if r.Skip() != nil {
				return false
			}
			continue
		}
		head := 1 + int(lead.Width)
		if r.Need(uint64(head)+pending, r.Pos) != nil {
			return false
		}
		r.Pos += head
		if lead.Form < taggedtoken.FormString {
			continue
		}
		switch length := min(uint64(lead.Arg)|taggedtoken.BigEndian(r.Buf[r.Pos-head+1:r.Pos]), math.MaxInt64/2); {
		case lead.Form == taggedtoken.FormArray:
			pending += length
		case lead.Form == taggedtoken.FormMap:
			pending += 2 * length
		case r.Need(length+pending, r.Pos) != nil:
			return false
		default:
			r.Pos += int(length)
		}
	}
	return true
}

// passHeld is pass for as many of the pending values as are plain and in the buffer.
// It returns how many are pending then.
func (r *taggedReader) passHeld(pending uint64) uint64 {
	buf, i, leads := r.Buf, r.Pos, &r.Leads
	for pending > 0 && i < len(buf) {
		lead := leads[buf[i]]
		end := i + 1 + int(lead.Width)
		if lead.Form == taggedtoken.FormOwn || lead.Form == taggedtoken.FormInvalid || end > len(buf) {
			break
		}
		if lead.Form >= taggedtoken.FormString {
			length := uint64(lead.Arg) | taggedtoken.BigEndian(buf[i+1:end])
			if length > uint64(len(buf)-end) {
				break
			}
			switch lead.Form {
			case taggedtoken.FormArray:
				pending += length
			case taggedtoken.FormMap:
				pending += 2 * length
			default:
				end += int(length)
			}
		}
		i = end
		pending--
	}
	r.Pos = i
	return pending
}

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

// atBigNumber reports whether the next value has one of the CBOR tags 2 to 5.
func (r *taggedReader) atBigNumber() bool {
	if kind, _ := r.Peek(); kind != token.KindTag {
		return false
	}
	start := r.Mark()
	tag, _ := r.Tag() // Peek has read it
	r.Rewind(start)
	return tag >= tagBignum && tag <= tagBigFloat
}

// bigNumber consumes such a value. An integer is exact, and any other is rounded.
func (r *taggedReader) bigNumber() (z *big.Int, f float64, err error) {
	at := r.Pos
	tag, _ := r.Tag()
	if tag <= tagNegBignum {
		it, err := r.content()
		z = new(big.Int).SetBytes(it.Data)
		if tag == tagNegBignum {
			z.Not(z)
		}
		f, _ = z.Float64()
		return z, f, err
	}
	var parts [2]int64 // the exponent and the mantissa
	n, err := r.Reader.BeginArray()
	if err == nil && n != len(parts) {
		err = fault.New(fault.ErrSyntax, at, "tag %d holds no array of two integers", tag)
	}
	for i := 0; err == nil && i < len(parts); i++ {
		parts[i], err = r.Reader.Int(64)
	}
	if err != nil {
		return nil, 0, err
	}
	exponent := int(min(max(parts[0], -1<<16), 1<<16))
	f = math.Ldexp(float64(parts[1]), exponent)
	if tag == tagDecimal {
		f, _ = strconv.ParseFloat(strconv.FormatInt(parts[1], 10)+"e"+strconv.Itoa(exponent), 64) // out of range is infinite
	}
	if f == math.Trunc(f) && math.Abs(f) < 1<<53 {
		z = big.NewInt(int64(f))
	}
	return z, f, nil
}

func (r *taggedReader) Int(bits int) (int64, error) {
	if !r.atBigNumber() {
		return r.Reader.Int(bits)
	}
	at := r.Pos
	z, _, err := r.bigNumber()
	if err == nil && z != nil && z.IsInt64() && token.FitsInt(z.Int64(), bits) {
		return z.Int64(), nil
	}
	return 0, orOverflow(err, at)
}

func (r *taggedReader) Uint(bits int) (uint64, error) {
	if !r.atBigNumber() {
		return r.Reader.Uint(bits)
	}
	at := r.Pos
	z, _, err := r.bigNumber()
	if err == nil && z != nil && z.IsUint64() && token.FitsUint(z.Uint64(), bits) {
		return z.Uint64(), nil
	}
	return 0, orOverflow(err, at)
}

func orOverflow(err error, at int) error {
	if err != nil {
		return err
	}
	return fault.Overflow(at, "the number")
}

// Float rounds an integer that the target cannot hold exactly.
func (r *taggedReader) Float(bits int) (f float64, err error) {
	kind, _ := r.Peek() // whoever reads the value meets any error again
	at := r.Pos
	switch {
	case kind == token.KindInt:
		var x int64
		x, err = r.Reader.Int(64)
		f = float64(x)
	case kind == token.KindUint:
		var x uint64
		x, err = r.Reader.Uint(64)
		f = float64(x)
	case r.atBigNumber():
		_, f, err = r.bigNumber()
		if math.IsInf(f, 0) {
			err = orOverflow(err, at)
		}
	default:
		return r.Reader.Float(bits)
	}
	if f, fits := token.Narrow(f, bits); fits && err == nil {
		return f, nil
	}
	return 0, orOverflow(err, at)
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
