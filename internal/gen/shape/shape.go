// Package shape says what generated code assumes about a plan. The
// generator and the run time share it, so that they agree on when code is current.
//
// Each struct, slice, array and map has a function, which is used only if the
// [Fingerprint] of its node is the one that it was printed from. A fingerprint
// covers the node and its [Fixed] children. Any other child is checked by
// itself, so that an option which affects it sends only that child to the engine.
package shape

import (
	"encoding/binary"
	"hash/fnv"
	"path"
	"reflect"
	"slices"

	"github.com/godwit-codec/godwit/internal/plan"
)

// A Family is the formats that share generated code's run time.
type Family interface {
	// Serves reports whether code may be generated for the leaf or container n.
	Serves(n *plan.Node) bool
	// Constants returns the facts of the format that n's function has folded in.
	Constants(n *plan.Node) []string
}

// FormatName returns the name under which code for p's plans is registered: that of
// the format, after that of its dialect and a slash if it has one.
func FormatName(p *plan.Planner) string { return path.Join(p.Rules.Dialect, p.Traits.Name) }

// IsLeaf reports whether n is written in place, with no function of its own.
func IsLeaf(n *plan.Node) bool {
	switch kind := n.Type.Kind(); n.FastKind() {
	case plan.Bool:
		return kind == reflect.Bool
	case plan.Int:
		return kind >= reflect.Int && kind <= reflect.Int64
	case plan.Uint:
		return kind >= reflect.Uint && kind <= reflect.Uintptr
	case plan.Float:
		return kind == reflect.Float32 || kind == reflect.Float64
	case plan.String:
		return kind == reflect.String
	case plan.Bytes:
		return kind == reflect.Slice
	case plan.ByteArray:
		return kind == reflect.Array
	}
	return n.FastKind() == plan.Time || n.FastKind() == plan.Pointer
}

// IsContainer reports whether n is of a kind that gets a function.
func IsContainer(n *plan.Node) bool {
	switch kind := n.Type.Kind(); n.FastKind() {
	case plan.Map:
		return IsLeaf(n.Key) && n.HasPlainKeys()
	case plan.Slice:
		return kind == reflect.Slice
	}
	return n.FastKind() == plan.Struct || n.FastKind() == plan.Array
}

// Decodable reports whether decoding n gives no user's method the address of a
// temporary, and has no rule for nil that only the reference knows.
func Decodable(n *plan.Node) bool {
	switch n.Kind {
	case plan.Struct:
		// In an array, nil may stand for a field behind a nil embedded pointer.
		l := n.Layout
		return !l.AsArray || !slices.ContainsFunc(l.Fields, func(f *plan.Field) bool { return len(f.Via) > 0 })
	case plan.Map:
		return !n.Elem.Lends
	}
	return true
}

// IsStrict reports whether code for n must check the text that it writes, or keep a
// record of the keys of a struct that it reads.
func IsStrict(n *plan.Node) bool {
	if !n.Planner.Decoding {
		return n.ChecksUTF8
	}
	return n.Kind == plan.Struct && !n.Planner.Traits.Positional && (n.TracksKeys || n.Layout.HasRequired)
}

// SortsCheckedKeys reports whether n is a map that a binary format must check all the
// keys of before it writes a value.
func SortsCheckedKeys(n *plan.Node) bool {
	return n.Kind == plan.Map && !n.Planner.Decoding && n.ChecksUTF8 && n.Order != plan.Unordered
}

// HoldsInterfaces reports whether n is a slice or a map of interfaces. Its function
// hands it to the engine whole, since the engine would get each of its values.
func HoldsInterfaces(n *plan.Node) bool {
	return (n.Kind == plan.Slice || n.Kind == plan.Map) && n.Elem.Type.Kind() == reflect.Interface
}

// Block is the most fields that code reads without a call of the run time, which
// knows them by the bits of a word.
const Block = 64

// TextSlack is the room that a run time leaves after each string that it writes.
const TextSlack = 48

// shortArray is the length of the longest array that is written in place.
const shortArray = 4

