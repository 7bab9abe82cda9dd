// Package plan reads a Go type into a tree that says how to serialize it.
// It is the only home of the rules on fields, tags and hooks: a back end
// follows the tree and decides nothing.
package plan

import (
	"reflect"
	"sync/atomic"

	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/token"
)

// Kind says how a node's values are serialized.
type Kind uint8

// The kinds. Each comment names the fields of [Node] that go with it.
const (
	Unsupported Kind = iota // Why

	Bool
	Int   // Bits
	Uint  // Bits
	Float // Bits
	String
	Bytes     // Elem, for input that is an array
	ByteArray // Elem, Len
	Complex   // Bits, of each part

	Array     // Elem, Len
	Slice     // Elem
	Map       // Key, Elem
	Pointer   // Elem
	Struct    // Layout
	Interface // the dynamic type has a node of its own
	Seq       // Elem; an iter.Seq

	Time
	BigInt
	Raw    // token.Raw
	Tag    // token.Tag; Elem is any
	Ext    // token.Ext
	Simple // token.Simple

	Binary  // Appends; encoding.BinaryMarshaler or its inverse
	Text    // Appends; encoding.TextMarshaler or its inverse
	Convert // Elem, Extension
	Union   // Union
	Custom  // Hook
)

var kindNames = [...]string{
	"unsupported", "bool", "int", "uint", "float", "string", "bytes", "byte array", "complex",
	"array", "slice", "map", "pointer", "struct", "interface", "sequence",
	"time", "big integer", "raw", "tag", "extension value", "simple value",
	"binary marshaler", "text marshaler", "extension", "union", "hook",
}

func (k Kind) String() string { return kindNames[k] }

// A Node is the plan for one type, in one direction, under one format and one
// set of options. Nodes of recursive types form cycles. A node does not change
// once its Planner has returned it.
type Node struct {
	Type    reflect.Type
	Kind    Kind
	Planner *Planner

	Bits, Len int
	Key, Elem *Node
	Layout    *Layout
	Extension *Extension
	Union     *Variants
	Hook      *Hook
	Why       string

	// Appends says that AppendBinary or AppendText may stand in for the marshaler.
	Appends bool
	// Guarded says that the type's methods may be promoted from an embedded
	// pointer or interface, and so panic when that is nil.
	Guarded bool

	// Bound belongs to the Planner's Backend.
	Bound atomic.Value
}

// A Hook serializes a type by means of tokens, and so in every back end.
// The value that it gets is addressable.
type Hook struct {
	Name   string // what the hook calls, such as "MarshalJSON"
	Encode func(w token.Writer, v reflect.Value) error
	Decode func(r token.Reader, v reflect.Value) error
	// TakesNil says that Decode is called for nil in the input too.
	TakesNil bool
}

// A Backend runs nodes. Values are addressable.
type Backend interface {
	Encode(w token.Writer, n *Node, v reflect.Value) error
	Decode(r token.Reader, n *Node, v reflect.Value) error
}

// Encode writes the addressable value v with the best back end that n has.
func (n *Node) Encode(w token.Writer, v reflect.Value) error {
	return n.Planner.Backend.Encode(w, n, v)
}

// Decode reads into the addressable value v with the best back end that n has.
func (n *Node) Decode(r token.Reader, v reflect.Value) error {
	return n.Planner.Backend.Decode(r, n, v)
}

// Nillable reports whether n's type has a nil value.
func (n *Node) Nillable() bool {
	switch n.Type.Kind() {
	case reflect.Pointer, reflect.Interface, reflect.Map, reflect.Slice:
		return true
	}
	return n.Kind == Seq
}

// LendsAddress reports whether encoding may hand a user's method an address
// inside the value itself. Such a value is copied out of an interface first,
// since an interface's content must not change.
func (n *Node) LendsAddress() bool {
	switch n.Kind {
	case Binary, Text, Custom:
		return true
	case Array:
		return n.Elem.LendsAddress()
	case Struct:
		for _, f := range n.Layout.Fields {
			if len(f.Via) == 0 && (f.Omit == OmitOther || f.Node.LendsAddress()) {
				return true
			}
		}
	}
	return false
}

// Check returns an error that names the first unsupported type under n, or nil.
func (n *Node) Check() error { return n.check(map[*Node]bool{}) }

func (n *Node) check(seen map[*Node]bool) error {
	if n == nil || seen[n] {
		return nil
	}
	seen[n] = true
	switch n.Kind {
	case Unsupported:
		return fault.For(fault.Unsupported("%s", n.Why), n.Type)
	case Struct:
		for _, f := range n.Layout.Fields {
			if err := f.Node.check(seen); err != nil {
				return inField(err, n.Type, f)
			}
		}
		if f := n.Layout.CatchAll; f != nil {
			return inField(f.Node.check(seen), n.Type, f)
		}
	case Union:
		for _, v := range n.Union.List {
			if err := v.Node.check(seen); err != nil {
				return fault.At(err, fault.Name(v.Name))
			}
		}
	}
	if err := n.Key.check(seen); err != nil {
		return err
	}
	return n.Elem.check(seen)
}

// inField adds f to err's path and, if f is the innermost field, its Go name to the text.
func inField(err error, owner reflect.Type, f *Field) error {
	if err == nil {
		return nil
	}
	if e := fault.From(err, fault.NoOffset); len(fault.Steps(e)) == 0 && f.GoName != f.Name {
		e.Detail = "field " + f.GoName + ": " + e.Detail
	}
	return fault.At(err, fault.Field(owner, f.Name))
}
