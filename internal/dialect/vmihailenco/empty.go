package vmihailenco

import (
	"reflect"
	"slices"

	"github.com/godwit-codec/godwit/internal/plan"
)

type zeroer interface{ IsZero() bool }

var zeroerType = reflect.TypeFor[zeroer]()

// omitsAny reports whether a struct may be written without some of its members.
func (p *profile) omitsAny(s *structure) bool { return s.hasOmitEmpty || p.flags.has(OmitEmpty) }

// planOmission leaves f out when it is empty, by the cheapest test that decides that.
func (p *profile) planOmission(f *plan.Field) {
	t := f.Node.Type
	switch kind := t.Kind(); {
	case t == timeType:
		f.OmitZero, f.Omit = true, plan.OmitOther
		return
	case t.Implements(zeroerType), kind == reflect.Interface, kind == reflect.Array && t.Len() == 0,
		kind == reflect.Struct && p.mayBeEmpty(t):
		f.Omit = plan.OmitOther
	case kind <= reflect.Uintptr:
		f.Omit = plan.OmitZeroBits
	case kind <= reflect.Float64:
		f.Omit = plan.OmitZeroFloat
	case kind == reflect.String, kind == reflect.Slice:
		f.Omit = plan.OmitEmptyLen
	case kind == reflect.Map:
		f.Omit = plan.OmitEmptyMap
	case kind == reflect.Pointer:
		f.Omit = plan.OmitNil
	default:
		return
	}
	f.OmitEmpty, f.Test = true, func(v reflect.Value) bool { return p.isEmpty(v, 0) }
}

// mayBeEmpty is false if the struct t has a member that is always written.
func (p *profile) mayBeEmpty(t reflect.Type) bool {
	return p.flags.has(OmitEmpty) || !slices.ContainsFunc(p.structureOf(t).members, func(m *member) bool {
		return !m.omitEmpty && len(m.index) == 1
	})
}

// isEmpty reports whether omitempty leaves out v, which lies depth structs inside the
// field. What is too deep is not empty, so that writing it finds the cycle.
func (p *profile) isEmpty(v reflect.Value, depth int) bool {
	if v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	switch kind := v.Kind(); {
	case kind == reflect.Invalid:
		return true
	case v.Type().Implements(zeroerType) && v.CanInterface():
		return isNillable(kind) && v.IsNil() || v.Interface().(zeroer).IsZero()
	case kind == reflect.Array, kind == reflect.Map, kind == reflect.Slice, kind == reflect.String:
		return v.Len() == 0
	case kind == reflect.Struct:
		return depth < p.Config.MaxDepth && p.hasNothing(v, depth)
	default:
		return (kind <= reflect.Float64 || kind == reflect.Pointer) && v.IsZero()
	}
}

// hasNothing reports whether the map form of the struct v has no entry.
func (p *profile) hasNothing(v reflect.Value, depth int) bool {
	s := p.structureOf(v.Type())
	for _, m := range s.members {
		field, unreachable := v.FieldByIndexErr(m.index)
		omits := m.omitEmpty || p.flags.has(OmitEmpty)
		if !p.omitsAny(s) || unreachable == nil && (!omits || !p.isEmpty(field, depth+1)) {
			return false
		}
	}
	return true
}
