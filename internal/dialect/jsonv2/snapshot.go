//go:build go1.27 && goexperiment.jsonv2 && !godwit.safe

package jsonv2

import (
	"reflect"

	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/walk"
)

// A snapshot puts a target back after the engine has failed in it.
type snapshot struct {
	value reflect.Value   // not valid if the target was zero
	maps  []reflect.Value // which were empty

}

// snapshotOf fails for a target v that holds something for the input to be merged into.
func snapshotOf(program *core.Decoder, v reflect.Value) (s snapshot, ok bool) {
	if mem.IsZero(core.RefTo(v), program.Type.Size) {
		return s, true
	}
	if !s.covers(program.Node, v) {
		return s, false
	}
	s.value = walk.Addressable(v)
	return s, true
}

// covers reports whether the engine decodes into v as the standard package does, and
// changes nothing that the snapshot cannot undo. The old elements of a slice need no
// undoing, since the standard package zeroes all that the engine has reached.
func (s *snapshot) covers(n *plan.Node, v reflect.Value) bool {
	switch n.Kind {
	case plan.Bool, plan.Int, plan.Uint, plan.Float, plan.String, plan.Time, plan.Slice:
		return true
	case plan.Map:
		if !v.IsNil() {
			s.maps = append(s.maps, reflect.ValueOf(v.Interface()))
		}
		return v.Len() == 0
	case plan.Struct:
		for _, f := range n.Layout.Fields {
			if len(f.Via) > 0 {
				// The offset is that of a pointer in v, as the plan says.
				if *(*mem.Pointer)(mem.Add(core.RefTo(v), f.Via[0].Offset)) != nil {
					return false
				}
			} else if !s.covers(f.Node, v.FieldByIndex(f.Index)) {
				return false
			}
		}
		return true
	}
	return mem.IsZero(core.RefTo(v), n.Type.Size())
}

func (s *snapshot) restore(v reflect.Value) {
	if !s.value.IsValid() {
		v.SetZero()
		return
	}
	v.Set(s.value)
	for _, m := range s.maps {
		m.Clear()
	}
}
