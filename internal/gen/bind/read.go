//go:build !godwit.safe

package bind

import (
	"math"

	"github.com/godwit-codec/godwit/internal/core"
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
	// Compat says that go-codec's rules apply, which differ for a target that is not zero.
	Compat bool

	err  error // goes with a stopped cursor
	idle []any // by Node.slot, the first of a chain of scratch values
	kept uintptr
}

// NewReader returns the state for r.
func NewReader(r token.Reader) Reader {
	return Reader{In: r.In(), R: r, Compat: r.In().Config.Compat.On()}
}

// Finish ends a call of n's function from outside generated code.
func (r *Reader) Finish(n *Node, i int, v mem.Pointer) error {
	r.In.Pos, r.Buf = i&^Stop, nil
	if i >= 0 {
		return nil
	}
	if err := r.TakeError(); err != nil {
		return err
	}
	return n.reference().Decode(r.R, n.Plan, n.Type.Value(v))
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
	if r.err = core.DecoderOf(n.Plan).Run(r.Seek(i), v); r.err != nil {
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
	if i &^= Stop; err == nil {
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

// Spend charges size bytes to the memory limit, if that much is left.
func (r *Reader) Spend(size int64) bool {
	if size > r.In.Budget {
		return false
	}
	r.In.Budget -= size
	return true
}

// Reserve is walk.Reserve for items that start at i and take at least claim
// bytes of input and size of memory. It reports false, having changed nothing,
// if the input or the memory at hand does not cover them.
func (r *Reader) Reserve(i int, claim uint64, size int64) bool {
	floor := max(r.In.Floor, i)
	if floor > len(r.Buf) || claim > uint64(len(r.Buf)-floor) || size > math.MaxInt32 || !r.Spend(size) {
		return false
	}
	r.In.Floor = floor + int(claim)
	return true
}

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

// Make gives the nil pointer *p a target, unless the memory limit forbids.
func Make[T any](r *Reader, n *Node, p **T) bool {
	if !r.Spend(int64(n.Type.Size)) {
		return false
	}
	if r.In.Slab.Mode == mem.LargeSlabs {
		*p = (*T)(r.In.Slab.New(n.Type))
	} else {
		*p = new(T)
	}
	return true
}

// MakeSlice sets *s to count zero values of elem. rest is how much input is left.
func MakeSlice[T any](r *Reader, elem *Node, s *[]T, count, rest int) {
	if elem.Type.Pointers && r.In.Slab.Mode != mem.LargeSlabs {
		*s = make([]T, count)
	} else {
		r.In.Slab.MakeSlice((*mem.Slice)(mem.Pointer(s)), elem.Type, count, rest)
	}
}

// A Link chains the idle scratch values of one node.
type Link[S any] struct {
	Value S
	next  *Link[S]
	size  uintptr
}

// maxKept bounds the bytes of scratch that one Reader keeps.
const maxKept = 1 << 20

// Take returns scratch for a container of n.
func Take[S any](r *Reader, n *Node) *Link[S] {
	if n.slot < len(r.idle) {
		if l, _ := r.idle[n.slot].(*Link[S]); l != nil {
			r.idle[n.slot], r.kept = l.next, r.kept-l.size
			return l
		}
	}
	return new(Link[S])
}

// Give takes back scratch of about size bytes, which refers to no decoded value.
func Give[S any](r *Reader, n *Node, l *Link[S], size uintptr) {
	if r.kept+size > maxKept {
		return
	}
	for n.slot >= len(r.idle) {
		r.idle = append(r.idle, nil)
	}
	l.next, _ = r.idle[n.slot].(*Link[S])
	l.size, r.idle[n.slot], r.kept = size, l, r.kept+size
}
