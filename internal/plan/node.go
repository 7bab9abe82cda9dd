// Package plan reads a Go type into a tree that says how to serialize it.
// It is the only home of the rules on fields, tags and hooks: a back end
// follows the tree and decides nothing.
package plan

import (
	"reflect"
	"sync/atomic"

	"github.com/godwit-codec/godwit/internal/fast"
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
	Place   Place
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

	// The rest is the outcome of the rules and the options, so that no back end
	// needs to know either.

	// ByReference says that no fast path may take the node, for the reason in Why.
	ByReference bool
	// ChecksUTF8 says that text in the value must be valid UTF-8.
	ChecksUTF8 bool

	// WritesNil says that the type has a nil value, which is written as nil.
	WritesNil bool
	// Lead, unless it is zero, says that an integer is written as this byte and then all
	// of its Bits, the highest first. It needs a token.FixedWriter.
	Lead byte
	// ResultIsBytes says that what a marshaler returns is written as a []byte is, even if
	// it is text or nil. The dialect's Writer must take nil for bytes.
	ResultIsBytes bool
	// Order is that of a map's entries.
	Order KeyOrder

	// Peek, if set, finds the kind of the next value in place of the Reader's method.
	Peek func(r token.Reader) (token.Kind, error)
	// UnwrapsTags says that a value under a tag is its content. TimeByTag makes an
	// exception of any content but nil, since the tag says what time that stands for.
	UnwrapsTags, TimeByTag bool
	// BytesFrom are the kinds of input that fill a slice or an array as bytes, and
	// ItemsFrom those that fill it, or a struct, item by item. The items of a map are
	// its keys and values in turn.
	BytesFrom, ItemsFrom token.KindSet
	// Overfills are the kinds of input whose items must all have a place in an array.
	// ChecksLength says that a stated length must fit too, before any item is read.
	Overfills    token.KindSet
	ChecksLength bool
	// ScriptTables says that a map also takes what scripting languages write for one:
	// Lua's empty array, and the integers that PHP makes of keys that are digits.
	ScriptTables bool
	// OnNil says what nil in the input does to the target.
	OnNil NilRule
	// Merges says that decoding goes into what the target holds already: the
	// elements of a slice or an array, the memory of bytes, the values of a map, or
	// the content of an interface even if that is no pointer.
	Merges bool
	// MergesSpare says that a slice which Merges does so beyond its length too.
	MergesSpare bool
	// Replaces says that a map is a new one, whatever the target holds.
	Replaces bool
	// InPlace says that the elements of a slice are decoded into as they are, those in
	// its spare capacity too. A hard error does not shorten it. EmptyIsNew goes with it.
	InPlace bool
	// KeepsRest says that an array keeps the elements that the input does not reach.
	KeepsRest bool
	// CutsBytes says that an array drops the bytes that do not fit.
	CutsBytes bool
	// RegrowsZero says that a slice which Merges keeps none of its elements if the stated
	// length is beyond its capacity.
	RegrowsZero bool
	// NilDeletes says that a nil value removes its key from a map, which is ByReference.
	NilDeletes bool
	// ShareKey, if set, is given each string key of a map as soon as that has been kept, and
	// returns an equal one for the map. The dialect's Reader does the same for the reference.
	ShareKey func(in *token.Input, key string) string
	// EmptyIsNew says that an empty array parts a slice from its memory. It is for JSON.
	EmptyIsNew bool
	// NeedsAll says that the input for an array or a struct must be an array of just its length.
	NeedsAll bool
	// Exact says that the input must be of the kind in which the node is written. The
	// Reader then converts no scalar.
	Exact bool
	// TracksKeys says that a key may not appear twice.
	TracksKeys bool
	// RefusesUnknown says that a key or an element that no field takes is an error.
	RefusesUnknown bool
	// PlainAny says that an empty interface gets the types that Godwit documents.
	PlainAny bool
	// FreshAny says that an empty interface that holds nothing gets just what Rules.ReadAny reads.
	FreshAny bool
	// UsualAny says that it gets them too, while it is nil, for nil, bools, strings, floats
	// of 64 bits, arrays and maps, and that the format's Spec says what integers it gets.
	UsualAny bool

	// Lends says that a user's method may be given an address inside the value
	// itself, and may keep it. Such a value must not lie in memory that is used
	// again, or in an interface, whose content must not change.
	Lends bool
	// Cost is what a slice, a sequence or a map takes of a decode's input and budget.
	Cost fast.Cost

	// Bound is the node's program, of a type that the Planner's Backend defines.
	Bound atomic.Value
}

// A Hook serializes a type by means of tokens, and so in every back end.
// The value that it gets is addressable.
type Hook struct {
	Name   string // for people: what the hook calls, such as "MarshalJSON"
	Encode func(w token.Writer, v reflect.Value) error
	Decode func(r token.Reader, v reflect.Value) error
	// FromContent, if set, does what Decode would with a string or bytes that have been
	// consumed from offset at. self points to the value, and content is a view of the input.
	FromContent func(r token.Reader, self any, content []byte, at int) error
	// ToContent, if set, returns the bytes that Encode would write, given a pointer to the
	// value. It goes with Node.ResultIsBytes.
	ToContent func(self any) ([]byte, error)
	// Only is set for the hook of an empty interface, which writes just the content for which
	// this reports true. That is never a string, a bool, a number, or a slice or a map that is not nil.
	Only func(held any) bool
	// Quotes says that the hook writes the node's Elem, a scalar, inside a string.
	Quotes bool
	// TakesNil says that Decode is called for nil in the input too.
	TakesNil bool
	// HidesAddress says that the hook shows the value's address to no method of a user's.
	HidesAddress bool
	// Alone says that Decode calls no code of the user's.
	Alone bool
	// Defers says that the hook leaves its values to the library that a dialect stands in for.
	Defers bool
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

// HookTakes reports whether held, the content of the empty interface n, is for n's Hook to write.
func (n *Node) HookTakes(held any) bool { return n.Hook != nil && n.Hook.Only(held) }

// Nillable reports whether n's type has a nil value.
func (n *Node) Nillable() bool {
	switch n.Type.Kind() {
	case reflect.Pointer, reflect.Interface, reflect.Map, reflect.Slice:
		return true
	}
	return n.Kind == Seq
}

// EntriesLend is Lends for the keys and values of the map n.
func (n *Node) EntriesLend() bool { return n.Key.Lends || n.Elem.Lends }

// HasPlainKeys reports whether the keys of the map n are strings or integers, no
// two of which are written alike.
func (n *Node) HasPlainKeys() bool {
	kind := n.Key.FastKind()
	return kind == String || kind == Int || kind == Uint
}

// FastKind returns the kind by which an engine or the generator picks code for n.
// It is Custom, which has no fast path, if the node is ByReference.
func (n *Node) FastKind() Kind {
	if n.ByReference {
		return Custom
	}
	return n.Kind
}

// KeepToReference makes n ByReference.
func (n *Node) KeepToReference(why string) { n.ByReference, n.Why = true, why }

// Deepest returns the most nesting around a value of n at which a fast path may
// handle levels containers of it. Deeper values are left to the reference, which
// finds the limit level by level.
func (n *Node) Deepest(levels int) int { return n.Planner.FastDepth() - levels }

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
