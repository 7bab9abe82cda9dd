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

// prepareAny finds out whether an any may take the shortcuts of opPlainAny.
func (e *engine) prepareAny() {
	e.anyNode = e.profile.Encoding.Node(reflect.TypeFor[any]())
	e.plainAny = e.writeOpOf(e.anyNode) == opAny && e.nodeOf("").FastKind() == plan.String && e.nodeOf(false).FastKind() == plan.Bool &&
		e.nodeOf(0.0).FastKind() == plan.Float && e.nodeOf(int64(0)).FastKind() == plan.Int && e.nodeOf(0).FastKind() == plan.Int && e.nodeOf(0).Lead == 0
	if e.plainAny {
		e.int64Lead = e.nodeOf(int64(0)).Lead
		e.anyList, e.anyMap = e.writeProgramOf(e.nodeOf([]any(nil))), e.writeProgramOf(e.nodeOf(map[string]any(nil)))
	}
}

// nodeOf returns the node that writes v.
//
//go:noinline
func (e *engine) nodeOf(v any) *plan.Node { return e.profile.Encoding.Node(reflect.TypeOf(v)) }

// writePlainAny writes the content of *box, which is none that runPlain has a shortcut for.
func (e *engine) writePlainAny(o *output, at mem.Pointer, s *writeStep, box *any, depth int) (mem.Pointer, error) {
	switch x := (*box).(type) {
	case string:
		return s.writeContent(o, at, x)
	case float64:
		return e.putFloat(at, x, 64), nil
	case []any:
		if x != nil {
			return e.anyList.run(o, at, e.anyList.typ.Unbox(mem.Pointer(box)), fast.Single, depth, nil)
		}
	case map[string]any:
		c := e.anyMap
		if x != nil && c.first.op == opMap && depth <= c.deepest {
			return c.first.writeMap(o, at, c.typ.Unbox(mem.Pointer(box)), depth)
		}
	}
	return e.writeDynamic(o, at, s, box, depth)
}

// writeDynamic writes the content of *box, which is not nil, by its type's program.
func (e *engine) writeDynamic(o *output, at mem.Pointer, s *writeStep, box *any, depth int) (_ mem.Pointer, err error) {
	t := reflect.TypeOf(*box)
	c, ok := e.dynamic.Get(t).(*writeProgram)
	if !ok {
		c = e.compileDynamic(t)
	}
	switch {
	case s.node.HookTakes(*box):
		return e.writeByReference(o, at, s.node, reflect.ValueOf(box).Elem(), depth)
	case c.node.Lends:
		return e.writeByReference(o, at, e.anyNode, reflect.ValueOf(box).Elem(), depth)
	case !c.isPointer:
		return c.run(o, at, c.typ.Unbox(mem.Pointer(box)), fast.Single, depth, nil)
	}
	w := o.w
	if w.Detached { // the count of hops needs a Writer that may be changed
		o.w = e.profile.Borrow().(*taggedtoken.Writer)
	}
	if err := o.w.Hop(); err != nil {
		return at, fault.For(err, e.anyNode.Type)
	}
	at, err = c.run(o, at, c.typ.Unbox(mem.Pointer(box)), fast.Single, depth, nil)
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
	return e.dynamic.Get(t).(*writeProgram)
}
