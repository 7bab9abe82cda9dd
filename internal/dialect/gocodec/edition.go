package gocodec

import (
	"reflect"

	"github.com/godwit-codec/godwit/internal/format/json/jsontoken"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// An Edition says how a relative of go-codec differs from v1.3.2, which is the zero value.
// Each function may be nil.
type Edition struct {
	// Rules changes the rules that have been made for p. It must give them a Dialect of their own.
	Rules func(r *plan.Rules, p Planning)
	// IsEmpty is the meaning of omitempty, and OmitTest, which goes with it, its shortcut for a type.
	IsEmpty  func(v reflect.Value, recursive bool, fields FieldLister) bool
	OmitTest func(t reflect.Type, recursive bool) plan.OmitTest

	// TaggedSpec and JSONSpec change the forms of leaves.
	TaggedSpec func(s *taggedtoken.Spec, flags Flags)
	JSONSpec   func(s *jsontoken.Spec)
	// Reader wraps r, which is native with the conversions of v1.3.2.
	Reader func(d *Decoder, r Reader, native token.Reader) Reader

	// PlainMembers says that a value is treated alike wherever it stands. See members.go.
	PlainMembers bool
	// KeepsTies keeps the fields that have one name at one depth, and not only the first.
	KeepsTies bool
	// SkipsComplex leaves out the fields that are complex numbers.
	SkipsComplex bool
	// PairsInSlicesOnly says that MapBySlice counts only on a slice itself, and not one of bytes.
	PairsInSlicesOnly bool
	// NilClears says that nil clears a pointer field and an outermost Raw too, and suits even
	// a target that cannot be set.
	NilClears bool
	// FixedTimes ignores an extension for time.Time.
	FixedTimes bool
	// NamesStayText keeps StringToRaw from the keys of structs and from what MarshalText gives.
	NamesStayText bool

	// The rest are for JSON.

	// RawExtByValue says that a RawExt is its Value alone.
	RawExtByValue bool
	// WritesNonFinite gives NaN and the infinities to the Spec, where they would be null.
	WritesNonFinite bool
	// LooseEscapes reads a malformed \u escape as U+FFFD, and so a surrogate with a wrong one after it.
	LooseEscapes bool
	// EndsLines makes TermWhitespace a newline once a container has been written. It also
	// says that a key which is sorted by its encoding is written as a whole value is.
	EndsLines bool
}

// Planning is what an [Edition] makes its rules from.
type Planning struct {
	*Library
	Format Format
	Flags  Flags
	// These are the rules for types of v1.3.2, in their order of precedence.
	BuiltIn, Extension, Methods, ByKind plan.Rule
}

// A FieldLister returns the fields of a struct that are serialized, without their nodes.
type FieldLister func(t reflect.Type) []*plan.Field
