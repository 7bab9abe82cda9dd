//go:build !godwit.safe

package bind

import (
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// A Writer takes the values that generated code does not write itself.
type Writer struct {
	// Streams says that there is a sink for [Writer.Spill].
	Streams bool

	w     token.Writer // nil in a detached Writer, which many goroutines share
	spare *sync.Pool   // of token.Writer, for a detached one
}

// Detached returns the Writer for a top-level value that is appended to a slice.
func Detached(p *core.Profile) Writer {
	return Writer{spare: &sync.Pool{New: func() any { return p.NewWriter() }}}
}

// Attached returns the Writer for values that are part of w's output.
func Attached(w token.Writer) Writer { return Writer{w: w, Streams: w.Out().Sink != nil} }

// Spill hands the front of b to the sink if b is large.
//
//go:noinline
func (s *Writer) Spill(b []byte) []byte { return s.w.Out().Spill(b) }

// Grow returns b, or what a sink has left of it, with room for size more bytes.
//
//go:noinline
func (s *Writer) Grow(b []byte, size int) []byte {
	if s.Streams {
		return s.w.Out().Grow(b, size)
	}
	return slices.Grow(b, max(size, cap(b)))
}

// Other appends the value at v, which has depth containers around it, by
// another back end: the reference if n's function has declined the value, and
// otherwise the best that n has.
func (s *Writer) Other(n *Node, b []byte, v mem.Pointer, depth int) (_ []byte, err error) {
	w := s.w
	if w == nil {
		w = s.spare.Get().(token.Writer)
	}
	out := w.Out()
	outer := out.Depth
	out.Buf, out.Depth = b, depth
	if n.Limit > 0 {
		err = n.reference().Encode(w, n.Plan, n.Type.Value(v))
	} else {
		err = core.EncoderOf(n.Plan).Run(w, v)
	}
	b, out.Depth = out.Buf, outer
	if s.w == nil && err == nil {
		out.Buf = nil
		s.spare.Put(w)
	}
	return b, err
}

func (n *Node) reference() plan.Backend { return core.ProfileOf(n.Plan.Planner).Reference() }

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

// MaxLength bounds the lengths of the strings that a struct's function makes
// room for at once, so that their sum cannot overflow.
const MaxLength = 1 << 24

// An Entry is a copy of a map's key and value.
type Entry[K comparable, V any] struct {
	Key   K
	Value V
}

// Entries are a map's entries while they are written.
type Entries[K comparable, V any] struct {
	List  []Entry[K, V]
	Order []uint64 // indexes into List

	// Texts and Space are scratch for sorting.
	Texts []string
	Space []byte

	from *sync.Pool // nil if a user's method may have kept an address in List
}

// maxIdleEntries is the most entries that are kept room for between maps.
const maxIdleEntries = 1 << 14

// Collect copies the entries of m, in no order.
func Collect[M ~map[K]V, K comparable, V any](n *Node, m M) *Entries[K, V] {
	s, ok := n.spare.Get().(*Entries[K, V])
	if !ok {
		if s = new(Entries[K, V]); !n.Lends {
			s.from = &n.spare
		}
	}
	if cap(s.List) < len(m) {
		s.List, s.Order = make([]Entry[K, V], 0, len(m)), make([]uint64, 0, len(m))
	}
	for key, value := range m {
		s.Order = append(s.Order, uint64(len(s.List)))
		s.List = append(s.List, Entry[K, V]{key, value})
	}
	return s
}

// SetTexts fills Texts with what appendKey makes of the address of each key.
func (s *Entries[K, V]) SetTexts(appendKey func(b []byte, key mem.Pointer) []byte) {
	for i := range s.List {
		start := len(s.Space)
		s.Space = appendKey(s.Space, mem.Pointer(&s.List[i].Key))
		s.Texts = append(s.Texts, mem.AsString(s.Space[start:])) // Space is only appended to
	}
}

// SetNames fills Texts with the keys as a text format has them.
func (s *Entries[K, V]) SetNames(key *plan.Node) {
	if key.Kind == plan.String {
		for i := range s.List {
			s.Texts = append(s.Texts, *(*string)(mem.Pointer(&s.List[i].Key)))
		}
		return
	}
	s.SetTexts(func(b []byte, p mem.Pointer) []byte {
		if key.Kind == plan.Int {
			return strconv.AppendInt(b, int64(IntegerKey(key, p)), 10)
		}
		return strconv.AppendUint(b, IntegerKey(key, p), 10)
	})
}

// Sort puts order in the order of the texts that it has the indexes of.
func Sort(order []uint64, texts []string) {
	slices.SortFunc(order, func(i, j uint64) int { return strings.Compare(texts[i], texts[j]) })
}

// Release ends the use of s.
func (s *Entries[K, V]) Release() {
	if s.from != nil && cap(s.List) <= maxIdleEntries {
		clear(s.List)
		clear(s.Texts)
		s.List, s.Order, s.Texts, s.Space = s.List[:0], s.Order[:0], s.Texts[:0], s.Space[:0]
		s.from.Put(s)
	}
}
