//go:build !godwit.safe

package jsonengine

import (
	"math"
	"time"

	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/json/jsonwire"
	"github.com/godwit-codec/godwit/internal/format/rfc3339"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/walk"
)

// The decoding methods keep the cursor in a local. Each takes the index of its
// value in Buf and returns the index after it, also with a soft error. Pos is
// set only for a call of the Reader's own methods or of package walk.

// value reads the value at i, after any whitespace, into p.
func (r reader) value(prog *readProgram, p mem.Pointer, i int) (int, error) {
	data := r.Buf
	if i = jsonwire.SkipSpace(data, i); i >= len(data) {
		return r.byReference(prog, p, i)
	}
	switch c := data[i]; prog.op {
	case getBool:
		if jsonwire.IsTrue(data, i) {
			*(*bool)(p) = true
			return i + len("true"), nil
		} else if jsonwire.IsFalse(data, i) {
			*(*bool)(p) = false
			return i + len("false"), nil
		}
	case getInt64:
		if x, next, ok := jsonwire.ParseInt(data, i); ok {
			*(*int64)(p) = x
			return next, nil
		}
	case getInt8, getInt16, getInt32:
		if x, next, ok := jsonwire.ParseInt(data, i); ok && storeInt(prog.op, p, x) {
			return next, nil
		}
	case getUint8, getUint16, getUint32, getUint64:
		if x, next, ok := jsonwire.ParseUint(data, i); ok && storeUint(prog.op, p, x) {
			return next, nil
		}
	case getFloat32:
		if f, next, ok := jsonwire.ParseFloat32(data, i); ok {
			*(*float32)(p) = f
			return next, nil
		}
	case getFloat64:
		if f, next, ok := jsonwire.ParseFloat64(data, i); ok {
			*(*float64)(p) = f
			return next, nil
		}
	case getString:
		if c == '"' {
			if next := r.string((*string)(p), i); next > 0 {
				return next, nil
			}
		}
	case getTime:
		if c == '"' {
			if t, n := rfc3339.Consume(data[i+1:]); n > 0 && i+1+n < len(data) && data[i+1+n] == '"' {
				*(*time.Time)(p) = t
				return i + n + len(`""`), nil
			}
		}
	case getQuotedInt:
		if c == '"' {
			if end := jsonwire.ScanString(data, i+1); end < len(data) && data[end] == '"' && storeText(prog.node.Elem, p, data[i+1:end]) {
				return end + 1, nil
			}
		}
	case getPointer:
		if jsonwire.IsNull(data, i) {
			if r.Loose != nil && *(*mem.Pointer)(p) != nil {
				break
			}
			*(*mem.Pointer)(p) = nil
			return i + len("null"), nil
		}
		if target := r.target(p, prog.elem.typ); target != nil {
			next, err := r.value(prog.elem, target, i)
			if err != nil && !r.startsValue(i) {
				return r.byReference(prog, p, i)
			}
			return next, err
		}
	case getStruct:
		if c == '{' && r.Depth < r.Config.MaxDepth {
			return r.structValue(prog, p, i)
		}
	case getSlice:
		if c == '[' && r.Depth < r.Config.MaxDepth {
			return r.slice(prog, (*mem.Slice)(p), i)
		}
	case getArray:
		if c == '[' && r.Depth < r.Config.MaxDepth {
			return r.array(prog, p, i)
		}
	case getMap:
		if c == '{' && r.Depth < r.Config.MaxDepth && (r.Loose == nil || *(*mem.Pointer)(p) == nil) {
			return r.mapValue(prog, p, i)
		}
	case getAny:
		if held := (*any)(p); *held == nil && r.Loose == nil {
			return r.anyValue(prog, held, i)
		}
	}
	if prog.op != getReference && jsonwire.IsNull(data, i) {
		switch prog.op {
		case getSlice:
			*(*mem.Slice)(p) = mem.Slice{}
		case getMap:
			*(*mem.Pointer)(p) = nil
		default:
			if r.Loose != nil || prog.op == getAny {
				return r.byReference(prog, p, i)
			}
		}
		return i + len("null"), nil
	}
	return r.byReference(prog, p, i)
}

func (r reader) byReference(prog *readProgram, p mem.Pointer, i int) (int, error) {
	r.Pos = i
	err := walk.Decode(r.Reader, prog.node, prog.typ.Value(p))
	return r.Pos, err
}

// startsValue reports whether Peek accepts what is at i. If it does not, the
// error belongs to the outermost type that looks there.
func (r reader) startsValue(i int) bool {
	r.Pos = i
	_, err := r.Peek()
	return err == nil
}

// spend is Charge for a shortcut, which steps aside when there is too little left.
func (r reader) spend(n int64) bool {
	if n > r.Budget {
		return false
	}
	r.Budget -= n
	return true
}

// target returns what the pointer at p points to, which it makes if need be, or
// nil if the memory limit forbids that.
func (r reader) target(p mem.Pointer, t *mem.Type) mem.Pointer {
	pointer := (*mem.Pointer)(p)
	if *pointer == nil && r.spend(int64(t.Size)) {
		*pointer = r.Slab.New(t)
	}
	return *pointer
}

