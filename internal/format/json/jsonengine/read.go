//go:build !godwit.safe

package jsonengine

import (
	"math/bits"
	"time"

	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/json/jsontoken"
	"github.com/godwit-codec/godwit/internal/format/json/jsonwire"
	"github.com/godwit-codec/godwit/internal/format/textkey"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
	"github.com/godwit-codec/godwit/internal/walk"
)

// The decoding methods keep the cursor in a local. Each takes the index of its
// value in Buf and returns the index after it, also with a soft error. Pos is
// set only for a call of the Reader's own methods or of package walk.

// value reads the value at i, after any whitespace, into p.
func (r reader) value(prog *readProgram, p mem.Pointer, i int) (int, error) {
	data := r.Buf
	i = jsonwire.SkipSpace(data, i)
	if i >= len(data) {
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
		if next := r.time((*time.Time)(p), i); next > 0 {
			return next, nil
		}
	case getQuotedInt:
		if c == '"' {
			end := jsonwire.ScanString(data, i+1)
			if end < len(data) && data[end] == '"' && textkey.StoreInteger(prog.node.Elem, p, data[i+1:end]) {
				return end + 1, nil
			}
		}
	case getBytes:
		if c == '"' {
			if next := r.bytes(prog, (*mem.Slice)(p), i); next > 0 {
				return next, nil
			}
		}
	case getText:
		if c == '"' {
			return r.byUnmarshalText(prog, p, i)
		}
	case getExtension:
		if c != 'n' {
			return r.byExtension(prog, p, i)
		}
	case getJSON:
		return r.byUnmarshalJSON(prog, p, i)
	case getPointer:
		if jsonwire.IsNull(data, i) {
			break
		}
		if target := (*mem.Pointer)(p); r.Target(target, prog.elem.typ) {
			next, err := r.value(prog.elem, *target, i)
			if err != nil && !r.startsValue(i) {
				return r.byReference(prog, p, i)
			}
			return next, err
		}
	case getStruct:
		if c == '{' && r.Allows(r.Config.MaxDepth) {
			return r.structValue(prog, p, i, nil)
		}
		fallthrough
	case getTuple:
		if c == '[' && prog.positional && r.Allows(r.Config.MaxDepth) {
			return r.structFromArray(prog, p, i)
		}
	case getCheckedStruct:
		if c == '{' && r.Allows(r.Config.MaxDepth) {
			return r.checkedStruct(prog, p, i)
		}
	case getSlice:
		if c == '[' && r.Allows(r.Config.MaxDepth) {
			return r.slice(prog, (*mem.Slice)(p), i)
		}
	case getArray:
		if c == '[' && r.Allows(r.Config.MaxDepth) {
			return r.array(prog, p, i)
		}
	case getMap:
		if c == '{' && r.Allows(r.Config.MaxDepth) && (fast.IsNilMap(p) || prog.fillsAsNew(p)) {
			return r.mapValue(prog, p, i)
		}
	case getAny:
		if held := (*any)(p); *held == nil && prog.node.PlainAny {
			return r.anyValue(prog, held, i)
		} else if *held == nil && prog.node.FreshAny && c > ' ' {
			return r.freshValue(prog, held, i)
		}
	}
	if prog.op != getReference && jsonwire.IsNull(data, i) && prog.storeNull(p) {
		return i + len("null"), nil
	}
	return r.byReference(prog, p, i)
}

// freshValue reads the value at i into an interface that is nil, as a dialect says.
func (r reader) freshValue(prog *readProgram, p *any, i int) (int, error) {
	r.Pos = i
	x, err := prog.node.Planner.Rules.ReadAny(r.Dialect, prog.node.Type)
	if err != nil {
		return r.Pos, fault.For(err, prog.node.Type)
	}
	*p = x
	return r.Pos, nil
}

// storeNull does to the value at p what null does, or reports that the reference must.
func (prog *readProgram) storeNull(p mem.Pointer) bool {
	switch rule := prog.node.OnNil; {
	case prog.op == getSlice, prog.op == getBytes:
		*(*mem.Slice)(p) = mem.Slice{}
	case prog.op == getPointer && rule == plan.NilZeroes, prog.op == getMap:
		*(*mem.Pointer)(p) = nil
	case prog.op == getPointer:
		return *(*mem.Pointer)(p) == nil
	default:
		return rule == plan.NilLeaves || prog.op == getQuotedInt && !prog.node.Exact
	}
	return true
}

func (r reader) byReference(prog *readProgram, p mem.Pointer, i int) (int, error) {
	r.Pos = i
	err := referenceOf(prog.node).Decode(r.Reader, prog.node, prog.typ.Value(p))
	return r.Pos, err
}

// startsValue reports whether Peek accepts what is at i. If it does not, the
// error belongs to the outermost type that looks there.
func (r reader) startsValue(i int) bool {
	stopped := r.Pos
	r.Pos = i
	_, err := r.Peek()
	r.Pos = stopped
	return err == nil
}

// at returns Buf[i], which the caller knows to be there.
func (r reader) at(i int) byte { return mem.Load8(mem.Data(r.Buf), i) }

// afterSpaces is [jsonwire.SkipIndent] with no checks of bounds but its own.
func (r reader) afterSpaces(i int) int {
	for ; i+8 <= len(r.Buf); i += 8 {
		if other := mem.Load64(mem.Data(r.Buf), i) ^ ' '*0x0101010101010101; other != 0 {
			return i + bits.TrailingZeros64(other)>>3
		}
	}
	return i
}

// leave ends a container of rt's type, with the cursor at i.
func (r reader) leave(prog *readProgram, i int, t jsontoken.Trouble) (int, error) {
	r.Leave()
	if t.Err != nil {
		return i, fault.For(t.Err, prog.node.Type)
	}
	return i, nil
}

// open enters the container at i and finds its first item.
func (r reader) open(i int, closer byte) (int, jsontoken.Gap) {
	r.Descend(1)
	if data := r.Buf; i+1 < len(data) {
		if c := mem.Load8(mem.Data(data), i+1); c > ' ' && c != closer {
			return i + 1, jsontoken.GapItem
		}
	}
	return jsontoken.Open(r.Buf, i, closer)
}

// key reads the key at i and its colon. The view lasts until the next string is read.
func (r reader) key(i int) (view []byte, next int, err error) {
	if view, end := r.PlainKey(i); end > 0 {
		return view, end, nil
	}
	r.Pos = i
	view, err = r.Key()
	if err != nil && r.Dialect != nil { // which may take more than JSON allows
		r.Pos = i
		view, err = r.Dialect.Key()
	}
	return view, r.Pos, err
}

// skip passes the value at i, which lies in a value of n and has no target.
func (r reader) skip(n *plan.Node, i int) (int, error) {
	if end := r.TrySkip(i); end > 0 {
		return end, nil
	}
	r.Pos = jsonwire.SkipSpace(r.Buf, i)
	if n.TracksKeys {
		err := walk.Skip(token.ReaderOf(r.Reader), n.Planner)
		return r.Pos, err
	}
	next, problem := jsonwire.Skip(r.Buf, r.Pos, r.Config.MaxDepth-r.Depth)
	switch {
	case problem == jsonwire.OK:
		return next, r.CheckStrings(i, next)
	case r.Dialect == nil:
		return i, r.Fail(next, problem)
	}
	err := r.Dialect.Skip()
	return r.Pos, err
}

// lasting returns the key that was read at i as a string that lasts as long as the input.
func (r reader) lasting(view []byte, i int) string {
	if len(view) > 0 && &view[0] == &r.Buf[i+1] {
		return mem.AsString(view)
	}
	return string(view)
}
