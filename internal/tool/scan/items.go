package scan

import (
	"bytes"
	"encoding/base64"
	"math/big"
	"slices"
	"strconv"
	"time"

	"github.com/godwit-codec/godwit/cbor"
	"github.com/godwit-codec/godwit/internal/format/kv/kvwire"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/token"
)

// read consumes the next scalar, or the start of the next container.
func (s *Scanner) read(it *Item) (err error) {
	isTextKey := it.Role == Key && s.traits.Text
	it.Kind = token.KindString
	if !isTextKey {
		it.Kind, err = s.r.Peek()
		if err != nil {
			return err
		}
	}
	at := s.pastMarks(s.r.Offset())
	if s.kv != nil {
		at, it.Source, it.Size = s.kv.Source()
		it.Offset = s.in.Stream.Base + int64(at)
	}
	if isTextKey {
		it.Data, err = s.r.Key()
	} else {
		err = s.readValue(it, at)
	}
	if err == nil && s.kv == nil {
		s.setSource(at)
	}
	return err
}

// cborMarks are the ways to write tag 55799, which says only that CBOR follows (RFC 8949, section 3.4.6).
var cborMarks = [][]byte{[]byte("\xd9\xd9\xf7"), []byte("\xda\x00\x00\xd9\xf7"), []byte("\xdb\x00\x00\x00\x00\x00\x00\xd9\xf7")}

// pastMarks returns where the item at offset at starts, without the marks that the reader passes over.
func (s *Scanner) pastMarks(at int) int {
	for s.format == cbor.Format {
		i := slices.IndexFunc(cborMarks, func(mark []byte) bool { return bytes.HasPrefix(s.in.Buf[at:], mark) })
		if i < 0 {
			break
		}
		at += len(cborMarks[i])
	}
	return at
}

// setSource records that the item lies from at to the reader's position.
func (s *Scanner) setSource(at int) {
	it, end := &s.item, s.in.Consumed()
	it.Offset, it.Source = s.in.Stream.Base+int64(at), s.in.Buf[at:s.in.Pos]
	if !s.traits.Text {
		it.Before = s.in.Buf[max(0, s.consumed-s.in.Stream.Base):at]
	}
	if s.kv == nil {
		it.Size, s.consumed = int(end-s.consumed), end
	}
}

// cborUndefined is simple value 23 (RFC 8949, section 3.3), which reads as nil.
const cborUndefined = 0xf7

func (s *Scanner) readValue(it *Item, at int) (err error) {
	switch r := s.r; it.Kind {
	case token.KindNil:
		it.Undefined = s.format == cbor.Format && s.in.Buf[at] == cborUndefined
		err = r.Nil()
	case token.KindBool:
		it.Bool, err = r.Bool()
	case token.KindInt:
		it.Int, err = r.Int(64)
	case token.KindUint:
		it.Uint, err = r.Uint(64)
	case token.KindBigInt:
		it.Big = new(big.Int)
		err = r.BigInt(it.Big)
	case token.KindFloat:
		it.Bits = s.floatBits(at)
		it.Float, err = r.Float(64)
	case token.KindString:
		it.Data, err = r.Text()
	case token.KindBytes:
		it.Data, err = r.Bytes()
	case token.KindTime:
		it.Time, err = r.Time()
	case token.KindArray:
		it.Length, err = r.BeginArray()
	case token.KindMap:
		it.Length, err = r.BeginMap()
	case token.KindTag:
		it.Uint, err = r.(token.MarkReader).Tag()
	case token.KindExt:
		var number int
		number, it.Data, err = r.(token.MarkReader).Ext()
		it.Int = int64(number)
	case token.KindSimple:
		var x any
		x, err = r.Scalar()
		if err == nil {
			it.Uint = uint64(x.(token.Simple))
		}
	}
	return err
}

// floatBits returns the narrowest Go width that holds any float of the form at offset at.
func (s *Scanner) floatBits(at int) int {
	if r, ok := s.r.(*taggedtoken.Reader); ok {
		if lead := r.Leads[r.Buf[at]]; lead.Form == taggedtoken.FormFloat && (lead.Width == 2 || lead.Width == 4) {
			return 32
		}
	}
	return 64
}

// AppendText appends a scalar as text, and reports false for any other item.
// Bytes are in base64, and a whole float has a point.
func (it *Item) AppendText(b []byte) ([]byte, bool) {
	switch it.Kind {
	case token.KindNil:
		return append(b, "null"...), true
	case token.KindBool:
		return strconv.AppendBool(b, it.Bool), true
	case token.KindInt:
		return strconv.AppendInt(b, it.Int, 10), true
	case token.KindUint:
		return strconv.AppendUint(b, it.Uint, 10), true
	case token.KindBigInt:
		return it.Big.Append(b, 10), true
	case token.KindFloat:
		start := len(b)
		b = kvwire.AppendFloat(b, it.Float, it.Bits, kvwire.Shortest)
		if !bytes.ContainsAny(b[start:], ".eNI") {
			b = append(b, ".0"...)
		}
		return b, true
	case token.KindString:
		return append(b, it.Data...), true
	case token.KindBytes:
		return base64.StdEncoding.AppendEncode(b, it.Data), true
	case token.KindTime:
		return it.Time.AppendFormat(b, time.RFC3339Nano), true
	}
	return append(b, it.Kind.String()...), false
}
