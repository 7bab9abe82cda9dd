//go:build !godwit.safe

package jsonengine

import (
	"reflect"
	"strconv"

	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/format/json/jsonwire"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
)

// heldPrograms say how the types that an any most often holds are written, which
// spares each value the search for its program.
type heldPrograms struct {
	// Each of these says that no rule or option changes how the type is written.
	strings, bools, floats, integers bool
	// These are of map[string]any and []any, or nil if one step does not write those.
	object, list *writeProgram
}

func (e *engine) heldProgramsOf(p *plan.Planner) *heldPrograms {
	if e.held != nil {
		return e.held
	}
	nodeOf := func(v any) *plan.Node { return p.Node(reflect.TypeOf(v)) }
	is := func(v any, op putOp) bool { return e.opOf(nodeOf(v)) == op }
	h := &heldPrograms{
		strings: is("", putString), bools: is(false, putBool), floats: is(0.0, putFloat64),
		integers: is(0, bySize(putInt8, strconv.IntSize)) && is(int64(0), putInt64),
	}
	e.held = h // before the programs, which lead back to it
	if is(map[string]any{}, putMap) {
		h.object = e.writeProgramOf(nodeOf(map[string]any{}))
	}
	if is([]any{}, putSlice) {
		h.list = e.writeProgramOf(nodeOf([]any{}))
	}
	return h
}

var anyType = reflect.TypeFor[any]()

// dynamic writes what the interface at v holds.
func (w writer) dynamic(n int, st *writeStep, v mem.Pointer) (int, error) {
	if *(*mem.Pointer)(v) == nil { // the first word of an interface is nil exactly if the interface is
		return w.putNull(n), nil
	}
	if !st.isAny {
		return w.byHeldType(n, st, v, st.typ.Value(v).Interface())
	}
	switch h := st.held; x := (*(*any)(v)).(type) {
	case string:
		if h.strings {
			if end := w.putString(n, x, st.escaping); end >= 0 {
				return end, nil
			}
		}
	case float64:
		if h.floats && jsonwire.IsFinite(x) {
			return n + jsonwire.PutFloat64(w.number(n), x), nil
		}
	case bool:
		if h.bools {
			return w.putBool(n, x), nil
		}
	case int:
		if h.integers {
			return n + jsonwire.PutInt(w.number(n), int64(x)), nil
		}
	case int64:
		if h.integers {
			return n + jsonwire.PutInt(w.number(n), x), nil
		}
	case map[string]any:
		if h.object != nil && x != nil && w.Depth < st.deepest {
			return w.heldContainer(n, st, h.object, v)
		}
	case []any:
		if h.list != nil && x != nil && w.Depth < st.deepest {
			return w.heldContainer(n, st, h.list, v)
		}
	}
	return w.byHeldType(n, st, v, *(*any)(v))
}

// heldContainer writes the map or the slice of prog that the any at v holds.
func (w writer) heldContainer(n int, st *writeStep, prog *writeProgram, v mem.Pointer) (_ int, err error) {
	only := prog.first
	v = prog.typ.Unbox(v)
	w.Descend(st.depth)
	if only.op == putMap {
		n, err = w.object(n, only, v)
	} else {
		n, err = w.array(n, only, (*mem.Slice)(v).Data, (*mem.Slice)(v).Len)
	}
	w.Ascend(st.depth)
	return n, only.locateAlone(err)
}

// byHeldType writes held, which the interface at v holds, by the program of its type.
func (w writer) byHeldType(n int, st *writeStep, v mem.Pointer, held any) (_ int, err error) {
	node := st.node.Planner.Node(reflect.TypeOf(held))
	isPointer := node.Kind == plan.Pointer
	if !isPointer && (!st.isAny || node.Type.Kind() == reflect.Pointer) || st.node.HookTakes(held) {
		return w.byReference(n, st, v)
	}
	e := core.EncoderOf(node)
	if isPointer {
		err = w.Hop()
		if err != nil {
			return n, err
		}
		v = e.Type.Unbox(v)
	} else {
		v = e.Unbox((*any)(v))
	}
	w.Buf = w.Buf[:n]
	w.Descend(st.depth)
	err = e.Run(w.Writer, v)
	w.Ascend(st.depth)
	if isPointer {
		w.Unhop()
	}
	return len(w.Buf), err
}
