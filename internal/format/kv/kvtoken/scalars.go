package kvtoken

import (
	"bytes"
	"encoding/base64"
	"math"
	"math/big"
	"strconv"
	"time"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/kv/kvwire"
	"github.com/godwit-codec/godwit/internal/format/rfc3339"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/token"
)

// leaf returns the text of the next value if the paths of its lines end at it.
// Of several such lines the last wins.
func (r *Reader) leaf() (value []byte, isLeaf bool, err error) {
	if err := r.Buffer(); err != nil {
		return nil, false, err
	}
	lines, _ := r.current()
	if len(lines) == 0 {
		return []byte(kvwire.EmptyMap), true, nil
	}
	depth := len(r.frames)
	isLeaf = lines[0].length == depth
	for i := 1; i < len(lines); i++ {
		if l := &lines[i]; isLeaf != (l.length == depth) {
			return nil, false, mixed(r.place(l, depth))
		} else if isLeaf && r.Config.Has(config.RejectDuplicateKeys) {
			return nil, false, fault.New(fault.ErrDuplicateKey, l.value.Start, "the path appears twice")
		}
	}
	return r.text(lines[len(lines)-1].value), isLeaf, nil
}

func mixed(at int) error {
	return fault.New(fault.ErrType, at, "the path has both a value and longer paths under it")
}

// mismatch reports that the next value is not what its target wants.
func (r *Reader) mismatch(want string) error {
	kind, err := r.Peek()
	if err != nil {
		return err
	}
	e := fault.Mismatch(r.Offset(), kind.String(), want)
	switch value, isLeaf, _ := r.leaf(); {
	case isLeaf && len(value) == 0:
		e.Detail = "found no value, want " + want
	case isLeaf && kind == token.KindString:
		e.Detail = "found the string " + strconv.Quote(fault.Clip(kvwire.UnquoteStart(value, fault.ClipSize))) + ", want " + want
	}
	return e
}

// word returns the text of the next value, which must be one line's. Quotes
// stay on it, so that it parses as nothing else, unless the field has the
// string option.
func (r *Reader) word(want string) ([]byte, error) {
	value, isLeaf, err := r.leaf()
	if err == nil && !isLeaf {
		err = r.mismatch(want)
	}
	if err == nil && r.unquotes {
		return r.unquote(value)
	}
	return value, err
}

// exactly fails if the Input is Exact and the next value is not of one of the given kinds,
// as an any would find it.
func (r *Reader) exactly(want string, kinds ...token.Kind) error {
	if !r.Exact() {
		return nil
	}
	value, err := r.word(want)
	if err != nil {
		return err
	}
	source, _, _ := r.leaf()
	if !token.Kinds(kinds...).Has(kvwire.KindOf(value)) || r.unquotes && !kvwire.IsQuoted(source) {
		return r.mismatch(want)
	}
	return nil
}

// wordOf is word for a value that must pass [Reader.exactly].
func (r *Reader) wordOf(want string, kinds ...token.Kind) ([]byte, error) {
	if err := r.exactly(want, kinds...); err != nil {
		return nil, err
	}
	return r.word(want)
}

// unquote returns a key or a value without its quotes, and pays for the copy that escapes need.
func (r *Reader) unquote(text []byte) ([]byte, error) {
	if kvwire.IsQuoted(text) && bytes.IndexByte(text, '\\') >= 0 && !r.Spend(int64(len(text))) {
		return nil, r.OverBudget(r.Offset())
	}
	return kvwire.Unquote(text), nil
}

// Nil implements token.Reader.
func (r *Reader) Nil() error {
	value, err := r.word("nil")
	if err == nil && string(value) != kvwire.Nil {
		err = r.mismatch("nil")
	}
	return err
}

// Bool implements token.Reader.
func (r *Reader) Bool() (bool, error) {
	value, err := r.wordOf("bool", token.KindBool)
	if err != nil {
		return false, err
	}
	for i, word := range [...]string{"true", "false", "yes", "no", "on", "off"} {
		if bytes.EqualFold(value, []byte(word)) {
			return i%2 == 0, nil
		}
	}
	return false, r.mismatch("bool")
}

// integer returns the digits of a number that is exactly an integer, after a
// minus sign if it is below zero.
func (r *Reader) integer() (string, error) {
	value, err := r.wordOf("integer", token.KindInt, token.KindUint, token.KindBigInt)
	if err != nil {
		return "", err
	}
	d, ok := kvwire.ParseDecimal(value)
	switch {
	case !ok && !kvwire.IsNonFinite(value):
		return "", r.mismatch("integer")
	case ok && d.IsInteger && value[0] >= '0':
		return mem.AsString(value), nil
	case ok:
		if digits, exact := d.Integer(); exact {
			return digits, nil
		}
	}
	return "", r.overflow()
}

func (r *Reader) overflow() error {
	value, _, _ := r.leaf()
	return fault.Overflow(r.Offset(), fault.Clip(value))
}

