package hashicorp

import (
	"strconv"
	"time"

	"github.com/godwit-codec/godwit/internal/dialect/gocodec"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/json/jsonwire"
	"github.com/godwit-codec/godwit/internal/token"
)

// An ItemReader reads a value item by item.
type ItemReader struct {
	d    *gocodec.Decoder
	open containers
}

// Attach makes r read from d.
func (r *ItemReader) Attach(d *gocodec.Decoder) { r.d = d }

// Reset forgets the containers that a failure has left open.
func (r *ItemReader) Reset() { r.open = r.open[:0] }

func (r *ItemReader) kind() token.Kind { return Checked(r.d.Tokens().Peek()) }

// ContainerType returns the type of the next value, if that is nil or has a length.
func (r *ItemReader) ContainerType() uint8 {
	switch kind := r.kind(); {
	case kind == token.KindNil:
		return typeNil
	case kind == token.KindMap:
		return typeMap
	case kind == token.KindArray:
		return typeArray
	case kind == token.KindString && (r.d.Format == gocodec.JSON || r.d.Flags&gocodec.WriteExt != 0 || r.d.Options.Decode.RawToString):
		return typeString
	case kind == token.KindString, kind == token.KindBytes:
		return typeBytes
	}
	return typeUnset
}

// TryDecodeAsNil consumes the next value if that is nil, and reports whether it was.
func (r *ItemReader) TryDecodeAsNil() bool {
	isNil := r.kind() == token.KindNil
	if isNil {
		gocodec.Must(r.d.Tokens().Nil())
	}
	return isNil
}

// DecodeBool reads a bool.
func (r *ItemReader) DecodeBool() bool { return Checked(r.d.Tokens().Bool()) }

// DecodeInt64 reads an integer.
func (r *ItemReader) DecodeInt64() int64 { return Checked(r.d.Tokens().Int(64)) }

// DecodeUint64 reads an integer that is not negative.
func (r *ItemReader) DecodeUint64() uint64 { return Checked(r.d.Tokens().Uint(64)) }

// DecodeFloat64 reads a number.
func (r *ItemReader) DecodeFloat64() float64 { return Checked(r.d.Tokens().Float(64)) }

// DecodeFloat32As64 reads a number that a float32 can hold.
func (r *ItemReader) DecodeFloat32As64() float64 { return Checked(r.d.Tokens().Float(32)) }

// DecodeTime reads a time, which is zero for nil.
func (r *ItemReader) DecodeTime() time.Time {
	if r.TryDecodeAsNil() {
		return time.Time{}
	}
	return Checked(anyTime(r.d.Tokens()))
}

// DecodeString reads a string, which is empty for nil.
func (r *ItemReader) DecodeString() string {
	if r.TryDecodeAsNil() {
		return ""
	}
	return Checked(r.d.Tokens().String())
}

// DecodeStringAsBytes is DecodeString for a view, which lasts until Decode returns.
func (r *ItemReader) DecodeStringAsBytes() []byte {
	if r.TryDecodeAsNil() {
		return nil
	}
	return Checked(r.d.Text())
}

// DecodeBytes reads bytes, into the memory of old if they fit.
func (r *ItemReader) DecodeBytes(old []byte, _ bool) (data []byte) {
	gocodec.Must(r.d.Decode(&data))
	if len(data) > 0 && len(data) <= cap(old) {
		return append(old[:0], data...)
	}
	return data
}

// DecodeExt reads into a *RawExt.
func (r *ItemReader) DecodeExt(rawExt any, _ uint64, _ any) { gocodec.Must(r.d.Decode(rawExt)) }

// DecStructFieldKey reads a key of the given type, and returns the name that it stands for.
func (r *ItemReader) DecStructFieldKey(keyType uint8, room *[64]byte) []byte {
	switch keyType {
	case typeInt:
		return strconv.AppendInt(room[:0], r.DecodeInt64(), 10)
	case typeUint:
		return strconv.AppendUint(room[:0], r.DecodeUint64(), 10)
	case typeFloat:
		return strconv.AppendFloat(room[:0], r.DecodeFloat64(), 'f', -1, 64)
	}
	return r.DecodeStringAsBytes()
}

// enter opens a container by begin, and returns its length, or -1 if that is not stated.
func (r *ItemReader) enter(begin func() (int, error)) int {
	in := r.d.Tokens().In()
	gocodec.Must(in.Enter(in.Pos))
	length := Checked(begin())
	r.open = append(r.open, container{length: length})
	return max(length, -1)
}

// step passes the comma before an item, if the format has one.
func (r *ItemReader) step(next func(n, i int) (bool, error)) {
	if !Checked(next(r.open.next())) {
		gocodec.Must(fault.New(fault.ErrSyntax, r.d.Tokens().Offset(), "the container has no more items"))
	}
}

// leave passes the bracket that closes a container, if the format has one.
func (r *ItemReader) leave(next func(n, i int) (bool, error)) {
	length, count := r.open.pop()
	if length == token.Uncounted && Checked(next(length, count)) {
		gocodec.Must(fault.New(fault.ErrSyntax, r.d.Tokens().Offset(), "the container has more items"))
	}
	r.d.Tokens().In().Leave()
}

// CheckBreak reports whether a container of no stated length ends here.
func (r *ItemReader) CheckBreak() bool {
	text, ok := r.d.Tokens().(*jsonReader)
	if !ok {
		return false
	}
	c := Checked(text.brackets.Look(jsonwire.WantValue))
	return c == ']' || c == '}'
}

// ReadArrayStart opens an array, and returns its length or -1.
func (r *ItemReader) ReadArrayStart() int { return r.enter(r.d.Tokens().BeginArray) }

// ReadArrayElem precedes each element.
func (r *ItemReader) ReadArrayElem() { r.step(r.d.Tokens().NextElement) }

// ReadArrayEnd closes an array.
func (r *ItemReader) ReadArrayEnd() { r.leave(r.d.Tokens().NextElement) }

// ReadMapStart opens a map, and returns its length or -1.
func (r *ItemReader) ReadMapStart() int { return r.enter(r.d.Tokens().BeginMap) }

// ReadMapElemKey precedes each key.
func (r *ItemReader) ReadMapElemKey() {
	r.step(r.d.Tokens().NextEntry)
	r.d.Tokens().BeginKey()
}

// ReadMapElemValue precedes each value.
func (r *ItemReader) ReadMapElemValue() { gocodec.Must(r.d.Tokens().EndKey(nil)) }

// ReadMapEnd closes a map.
func (r *ItemReader) ReadMapEnd() { r.leave(r.d.Tokens().NextEntry) }

// A List is an open array, or a map that is read as its keys and values in turn.
type List struct {
	r     *ItemReader
	isMap bool
}

// OpenList opens a List, and returns its number of items, which is negative if not stated.
func OpenList(r *ItemReader) (List, int) {
	if r.kind() == token.KindMap {
		return List{r, true}, 2 * r.ReadMapStart()
	}
	return List{r, false}, r.ReadArrayStart()
}

// ElemContainerState precedes item i.
func (l List) ElemContainerState(i int) {
	switch {
	case !l.isMap:
		l.r.ReadArrayElem()
	case i%2 == 0:
		l.r.ReadMapElemKey()
	default:
		l.r.ReadMapElemValue()
	}
}

// End closes the List.
func (l List) End() {
	if l.isMap {
		l.r.ReadMapEnd()
	} else {
		l.r.ReadArrayEnd()
	}
}
