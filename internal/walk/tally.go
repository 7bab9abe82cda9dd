package walk

import (
	"reflect"

	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// A Tally is the keys that one struct has had so far. A fast path keeps one where
// duplicates are refused or fields are required. The zero value is empty.
type Tally struct {
	present fieldSet
	unknown *keySet // nil until a key selects no field
}

// Has reports whether the field at position k has been read.
func (t *Tally) Has(k int) bool { return t.present.has(k) }

// Add records that the field of l at position k has been read.
func (t *Tally) Add(l *plan.Layout, k int) { t.present.add(k, len(l.Fields)) }

// AddFirst is [Tally.Add] for a set of the first 64 positions, with one bit for each.
func (t *Tally) AddFirst(positions uint64) { t.present.first |= positions }

// Entry reads one key and its value into the struct v, and returns the field that the key
// selects, if any. It refuses a duplicate if n says so, and records the key.
func (t *Tally) Entry(r token.Reader, n *plan.Node, v reflect.Value) (*plan.Field, error) {
	s := structReader{r: token.ReaderOf(r), n: n, v: v, tracks: n.TracksKeys, Tally: *t}
	err := s.entry(0)
	*t = s.Tally
	return s.last, err
}

// Missing returns the error for the first required field of l that has not been
// read, or nil. at is where the struct starts.
func (t *Tally) Missing(l *plan.Layout, at int) error {
	for i := 0; l.HasRequired && i < len(l.Fields); i++ {
		if f := l.Fields[i]; f.Required && !t.Has(i) {
			return fault.At(fault.New(fault.ErrMissingField, at, "the required field is missing"), f.Step())
		}
	}
	return nil
}
