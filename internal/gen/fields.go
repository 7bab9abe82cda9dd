package gen

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/godwit-codec/godwit/internal/gen/job"
	"github.com/godwit-codec/godwit/internal/gen/shape"
	"github.com/godwit-codec/godwit/internal/plan"
)

// A field is the place of a field of a function's own struct.
type field struct {
	place
	*plan.Field
	via []string // the embedded pointers on the way
}

// The compiler inlines next to nothing into a very large function. So a struct of more than
// maxFields is printed as function literals of partSize fields, which divides shape.Block.
const maxFields, partSize = 28, 16

// field returns f as generated code selects it, or false if it cannot.
func (s *scope) field(f *plan.Field) (field, bool) {
	found := field{Field: f}
	expr, steps := "v", shape.Steps(f)
	for i, step := range steps {
		isLast := i == len(steps)-1
		if !isLast && s.isUnportable(f, i) {
			return found, false
		}
		if !s.reaches(step.PkgPath, step.Name) {
			if isLast || step.Type.Kind() == reflect.Pointer || !isPromoted(steps, i, f.Owner) {
				return found, false
			}
			continue
		}
		expr += "." + step.Name
		if step.Type.Kind() == reflect.Pointer && !isLast {
			found.via = append(found.via, expr)
		}
	}
	found.place = place{s.nodeOf(f), expr, fmt.Sprintf("n.Fields[%d]", f.Position), func(err string) string {
		return fmt.Sprintf("n.AtField(%d, %s)", f.Position, err)
	}}
	return found, true
}

// isUnportable reports whether the type of step i on the way to f differs between builds.
func (s *scope) isUnportable(f *plan.Field, i int) bool {
	owner := f.Owner
	if i > 0 {
		owner = shape.Steps(f)[i-1].Type
	}
	if owner.Kind() == reflect.Pointer {
		owner = owner.Elem()
	}
	pkgPath := owner.PkgPath()
	if s.isOwn(pkgPath) {
		pkgPath = ""
	}
	name, _, _ := strings.Cut(owner.Name(), "[")
	return slices.Contains(s.unportable, job.FieldID(pkgPath, name, owner.Field(f.Index[i]).Name))
}

// isOpaque reports whether code may do nothing with f but take its address.
func (s *scope) isOpaque(f *plan.Field) bool { return s.isUnportable(f, len(f.Index)-1) }

// nodeOf returns the node that code for f is printed from. That of an opaque field has no fast path.
func (s *scope) nodeOf(f *plan.Field) *plan.Node {
	if s.isOpaque(f) {
		return &plan.Node{Kind: plan.Unsupported, Type: f.Node.Type, Why: "its type differs between builds"}
	}
	return f.Node
}

// isPromoted reports whether the field after steps[i] can be selected without it.
func isPromoted(steps []reflect.StructField, i int, outer reflect.Type) bool {
	if i > 0 {
		outer = steps[i-1].Type
		if outer.Kind() == reflect.Pointer {
			outer = outer.Elem()
		}
	}
	next := steps[i+1]
	promoted, ok := outer.FieldByName(next.Name)
	_, isMethod := reflect.PointerTo(outer).MethodByName(next.Name)
	return ok && !isMethod && next.IsExported() && slices.Equal(promoted.Index, slices.Concat(steps[i].Index, next.Index))
}

// fields returns the places of list, which code is known to reach.
func (s *scope) fields(list []*plan.Field) (found []field) {
	for _, f := range list {
		selected, _ := s.field(f)
		found = append(found, selected)
	}
	return found
}

// reachable returns the conditions under which no nil pointer is on the way to f.
func (f field) reachable() (conditions []string) {
	for _, pointer := range f.via {
		conditions = append(conditions, pointer+" != nil")
	}
	return conditions
}

// presence returns the condition under which f has an entry, or "" if it always has.
func (s *scope) presence(f field) string {
	conditions, kind := f.reachable(), f.Type.Kind()
	omits := func() string { return fmt.Sprintf("!%s.Omits(n, %d, %s)", s.genrt(), f.Position, f.addr()) }
	switch {
	case f.Omit == plan.OmitNever:
	case s.isOpaque(f.Field):
		conditions = append(conditions, omits())
	case f.Omit == plan.OmitZeroBits && kind == reflect.Bool:
		conditions = append(conditions, f.as("bool"))
	case f.Omit == plan.OmitZeroBits, f.Omit == plan.OmitZeroFloat:
		conditions = append(conditions, f.expr+" != 0")
	case f.Omit == plan.OmitNoData:
		conditions = append(conditions, fmt.Sprintf("!%s.Unset(%s)", s.genrt(), f.expr))
	case f.Omit == plan.OmitNil:
		conditions = append(conditions, f.expr+" != nil")
	case f.Omit == plan.OmitEmptyLen, f.Omit == plan.OmitEmptyMap:
		conditions = append(conditions, "len("+f.expr+") > 0")
	case f.Type == reflect.TypeFor[time.Time]() && f.Test == nil:
		conditions = append(conditions, "!"+f.expr+".IsZero()")
	default:
		conditions = append(conditions, omits())
	}
	return strings.Join(conditions, " && ")
}

// unknownKeys returns the condition, with an or before it, under which a struct
// has unknown keys to write.
func (s *scope) unknownKeys(l *plan.Layout) string {
	if l.CatchAll == nil {
		return ""
	}
	f, _ := s.field(l.CatchAll)
	return " || " + strings.Join(append(f.reachable(), "len("+f.expr+") > 0"), " && ")
}

// levels returns how deep the containers go that n's function writes in place.
func levels(n *plan.Node) int {
	isShortArray := func(n *plan.Node) bool { return n.Kind == plan.Array && shape.Fixed(n) }
	for _, child := range shape.Children(n) {
		for child.Kind == plan.Pointer {
			child = child.Elem
		}
		if isShortArray(child) {
			return 2
		}
	}
	return 1
}
