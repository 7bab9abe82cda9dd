//go:build !godwit.safe

package bind

import (
	"math"
	"reflect"

	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
	"github.com/godwit-codec/godwit/internal/walk"
)

// Stop is the bit of a cursor that says that a value was not read. If the
// Reader has no error, the value starts at the cursor and nothing has been
// consumed, so the container hands it to another back end. No comparison with
// the input's length lets such a cursor pass, so shortcuts leave it as it is.
const Stop = math.MinInt

// A Reader is the state of generated code during a decode.
type Reader struct {
	Buf []byte // In.Buf, which grows on a stream
	In  *token.Input
	R   token.Reader
	err error // goes with a stopped cursor
}

// NewReader returns the state for r.
func NewReader(r token.Reader) Reader {
	return Reader{In: r.In(), R: r}
}

// Finish ends a call of n's function from outside generated code.
func (r *Reader) Finish(n *Node, i int, v mem.Pointer) (err error) {
	Inline(func() {
		r.In.Pos, r.Buf = i&^Stop, nil
		if i < 0 {
			err = r.finishStopped(n, v)
		}
	})
	return err
}

func (r *Reader) finishStopped(n *Node, v mem.Pointer) error {
	if err := r.TakeError(); err != nil {
		return err
	}
	return core.ProfileOf(n.Plan.Planner).Reference().Decode(r.R, n.Plan, n.Type.Value(v))
}

// TakeError returns the error that goes with a stopped cursor, or nil.
func (r *Reader) TakeError() (err error) {
	err, r.err = r.err, nil
	return err
}

// Fail returns the cursor i, stopped by an error in the container n.
func (r *Reader) Fail(n *Node, i int, err error) int {
	r.err = fault.For(err, n.Plan.Type)
	return i | Stop
}

// Seek readies the token reader for a call at the cursor i.
func (r *Reader) Seek(i int) token.Reader {
	r.In.Pos = i &^ Stop
	return r.R
}

// Resync returns the cursor after a call of the token reader.
func (r *Reader) Resync() int {
	r.Buf = r.In.Buf
	return r.In.Pos
}

// Other reads the value at i into v by the best back end that n has.
func (r *Reader) Other(n *Node, i int, v mem.Pointer) int {
	if i < 0 {
		return i
	}
	program := n.decoder
	if program == nil {
		program = core.DecoderOf(n.Plan)
	}
	r.err = program.Run(r.Seek(i), v)
	if r.err != nil {
		return r.Resync() | Stop
	}
	return r.Resync()
}

// Recover deals with the stopped cursor of a value of n, and returns its end.
func (r *Reader) Recover(n *Node, i int, v mem.Pointer) (int, error) {
	if r.err == nil {
		i = r.Other(n, i&^Stop, v)
	}
	return i &^ Stop, r.TakeError()
}

// RecoverField is [Reader.Recover] for field k of the struct at v. Its error
// has the step to the field.
func (r *Reader) RecoverField(n *Node, k, i int, v mem.Pointer) (int, error) {
	f, err := n.Plan.Layout.Fields[k], r.TakeError()
	i &^= Stop
	if err == nil {
		if len(f.Via) == 0 && !f.Locked {
			i, err = r.Recover(n.Fields[k], i, mem.Add(v, f.Offset))
		} else {
			err = decodeEmbedded(r.Seek(i), n, f, v)
			i = r.Resync()
		}
	}
	if err != nil {
		err = fault.At(err, f.Step())
	}
	return i, err
}

func decodeEmbedded(r token.Reader, n *Node, f *plan.Field, v mem.Pointer) error {
	field, err := walk.Reach(r, n.Type.Value(v), f)
	if err != nil {
		return err
	}
	return f.Node.Decode(r, field)
}

// Has reports whether size bytes are at hand at i.
func (r *Reader) Has(i, size int) bool { return uint(i)+uint(size) <= uint(len(r.Buf)) }

// View returns the size bytes at i, which must be at hand.
func (r *Reader) View(i, size int) string { return mem.StringAt(mem.Add(mem.Data(r.Buf), i), size) }

// Text returns the size bytes at i, or nothing if they are not all at hand.
func (r *Reader) Text(i, size int) string {
	if !r.Has(i, size) {
		return ""
	}
	return r.View(i, size)
}

// IsUTF8 reports whether the size bytes that are at hand at i are valid UTF-8.
//
//go:noinline
func (r *Reader) IsUTF8(i, size int) bool { return fast.ValidUTF8(r.Buf[i : i+size]) }

