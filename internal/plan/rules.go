package plan

import (
	"bytes"
	"reflect"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/token"
)

// Rules are a dialect: the meaning that one library gives to Go types. The planner
// reads them and writes the outcome on each node, so no back end knows whose rules it
// follows. Where a rule has an exception, one of Types amends the node; see [Builder.Amend].
type Rules struct {
	// Dialect is empty for Godwit's own rules. Generated code is registered under it.
	Dialect string
	// Types recognize, in order of precedence, the types that are not written as their
	// kinds say. Pointers and interfaces are not offered to them.
	Types []Rule
	// PlaceOf, if set, gives a type a node for each place from which it is written. It returns
	// place, or else one that makes no difference to t, so that the two share a node.
	PlaceOf func(t reflect.Type, place Place) Place
	// Indirect, if set, is offered the pointers and the interfaces.
	Indirect Rule

	// Order is that of a map's entries. Sorter is set if anything is sorted.
	Order  KeyOrder
	Sorter Sorter
	// EncodeKey, if set, returns the bytes by which a key is sorted ByEncoding, and
	// which are then written for it.
	EncodeKey func(w token.Writer, n *Node, key reflect.Value) ([]byte, error)
	// CompareFields is the canonical order of a struct's keys, or nil if that is the
	// order of declaration. SortsFields says that they are written in it.
	CompareFields func(f, g *Field) int
	SortsFields   bool
	// ValueKeys says that a map's keys are values like any other, even in a text
	// format. It needs a token.DialectReader and a token.DialectWriter.
	ValueKeys bool

	Merge  MergeRules
	Accept AcceptRules
	// ReadAny, if set, reads a value for an interface of type iface that holds nothing
	// to decode into. The result is nil or implements iface.
	// FillInterface, which is walk.DecodeByRules, goes with it.
	ReadAny       func(r token.Reader, iface reflect.Type) (any, error)
	FillInterface func(r token.Reader, n *Node, v reflect.Value) error
	// FreshAny is that of Node. ReadAny must then take nil too.
	FreshAny bool
	// ReadAnyEntry, which is walk.ReadNamedEntry, is set if every map in an any has
	// strings for keys.
	ReadAnyEntry func(r token.Reader, p *Planner, m map[string]any) error

	// UnknownField and Overfull, if set, word the errors for input at offset at that
	// has no place in a struct, or in an array with room for so many elements.
	UnknownField func(at int) error
	Overfull     func(at, room int) error
	// MendWrite and MendRead, if set, are given the error of the value v at which writing or
	// reading has failed. They return the error to go on with, or nil if they have finished v.
	MendWrite func(w token.Writer, n *Node, v reflect.Value, e *fault.Error) error
	MendRead  func(r token.Reader, n *Node, v reflect.Value, e *fault.Error) error
}

// MergeRules say what decoding keeps of a target that is not zero. The zero value
// keeps the fields and map entries that the input lacks, and the targets of pointers.
type MergeRules struct {
	// These say that the input is decoded into what is there. See Node.Merges.
	SliceElements, ArrayElements, Interfaces bool
	// MapValues, which is walk.MergeMapValue, is set if that goes for the values of maps.
	MapValues func(m, key, value reflect.Value)
	// SliceMemory makes slices InPlace.
	SliceMemory bool
	// ArrayRest keeps the elements of an array that the input does not reach.
	ArrayRest bool
	// NilZeroesAll makes nil zero every target, and keeps it from every hook.
	NilZeroesAll bool
}

// AcceptRules say which input a Go kind takes beside its own.
type AcceptRules struct {
	ArrayAsStruct bool // whether or not the struct is written as one
	MapAsList     bool
	TagAsContent  bool // unless the target has a use for the tag
	// ScriptTables is that of Node, and ByteKeys lets a key in an any keep that it is bytes.
	ScriptTables, ByteKeys bool
	// SurplusElements lets an array drop what does not fit.
	SurplusElements bool
	// Exact is that of Node. It takes nil from what cannot be nil, and arrays from bytes.
	Exact bool
}

// StandardRules returns Godwit's own rules for a format under the options c. selfer
// recognizes godwit.Selfer, and may be nil.
func StandardRules(t *Traits, c *config.Config, selfer Rule) *Rules {
	loose := t.Positional || !c.Has(config.ExactKinds)
	r := &Rules{
		Sorter: t.Sorter,
		Merge:  MergeRules{ArrayElements: true},
		Accept: AcceptRules{
			ArrayAsStruct: loose && !t.Text, TagAsContent: loose, ScriptTables: loose && !t.Text, ByteKeys: true, Exact: !loose,
			// In JSON, as in encoding/json, no option makes an array too long.
			SurplusElements: t.JSON || !c.Has(config.RejectUnknownFields),
		},
	}
	for _, rule := range [...]Rule{selfer, builtIn, t.Own, marshaler} {
		if rule != nil {
			r.Types = append(r.Types, rule)
		}
	}
	if c.Sorting != nil {
		r.Sorter = c.Sorting.(Sorter)
	}
	switch canonical := c.Has(config.Canonical); {
	case t.Text && (canonical || !c.Has(config.UnsortedMaps)):
		r.Order = ByText
	case canonical:
		r.Order = ByEncoding
	}
	if t.KeyBytes != nil {
		r.CompareFields = func(f, g *Field) int { return bytes.Compare(t.KeyBytes(f), t.KeyBytes(g)) }
		r.SortsFields = r.Order == ByEncoding
	}
	return r
}

// A Rule fills in n, which has its Type, and reports true, or leaves n to the next rule.
type Rule func(b *Builder, n *Node) bool

// A Carrier lets a type of a package above this one bring the rule R to the packages
// below, with no exported name and no global. The type embeds it.
type Carrier[R interface{ Apply(*Builder, *Node) bool }] struct{}

func (Carrier[R]) apply(b *Builder, n *Node) bool {
	var rule R
	return rule.Apply(b, n)
}

// RuleOf is the Rule that the type C carries.
func RuleOf[C interface{ apply(*Builder, *Node) bool }](b *Builder, n *Node) bool {
	var carrier C
	return carrier.apply(b, n)
}

// A Sorter is walk.Sorting. It is reached through this interface, so that a program
// that sorts nothing links no sort.
type Sorter interface {
	// SortedFields returns a sorted copy of fields.
	SortedFields(fields []*Field, compare func(f, g *Field) int) []*Field
	// OrderNames returns the indexes of names in the order of the encodings that w gives
	// them. It reports false if two are written alike.
	OrderNames(w token.Writer, names []string) (order []uint64, distinct bool, err error)
}

// A KeyOrder is the order in which a map's entries are written.
type KeyOrder uint8

// The orders.
const (
	Unordered  KeyOrder = iota
	ByText              // of the keys, bytewise, in a text format
	ByEncoding          // of the keys, bytewise
	ByValue             // of the Go keys, where their kind has an order, and otherwise ByEncoding
)

// A NilRule says what nil in the input does to a target.
type NilRule uint8

// The rules for nil.
const (
	NilLeaves NilRule = iota // the target stays as it is
	NilZeroes
	NilZeroesPointee // pointers that are set stay, and what they lead to becomes zero
	NilIsValue       // the node decodes it as it does any other value
)