// Fixed reports whether n is a predeclared scalar, or a pointer to one or a
// short array of them, with no option applied. Options for such types are so
// rare that code does not check them one by one.
func Fixed(n *plan.Node) bool {
	if n.Type.PkgPath() != "" {
		return false
	}
	if kind := n.FastKind(); kind == plan.Pointer || kind == plan.Array && n.Len > 0 && n.Len <= shortArray {
		n = n.Elem
	}
	return n.Type.PkgPath() == "" && IsLeaf(n) && n.Kind <= plan.String
}

// Fingerprint sums up all that the function for n takes for granted. It is the
// same on every platform. A change to it sends all older code to the engine.
func Fingerprint(f Family, n *plan.Node) uint64 {
	var d digest
	d.node(n)
	d.text(f.Constants(n)...)
	switch n.Kind {
	case plan.Struct:
		d.flags(n.Layout.AsArray, n.Layout.CatchAll != nil)
		for _, field := range n.Layout.Fields {
			d.field(field)
			if !n.Planner.Decoding {
				d.flags(field.OmitEmpty, field.OmitZero, field.Test != nil)
				d.number(omitCodes[field.Omit])
			}
		}
		if n.Layout.CatchAll != nil {
			d.field(n.Layout.CatchAll)
		}
	case plan.Map:
		d.node(n.Key)
		d.child(n.Elem)
	case plan.Slice, plan.Array, plan.Pointer:
		d.child(n.Elem)
	}
	h := fnv.New64a()
	h.Write(d)
	return h.Sum64()
}

type digest []byte

func (d *digest) number(x int) { *d = binary.AppendVarint(*d, int64(x)) }

func (d *digest) text(texts ...string) {
	for _, s := range texts {
		d.number(len(s))
		*d = append(*d, s...)
	}
}

func (d *digest) flags(flags ...bool) {
	for _, on := range flags {
		*d = append(*d, 0)
		if on {
			(*d)[len(*d)-1] = 1
		}
	}
}

func (d *digest) node(n *plan.Node) {
	d.text(kindCodes[n.Kind])
	d.goType(n.Type)
}

// goType adds what code could get wrong about t and still compile.
func (d *digest) goType(t reflect.Type) {
	for seen := map[reflect.Type]bool{}; !seen[t]; t = t.Elem() {
		d.text(t.Kind().String()) // the words of package reflect, which Go does not change
		d.flags(t.PkgPath() == "time" && t.Name() == "Time")
		seen[t] = true
		if t.Kind() == reflect.Array {
			d.number(t.Len())
		} else if t.Kind() != reflect.Pointer {
			return
		}
	}
}

func (d *digest) child(n *plan.Node) {
	d.goType(n.Type)
	d.flags(Fixed(n))
	// What a pointer leads to may be fixed though the pointer is not.
	for seen := map[reflect.Type]bool{}; n.Type.Kind() == reflect.Pointer && !seen[n.Type]; {
		seen[n.Type] = true
		n = n.Planner.Node(n.Type.Elem())
		d.flags(Fixed(n))
	}
}

func (d *digest) field(f *plan.Field) {
	d.text(f.Name, f.GoName)
	d.flags(f.Numbered, f.Locked)
	for _, step := range Steps(f) {
		d.flags(step.Type.Kind() == reflect.Pointer, step.Anonymous)
	}
	d.child(f.Node)
}

// Children returns the nodes that code for the leaf or container n deals with.
func Children(n *plan.Node) (list []*plan.Node) {
	switch n.Kind {
	case plan.Struct:
		for _, f := range n.Layout.Fields {
			list = append(list, f.Node)
		}
	case plan.Map, plan.Slice, plan.Array, plan.Pointer:
		list = append(list, n.Elem)
	}
	return list
}

// Steps returns the Go fields that lead to f, with f itself last.
func Steps(f *plan.Field) []reflect.StructField {
	var steps []reflect.StructField
	t := f.Owner
	for _, i := range f.Index {
		if t.Kind() == reflect.Pointer {
			t = t.Elem()
		}
		steps = append(steps, t.Field(i))
		t = t.Field(i).Type
	}
	return steps
}