// string reads the string whose opening quote is at i, or returns 0.
func (r reader) string(p *string, i int) int {
	data := r.Buf
	end := jsonwire.ScanString(data, i+1)
	if n := end - (i + 1); end < len(data) && data[end] == '"' && !r.Aliases && r.spend(int64(n)) {
		if uint(n-1) < mem.ShortString && i+mem.ShortString < len(data) && r.Slab.HasShort() {
			*p = r.Slab.Short(mem.Add(mem.Data(data), i+1), n)
		} else {
			*p = r.Slab.String(data[i+1:end], r.Rest(i))
		}
		return end + 1
	}
	r.Pos = i
	s, err := r.StringAfter(end)
	if err != nil {
		return 0
	}
	*p = s
	return r.Pos
}

func storeInt(op getOp, p mem.Pointer, x int64) bool {
	switch {
	case op == getInt8 && x == int64(int8(x)):
		*(*int8)(p) = int8(x)
	case op == getInt16 && x == int64(int16(x)):
		*(*int16)(p) = int16(x)
	case op == getInt32 && x == int64(int32(x)):
		*(*int32)(p) = int32(x)
	case op == getInt64:
		*(*int64)(p) = x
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

// A trouble is the error that a container will return: its first soft one, or
// the hard one that stopped it.
type trouble struct{ err error }

// note records err, which is not nil, and reports whether decoding must stop.
func (t *trouble) note(err error) (stop bool) {
	if stop = !fault.IsSoft(err); stop || t.err == nil {
		t.err = err
	}
	return stop
}

// leave ends a container of rt's type, with the cursor at i.
func (r reader) leave(prog *readProgram, i int, t trouble) (int, error) {
	r.Depth--
	if t.err != nil {
		return i, fault.For(t.err, prog.node.Type)
	}
	return i, nil
}

// A gap is what stands between a container's items.
type gap uint8

const (
	gapItem  gap = iota // an item follows
	gapClose            // the container has ended
	gapFault            // see [reader.gapError]
)

// open passes the opening bracket at i and finds the first item.
func (r reader) open(i int, closer byte) (int, gap) {
	r.Depth++
	data := r.Buf
	if i++; uint(i) < uint(len(data)) && data[i] == '\n' {
		i = jsonwire.SkipIndent(data, i+1)
	}
	switch i = jsonwire.SkipSpace(data, i); {
	case i >= len(data):
		return i, gapFault
	case data[i] == closer:
		return i + 1, gapClose
	}
	return i, gapItem
}

// advance finds the item after the one that ends at i. On a fault it returns i.
// It takes compact text and the usual indentation itself.
func advance(data []byte, i int, closer byte) (int, gap) {
	if uint(i) < uint(len(data)) {
		switch data[i] {
		case closer:
			return i + 1, gapClose
		case ',':
			if uint(i+1) < uint(len(data)) && data[i+1] == '\n' {
				if at := jsonwire.SkipIndent(data, i+2); uint(at) < uint(len(data)) && data[at] > ' ' {
					return at, gapItem
				}
			}
		case '\n':
			if at := jsonwire.SkipIndent(data, i+1); uint(at) < uint(len(data)) && data[at] == closer {
				return at + 1, gapClose
			}
		}
	}
	return advanceOverSpace(data, i, closer)
}

// tightComma reports whether data[i] is a comma with an item straight after it.
func tightComma(data []byte, i int) bool {
	return i+1 < len(data) && mem.Load8(mem.Data(data), i) == ',' && mem.Load8(mem.Data(data), i+1) > ' '
}

func advanceOverSpace(data []byte, i int, closer byte) (int, gap) {
	if at := jsonwire.SkipSpace(data, i); at < len(data) {
		if data[at] == closer {
			return at + 1, gapClose
		}
		if data[at] == ',' {
			if at = jsonwire.SkipSpace(data, at+1); at < len(data) {
				return at, gapItem
			}
		}
	}
	return i, gapFault
}

// gapError returns the error of a gapFault at i, after count items.
func (r reader) gapError(i, count int, closer byte) (err error) {
	if r.Pos = i; closer == ']' {
		_, err = r.NextElement(0, count)
	} else {
		_, err = r.NextEntry(0, count)
	}
	return err
}

// key reads the key at i and its colon. The view lasts until the next string is read.
func (r reader) key(i int) (view []byte, next int, err error) {
	if data := r.Buf; data[i] == '"' {
		if end := jsonwire.ScanString(data, i+1); end+1 < len(data) && data[end] == '"' && data[end+1] == ':' {
			return data[i+1 : end], end + len(`":`), nil
		}
	}
	r.Pos = i
	if view, err = r.Key(); err != nil && r.Loose != nil {
		r.Pos = i
		view, err = r.Loose.Key(r.Reader)
	}
	return view, r.Pos, err
}

// ownKey returns the view of the key at i as a string to keep.
func (r reader) ownKey(view []byte, i int) string {
	inBuf := len(view) > 0 && &view[0] == &r.Buf[i+1]
	if inBuf && len(view) <= mem.ShortString && i+mem.ShortString < len(r.Buf) && r.Slab.HasShort() {
		return r.Slab.Short(mem.Data(view), len(view))
	}
	return r.Slab.String(view, r.Rest(i))
}

// skip passes the value at i.
func (r reader) skip(i int) (int, error) {
	next, problem := jsonwire.Skip(r.Buf, i, r.Config.MaxDepth-r.Depth)
	switch {
	case problem == jsonwire.OK:
		return next, r.CheckStrings(i, next)
	case r.Loose == nil:
		return i, r.Fail(next, problem)
	}
	r.Pos = i
	err := r.Loose.Skip(r.Reader)
	return r.Pos, err
}
