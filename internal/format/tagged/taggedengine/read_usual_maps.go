//go:build !godwit.safe

package taggedengine

import (
	"reflect"

	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// Most maps in messages are labels, headers or attributes. The compiler knows those three
// types, so their entries need no scratch.

// usualValueOf returns the opcode of the values of the map n if it is a map[string]string, a
// map[string][]string or a map[string]any that is read as its kinds say, and otherwise opLiteral.
func usualValueOf(n *plan.Node) opcode {
	isString := func(n *plan.Node) bool { return n.Type == reflect.TypeFor[string]() && opOf(n) == opString }
	switch value := n.Elem; {
	case !isString(n.Key), n.ShareKey != nil:
	case isString(value):
		return opString
	case value.Type == reflect.TypeFor[[]string]() && opOf(value) == opSlice && isString(value.Elem):
		return opSlice
	case value.Type == reflect.TypeFor[any]() && opOf(value) == opAny && !value.FreshAny && (value.PlainAny || value.UsualAny):
		return opAny
	}
	return opLiteral
}

// readUsualEntries is readEntries for such a map. It stops at an entry in an unusual
// form, and returns how many are left.
func (e *engine) readUsualEntries(r *taggedtoken.Reader, s *readStep, v mem.Pointer, count, i, depth int) (left, end int, err error) {
	for ; count > 0; count, i = count-1, end {
		budget, floor, had := r.Budget, r.Floor, mem.MapLen(v)
		var key string
		key, end = e.text(r, i, s.checks)
		switch {
		case end < 0:
		case s.then == opString:
			var text string
			text, end = e.text(r, end, s.checks)
			if end >= 0 {
				(*(*map[string]string)(v))[key] = text
			}
		case s.then == opSlice:
			var list []string
			list, end = e.texts(r, s.callee.first, end)
			if end >= 0 {
				(*(*map[string][]string)(v))[key] = list
			}
		default:
			var x any
			x, end, err = e.readAny(r, end, depth)
			if err == nil {
				(*(*map[string]any)(v))[key] = x
			} else if _, has := (*(*map[string]any)(v))[key]; !has || !s.node.TracksKeys {
				return count, end, fault.At(fault.For(err, s.callee.node.Type), fault.Name(key))
			}
		}
		if end < 0 && err == nil {
			r.Budget, r.Floor = budget, floor
			break
		}
		if s.node.TracksKeys && mem.MapLen(v) == had {
			return count, end, fault.At(token.DuplicateKey(i), fault.Name(key))
		}
	}
	return count, i, nil
}

// texts reads the few strings of a list, for the step s. The end is negative unless they are
// in their usual forms, and the caller then takes back what has been charged.
func (e *engine) texts(r *taggedtoken.Reader, s *readStep, i int) (_ []string, end int) {
	const few = 16
	l, count, end := e.head(r, i)
	if l.Form != taggedtoken.FormArray || count > few || r.Spares != nil || !r.TryReserve(&s.node.Cost, end, count, 0) {
		return nil, -1
	}
	if count == 1 {
		text, end := e.text(r, end, s.checks)
		return r.Slab.Listed(text), end
	}
	list := make([]string, count)
	for k := 0; k < len(list) && end >= 0; k++ {
		list[k], end = e.text(r, end, s.checks)
	}
	return list, end
}
