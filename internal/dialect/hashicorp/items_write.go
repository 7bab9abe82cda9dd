package hashicorp

import (
	"time"

	"github.com/godwit-codec/godwit/internal/dialect/gocodec"
	"github.com/godwit-codec/godwit/internal/token"
)

// This file and its twin hold what the Selfers that codecgen wrote call for each item.
// The methods have the names and the signatures that such code expects, and fail by panicking.

// A container is an open array or map.
type container struct{ length, count int }

// containers are the open ones, innermost last.
type containers []container

// next counts an item of the innermost container, and returns its length and the item's index.
func (s containers) next() (length, index int) {
	top := &s[len(s)-1]
	top.count++
	return top.length, top.count - 1
}

func (s *containers) pop() (length, count int) {
	top := (*s)[len(*s)-1]
	*s = (*s)[:len(*s)-1]
	return top.length, top.count
}

// The numbers by which generated code names the types of values.
const (
	typeUnset  = 0
	typeNil    = 1
	typeInt    = 2
	typeUint   = 3
	typeFloat  = 4
	typeString = 6
	typeBytes  = 8
	typeMap    = 9
	typeArray  = 10
)

// Checked returns x, or panics with err.
func Checked[T any](x T, err error) T {
	gocodec.Must(err)
	return x
}

// An ItemWriter writes a value item by item.
type ItemWriter struct {
	e    *gocodec.Encoder
	open containers
}

// Attach makes w write to e.
func (w *ItemWriter) Attach(e *gocodec.Encoder) { w.e = e }

// Reset forgets the containers that a failure has left open.
func (w *ItemWriter) Reset() { w.open = w.open[:0] }

// EncodeNil writes nil.
func (w *ItemWriter) EncodeNil() { gocodec.Must(w.e.Tokens().Nil()) }

// EncodeBool writes x.
func (w *ItemWriter) EncodeBool(x bool) { gocodec.Must(w.e.Tokens().Bool(x)) }

// EncodeInt writes x.
func (w *ItemWriter) EncodeInt(x int64) { gocodec.Must(w.e.Tokens().Int(x)) }

// EncodeUint writes x.
func (w *ItemWriter) EncodeUint(x uint64) { gocodec.Must(w.e.Tokens().Uint(x)) }

// EncodeFloat32 writes x.
func (w *ItemWriter) EncodeFloat32(x float32) { gocodec.Must(w.e.Tokens().Float(token.Widen(x), 32)) }

// EncodeFloat64 writes x.
func (w *ItemWriter) EncodeFloat64(x float64) { gocodec.Must(w.e.Tokens().Float(x, 64)) }

// EncodeTime writes t.
func (w *ItemWriter) EncodeTime(t time.Time) { gocodec.Must(w.e.Tokens().Time(t)) }

// EncodeStringEnc writes s as text, whatever the options.
func (w *ItemWriter) EncodeStringEnc(_ uint8, s string) { gocodec.Must(w.e.Text(s)) }

// EncodeStringBytesRaw writes data as bytes, or nil if it is nil.
func (w *ItemWriter) EncodeStringBytesRaw(data []byte) {
	if data == nil {
		w.EncodeNil()
		return
	}
	gocodec.Must(w.e.Tokens().Bytes(data))
}

// EncodeRawExt writes a *RawExt.
func (w *ItemWriter) EncodeRawExt(rawExt, _ any) { gocodec.Must(w.e.Member(rawExt)) }

func (w *ItemWriter) enter(length int) gocodec.Writer {
	tokens := w.e.Tokens()
	gocodec.Must(tokens.Out().Enter())
	w.open = append(w.open, container{length: length})
	return tokens
}

func (w *ItemWriter) leave() gocodec.Writer {
	tokens := w.e.Tokens()
	tokens.Out().Leave()
	return tokens
}

// WriteArrayStart opens an array.
func (w *ItemWriter) WriteArrayStart(length int) { gocodec.Must(w.enter(length).BeginArray(length)) }

// WriteArrayElem precedes each element.
func (w *ItemWriter) WriteArrayElem() {
	_, i := w.open.next()
	gocodec.Must(w.e.Tokens().Element(i))
}

// WriteArrayEnd closes an array.
func (w *ItemWriter) WriteArrayEnd() { gocodec.Must(w.leave().EndArray(w.open.pop())) }

// WriteMapStart opens a map.
func (w *ItemWriter) WriteMapStart(length int) { gocodec.Must(w.enter(length).BeginMap(length)) }

// WriteMapElemKey precedes each key.
func (w *ItemWriter) WriteMapElemKey() {
	_, i := w.open.next()
	w.e.Tokens().BeginKey(i)
}

// WriteMapElemValue precedes each value.
func (w *ItemWriter) WriteMapElemValue() { gocodec.Must(w.e.Tokens().EndKey(nil)) }

// WriteMapEnd closes a map.
func (w *ItemWriter) WriteMapEnd() { gocodec.Must(w.leave().EndMap(w.open.pop())) }