// Field deals with the stopped cursor of field k in a struct without keys.
func (r *Reader) Field(n *Node, k, i int, v mem.Pointer) int {
	i, err := r.RecoverField(n, k, i, v)
	if err != nil {
		return r.Fail(n, i, err)
	}
	return i
}

// Element deals with the stopped cursor of element k, which is at v.
func (r *Reader) Element(n *Node, k, i int, v mem.Pointer) int {
	i, err := r.Recover(n.Elem, i, v)
	if err != nil {
		return r.Fail(n, i, fault.At(err, fault.Index(k)))
	}
	return i
}

// A CountedMap is the progress through a map that states its length. A family's
// MapReader adds the reading of keys.
type CountedMap[K comparable, V any] struct {
	key  K
	m    map[K]V // nil once the map has ended or failed
	n    *Node
	left int // entries, with the current one
}

// ReserveMap pays for the map *v of n, whose count entries start at i, and makes it
// if it is nil. It reports false if the reference must read the map.
func ReserveMap[M ~map[K]V, K comparable, V any](r *Reader, n *Node, i int, count uint64, v *M) bool {
	if !r.In.Allows(n.Limit) || *v != nil && n.Merges || n.Tracks && len(*v) > 0 || !r.In.TryReserveMap(&n.Cost, i, count, *v == nil) {
		return false
	}
	if *v == nil {
		n.Filler.Revive(&r.In.Decoding, mem.Pointer(v))
	}
	fast.OpenMapOf(v, int(count))
	return true
}

// EmptySlice makes *v, a slice of n, empty and not nil. It keeps its memory.
func EmptySlice[S ~[]T, T any](r *Reader, n *Node, v *S) {
	switch {
	case *v != nil:
		*v = (*v)[:0]
	case !r.In.ReviveSlice((*mem.Slice)(mem.Pointer(v)), n.Elem.Type):
		*v = S{}
	}
}

// Fresh reports whether an empty container of n may start here, and has no spare.
func (r *Reader) Fresh(n *Node) bool { return r.In.Allows(n.Limit) && r.In.Spares == nil }

// Begin enters a map that has entries, and has been reserved.
func (m *CountedMap[K, V]) Begin(r *Reader, n *Node, target map[K]V, count int) {
	r.In.Descend(1)
	m.m, m.n, m.left = target, n, count
}

// Node returns the node of the map.
func (m *CountedMap[K, V]) Node() *Node { return m.n }

// Key returns where the next key is read.
func (m *CountedMap[K, V]) Key() mem.Pointer { return mem.Pointer(&m.key) }

// Repeats reports whether the key that has been read is a duplicate that is refused.
func (m *CountedMap[K, V]) Repeats() (found bool) {
	if m.n.Tracks {
		_, found = m.m[m.key]
	}
	return found
}

// Inherit lets *item use the memory of the value that a recycled map had for the key.
func (m *CountedMap[K, V]) Inherit(r *Reader, item *V) {
	m.n.Filler.Inherit(&r.In.Decoding, mem.Pointer(&m.m), mem.Pointer(&m.key), mem.Pointer(item))
}

// Reading reports whether the map has neither ended nor failed.
func (m *CountedMap[K, V]) Reading() bool { return m.m != nil }

// Store moves *item, which ends or stops at i, into the map. It returns the cursor, which
// is stopped if the value has failed, and whether another entry follows.
func (m *CountedMap[K, V]) Store(r *Reader, i int, item *V) (_ int, more bool) {
	if i < 0 {
		var err error
		i, err = r.Recover(m.n.Elem, i, mem.Pointer(item))
		if err != nil {
			return m.Fail(r, i, AtKey(m.n, m.key, err)), false
		}
	}
	var zero V
	m.m[m.key], *item = *item, zero
	m.left--
	return i, m.left > 0
}

// ReadEntry hands the whole entry at i to the reference, and returns as Store does.
func (m *CountedMap[K, V]) ReadEntry(r *Reader, i int) (_ int, more bool) {
	if err := walk.DecodeMapEntry(r.Seek(i), m.n.Plan, reflect.ValueOf(m.m)); err != nil {
		return m.Fail(r, r.Resync(), err), false
	}
	m.left--
	return r.Resync(), m.left > 0
}

// Fail ends the map with err, and returns the cursor i, stopped.
func (m *CountedMap[K, V]) Fail(r *Reader, i int, err error) int {
	m.m = nil
	return r.Fail(m.n, i, err)
}

// End leaves a map all of whose entries have been read. m may then be used again.
func (m *CountedMap[K, V]) End(r *Reader) {
	var zero K
	m.m, m.key = nil, zero
	r.In.Leave()
}
