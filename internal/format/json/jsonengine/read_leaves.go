//go:build !godwit.safe

package jsonengine

import (
	"math"
	"time"

	"github.com/godwit-codec/godwit/internal/format/json/jsonwire"
	"github.com/godwit-codec/godwit/internal/format/rfc3339"
	"github.com/godwit-codec/godwit/internal/mem"
)

// string reads the string whose opening quote is at i, or returns 0.
func (r reader) string(p *string, i int) int {
	end := jsonwire.ScanASCII(r.Buf, i+1)
	if size := end - (i + 1); r.IsShort(i+1, uint64(size)) && end < len(r.Buf) && r.at(end) == '"' {
		*p = r.KeepShort(i+1, size)
		return end + 1
	}
	return r.stringAfter(p, i, end)
}

// stringAfter is string for one that is known to be plain up to end.
func (r reader) stringAfter(p *string, i, end int) int {
	if end >= len(r.Buf) || r.at(end) != '"' {
		if end < len(r.Buf) && r.at(end) != '\\' {
			end = jsonwire.ScanBeyondASCII(r.Buf, end)
		}
		if end >= len(r.Buf) || r.at(end) != '"' {
			return r.StringAt(p, i, end)
		}
	}
	switch text := r.Buf[i+1 : end]; {
	case len(text) == 0:
		*p = ""
	case r.Aliases:
		*p = mem.AsString(text)
	case r.Spend(int64(len(text))):
		*p = r.Slab.String(text, r.Rest(i))
	default:
		return 0
	}
	return end + 1
}

// time reads the time at i, which is in the input, or returns 0.
func (r reader) time(p *time.Time, i int) int {
	if r.at(i) != '"' {
		return 0
	}
	t, size := rfc3339.Consume(r.Buf[i+1:])
	end := i + 1 + size
	if size == 0 || end >= len(r.Buf) || r.at(end) != '"' || r.at(end-1) != 'Z' && !r.SpendOnZone(t) {
		return 0
	}
	*p = t
	return end + 1
}

// bytes reads the string in base64 whose opening quote is at i, or returns 0.
func (r reader) bytes(prog *readProgram, p *mem.Slice, i int) int {
	end := jsonwire.ScanString(r.Buf, i+1)
	text := r.Buf[i+1 : end]
	charge := len(text) / 4 * 3
	if end >= len(r.Buf) || r.at(end) != '"' || len(text)%4 != 0 || int64(charge) > r.Budget {
		return 0
	}
	size := charge
	if size > 0 && r.at(end-1) == '=' {
		size--
		if r.at(end-2) == '=' {
			size--
		}
	}
	old := *p
	*p = mem.Slice{} // the old bytes are never written to
	r.Elements(p, prog.elem.typ, size, i)
	if _, err := jsonwire.DecodeBytes(mem.Elements[byte](p.Data, size), text); err != nil {
		*p = old
		return 0
	}
	r.Budget -= int64(charge)
	return end + 1
}

// storeInt stores x at p as the integer of op, and reports false if it does not fit.
func storeInt(op getOp, p mem.Pointer, x int64) bool {
	switch {
	case op == getInt64:
		*(*int64)(p) = x
	case op == getInt32 && x == int64(int32(x)):
		*(*int32)(p) = int32(x)
	case op == getInt16 && x == int64(int16(x)):
		*(*int16)(p) = int16(x)
	case op == getInt8 && x == int64(int8(x)):
		*(*int8)(p) = int8(x)
	default:
		return false
	}
	return true
}

func storeUint(op getOp, p mem.Pointer, x uint64) bool {
	switch {
	case op == getUint8 && x <= math.MaxUint8:
		*(*uint8)(p) = uint8(x)
	case op == getUint16 && x <= math.MaxUint16:
		*(*uint16)(p) = uint16(x)
	case op == getUint32 && x <= math.MaxUint32:
		*(*uint32)(p) = uint32(x)
	case op == getUint64:
		*(*uint64)(p) = x
	default:
		return false
	}
	return true
}
