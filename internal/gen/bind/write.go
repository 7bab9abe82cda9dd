//go:build !godwit.safe

package bind

import (
	"reflect"
	"slices"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/token"
)

// A Writer takes the values that generated code does not write itself.
type Writer struct {
	// Streams says that there is a sink for [Writer.Spill].
	Streams bool
	// Suspect has the high bit of each byte if text must be valid UTF-8, and otherwise none.
	Suspect uint64

	w   token.Writer // may be detached, and then shared by many goroutines
	out *token.Output
}

// NewWriter returns the Writer for values that are part of w's output, or that are
// appended to a slice if w is detached.
func NewWriter(w token.Writer) Writer {
	s := Writer{w: w, out: w.Out(), Streams: w.Out().Sink != nil}
	if w.Out().Config.Has(config.ValidateUTF8) {
		s.Suspect = 0x8080808080808080
	}
	return s
}

// Spill hands the front of b to the sink if b is large.
//
//go:noinline
func (s *Writer) Spill(b []byte) []byte { return s.out.Spill(b) }

// Grow returns b, or what a sink has left of it, with room for size more bytes.
//
//go:noinline
func (s *Writer) Grow(b []byte, size int) []byte {
	if s.Streams {
		return s.out.Grow(b, size)
	}
	return slices.Grow(b, max(size, cap(b)))
}

// Other appends the value at v, which has depth containers around it, by another
// back end: the best that n has beside its function.
func (s *Writer) Other(n *Node, b []byte, v mem.Pointer, depth int) ([]byte, error) {
	program := n.encoder
	if n.Limit == 0 {
		program = core.EncoderOf(n.Plan)
	}
	out := s.out
	switch {
	case program == nil:
		return core.ProfileOf(n.Plan.Planner).WriteByReference(s.w, b, depth, n.Plan, n.Type.Value(v))
	case out.Detached:
		return core.ProfileOf(n.Plan.Planner).HandOver(s.w, b, depth, func(w token.Writer) error { return program.Run(w, v) })
	}
	outer := out.Depth
	out.Buf, out.Depth = b, depth
	err := program.Run(s.w, v)
	out.Depth = outer
	return out.Buf, err
}

// Config returns the options in force.
func (s *Writer) Config() *config.Config { return s.out.Config }

// AtField adds the step to field k to err.
//
//go:noinline
func (n *Node) AtField(k int, err error) error {
	return fault.At(fault.For(err, n.Fields[k].Plan.Type), n.Plan.Layout.Fields[k].Step())
}

// AtIndex adds the step to element k to err.
//
//go:noinline
func (n *Node) AtIndex(k int, err error) error {
	return fault.At(fault.For(err, n.Elem.Plan.Type), fault.Index(k))
}

// AtKey adds the step to the entry with the given key to err.
func AtKey[K comparable](n *Node, key K, err error) error {
	return fault.At(fault.For(err, n.Elem.Plan.Type), fault.Key(reflect.ValueOf(key)))
}

// InKey is [AtKey] for an error in the key itself.
func InKey[K comparable](n *Node, key K, err error) error {
	if !n.Plan.Planner.Traits.Text {
		err = fault.For(err, n.Key.Plan.Type)
	}
	return fault.At(err, fault.Key(reflect.ValueOf(key)))
}

// MaxLength bounds the lengths of the strings that a struct's function makes
// room for at once, so that their sum cannot overflow.
const MaxLength = 1 << 24

// List returns the entries of the map at p, in the order of writing.
func (n *Node) List(p mem.Pointer, space *fast.MapSpace) []fast.MapEntry {
	entries := n.Lister.List(p, space)
	if n.Sorted {
		n.Lister.Sort(entries, space)
	}
	return entries
}

// Entries are a map's entries while they are written. Generated code writes List in
// the order of the indexes in Order, in a text format with the keys in Texts, and
// then calls Release.
type Entries[K comparable, V any] struct{ fast.Entries[K, V] }

// Collect copies the entries of m, a map of n, and sorts them if n says so. spelled
// asks for Texts.
func Collect[M ~map[K]V, K comparable, V any](n *Node, m M, spelled bool) *Entries[K, V] {
	s := fast.CollectOf(m, n.Lister, &n.spare, n.Sorted)
	if spelled {
		s.Spell(n.Spell)
	}
	return (*Entries[K, V])(mem.Pointer(s)) // a struct with one field has that field's layout
}