// Int implements token.Reader.
func (r *Reader) Int(bits int) (int64, error) { return readInteger(r, bits, strconv.ParseInt) }

// Uint implements token.Reader.
func (r *Reader) Uint(bits int) (uint64, error) { return readInteger(r, bits, strconv.ParseUint) }

func readInteger[T int64 | uint64](r *Reader, bits int, parse func(string, int, int) (T, error)) (T, error) {
	digits, err := r.integer()
	if err != nil {
		return 0, err
	}
	const longest = len("-18446744073709551615")
	if len(digits) > longest && digits[0] != '0' { // which an error would copy
		return 0, r.overflow()
	}
	x, err := parse(digits, 10, bits)
	if err != nil {
		return 0, r.overflow()
	}
	return x, nil
}

// BigInt implements token.Reader.
func (r *Reader) BigInt(z token.Big) error {
	digits, err := r.integer()
	if err == nil {
		err = r.Charge(len(digits), token.DigitCost, r.Offset())
	}
	if err == nil {
		token.ParseBigInt(z, digits)
	}
	return err
}

// Float implements token.Reader. A float below 2^53 may be written like an
// integer, so only a larger integer must be held exactly.
func (r *Reader) Float(bits int) (float64, error) {
	value, err := r.wordOf("float", token.KindFloat, token.KindInt, token.KindUint, token.KindBigInt)
	if err != nil {
		return 0, err
	}
	d, ok := kvwire.ParseDecimal(value)
	if !ok && !kvwire.IsNonFinite(value) {
		return 0, r.mismatch("float")
	}
	if len(value) > fault.ClipSize { // an error would copy it
		if err := r.Charge(len(value), 1, r.Offset()); err != nil {
			return 0, err
		}
	}
	f, err := strconv.ParseFloat(mem.AsString(value), bits)
	if err != nil {
		return 0, r.overflow()
	}
	if ok && d.IsInteger && math.Abs(f) >= kvwire.ExactIntegers {
		if digits, _ := d.Integer(); digits != strconv.FormatFloat(f, 'f', 0, 64) {
			return 0, r.overflow()
		}
	}
	return f, nil
}

// Text implements token.Reader. Any value is text, bar the words for nil and
// for empty containers.
func (r *Reader) Text() ([]byte, error) {
	if err := r.exactly("string", token.KindString); err != nil {
		return nil, err
	}
	value, isLeaf, err := r.leaf()
	switch {
	case err != nil:
		return nil, err
	case !isLeaf, string(value) == kvwire.Nil, string(value) == kvwire.EmptyArray, string(value) == kvwire.EmptyMap:
		return nil, r.mismatch("string")
	}
	return r.unquote(value)
}

// String implements token.Reader.
func (r *Reader) String() (string, error) {
	view, err := r.Text()
	if err != nil {
		return "", err
	}
	return r.OwnString(view, r.Offset())
}

// Bytes implements token.Reader. A value without the prefix gives its text.
func (r *Reader) Bytes() ([]byte, error) {
	value, err := r.wordOf("bytes", token.KindBytes)
	if err != nil {
		return nil, err
	}
	encoded, ok := bytes.CutPrefix(value, []byte(kvwire.BytesPrefix))
	if !ok {
		value, err = r.Text()
		if err != nil {
			return nil, r.mismatch("bytes")
		}
		return r.OwnBytes(value, r.Offset())
	}
	encoded = bytes.TrimRight(encoded, "=")
	size := base64.RawStdEncoding.DecodedLen(len(encoded))
	if err := r.Charge(size, 1, r.Offset()); err != nil {
		return nil, err
	}
	data := make([]byte, size)
	if _, err := base64.RawStdEncoding.Decode(data, encoded); err != nil {
		return nil, fault.New(fault.ErrSyntax, r.Offset(), "%v", err)
	}
	return data, nil
}

// Time implements token.Reader.
func (r *Reader) Time() (time.Time, error) {
	const want = "a time such as 2006-01-02T15:04:05Z"
	value, err := r.word(want)
	if err != nil {
		return time.Time{}, err
	}
	const longest = 1 << 10 // far more than any time
	t, ok := kvwire.ParseTime(kvwire.UnquoteStart(value, longest))
	if !ok || r.Exact() && !rfc3339.Conforms(value) {
		return time.Time{}, r.mismatch(want)
	}
	return t, r.ChargeZone(t, r.Offset())
}

// Scalar implements token.Reader.
func (r *Reader) Scalar() (any, error) {
	value, err := r.word("a scalar")
	if err != nil {
		return nil, err
	}
	switch kvwire.KindOf(value) {
	case token.KindNil:
		return nil, nil
	case token.KindBool:
		return r.Bool()
	case token.KindInt:
		return r.Int(64)
	case token.KindUint:
		return r.Uint(64)
	case token.KindBigInt:
		z := new(big.Int)
		return z, r.BigInt(z)
	case token.KindFloat:
		return r.Float(64)
	case token.KindBytes:
		return r.Bytes()
	case token.KindTime:
		return r.Time()
	}
	return r.String()
}
