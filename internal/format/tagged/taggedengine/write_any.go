//go:build !godwit.safe

package taggedengine

import (
	"reflect"

	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
)

// prepareAny finds out whether writeAny may take its shortcuts.
func (e *engine) prepareAny() {
	planner := e.profile.Encoding
	nodeOf := func(v any) *plan.Node { return planner.Node(reflect.TypeOf(v)) }
	e.anyNode = planner.Node(reflect.TypeFor[any]())
	list, entries := nodeOf([]any{}), nodeOf(map[string]any{})
	e.plainAny = e.writeOpOf(e.anyNode) == opAny && planner.PlainScalarsInAny() && list.WritesNil &&
		e.writeOpOf(list) == opSlice && e.writeOpOf(entries) == opMap &&
		e.writeOpOf(nodeOf(int64(0))) == opInt64 && nodeOf(0).FastKind() == plan.Int
	e.plainAnyMap = e.plainAny && entries.Order == plan.Unordered
}

// writeAny writes the content of an any, which is at box unless that is nil.
func (e *engine) writeAny(o *output, at mem.Pointer, held any, box *any, depth int) (mem.Pointer, error) {
	if mem.After(at, o.limit) {
		at = o.resume(o.bytes(at))
	}
	if e.plainAny {
		switch x := held.(type) {
		case nil:
			return putByte(at, e.Nil), nil
		case string:
			if fits(len(x)) {
				return e.putContent(o, at, taggedtoken.String, mem.AsBytes(x)), nil
			}
		case bool:
			if x {
				return putByte(at, e.True), nil
			}
			return putByte(at, e.False), nil
		case float64:
			return e.putFloat(at, x, 64), nil
		case int64:
			return e.putInt(at, x), nil
		case int:
			return e.putInt(at, int64(x)), nil
		case []any:
			if x != nil && fits(len(x)) && depth < e.writeDepth {
				return e.writeAnyList(o, at, x, depth+1)
			}
		case map[string]any:
			if x != nil && depth < e.writeDepth && e.plainAnyMap {
				return e.writeAnyMap(o, at, x, depth+1)
			}
		}
	}
	if box != nil {
		return e.writeDynamic(o, at, box, depth)
	}
	box = e.boxes.Get()
	*box = held
	at, err := e.writeDynamic(o, at, box, depth)
	*box = nil
	e.boxes.Put(box)
	return at, err
}

func (e *engine) writeAnyList(o *output, at mem.Pointer, list []any, depth int) (_ mem.Pointer, err error) {
	at = putHead(at, &e.Heads[taggedtoken.Array], uint64(len(list)))
	for i := range list {
		at, err = e.writeAny(o, at, list[i], &list[i], depth)
		if err != nil {
			return at, fault.At(err, fault.Index(i))
		}
	}
	return at, nil
}

func (e *engine) writeAnyMap(o *output, at mem.Pointer, m map[string]any, depth int) (_ mem.Pointer, err error) {
	left := len(m)
	at = putHead(at, &e.Heads[taggedtoken.Map], uint64(left))
	for key, value := range m {
		if !fits(len(key)) {
			return at, tooLong(len(key))
		}
		at = e.putContent(o, at, taggedtoken.String, mem.AsBytes(key))
		at, err = e.writeAny(o, at, value, nil, depth)
		if err != nil {
			return at, fault.At(err, fault.Name(key))
		}
		left--
		if left == 0 {
			break
		}
	}
	if left > 0 {
		return at, fault.Usage("a hook removed entries from the map that holds its value")
	}
	return at, nil
}

// writeDynamic writes the content of *box, which is not nil, by its type's program.
func (e *engine) writeDynamic(o *output, at mem.Pointer, box *any, depth int) (_ mem.Pointer, err error) {
	t := reflect.TypeOf(*box)
	c := e.dynamic.Get(t)
	if c == nil {
		c = e.compileDynamic(t)
	}
	switch {
	case c.node.Lends:
		return e.writeByReference(o, at, e.anyNode, reflect.ValueOf(box).Elem(), depth)
	case !c.isPointer:
		return c.run(o, at, c.typ.Unbox(mem.Pointer(box)), fast.Single, depth)
	}
	w := o.w
	if w.Detached { // the count of hops needs a Writer that may be changed
		o.w = e.profile.Borrow().(*taggedtoken.Writer)
	}
	if err := o.w.Hop(); err != nil {
		return at, fault.For(err, e.anyNode.Type)
	}
	at, err = c.run(o, at, c.typ.Unbox(mem.Pointer(box)), fast.Single, depth)
	o.w.Unhop()
	if w.Detached && err == nil {
		e.profile.GiveBack(o.w)
		o.w = w
	}
	return at, err
}

func (e *engine) compileDynamic(t reflect.Type) *writeProgram {
	n := e.profile.Encoding.Node(t)
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.dynamic.Get(t) == nil {
		e.dynamic.Put(t, e.writeProgramOf(n))
	}
	return e.dynamic.Get(t)
}
