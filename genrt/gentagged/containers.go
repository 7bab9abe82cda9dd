//go:build !godwit.safe

package gentagged

import (
	"math"
	"reflect"

	"github.com/godwit-codec/godwit/genrt"
	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/gen/bind"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
	"github.com/godwit-codec/godwit/internal/walk"
)

// maxCount bounds the lengths of containers, so that sums and products of them
// cannot overflow.
const maxCount = math.MaxInt32 / 4

// Enter counts a container of n, if its function may run at this depth.
func (d *Decoder) Enter(n *genrt.Node) bool {
	if in := d.r.In; in.Depth < n.Limit {
		in.Depth++
		return true
	}
	return false
}

// Leave ends a container at i.
func (d *Decoder) Leave(i int) int {
	d.r.In.Depth--
	return i
}

// A Struct is the progress through one struct. Its function runs from field to
// field for as long as the keys come in order.
type Struct struct {
	// Field is the field whose value is next or has just been read.
	Field int
	last  int // the field at which the entries run out, if they stay in order
}

const done = -1

// Whole returns the start of a struct that has an entry for each of its fields.
func Whole(fields int) Struct { return Struct{0, fields - 1} }

// Done reports whether the struct has ended or failed.
func (s *Struct) Done() bool { return s.Field == done }

// More reports whether an entry follows.
func (s *Struct) More() bool { return s.Field < s.last }

// Next moves to the next field, whose value is at i.
func (s *Struct) Next(i int) int {
	s.Field++
	return i
}

// Open reads the head of the struct that v points to, and its first key.
func (d *Decoder) Open(s *Struct, n *genrt.Node, i int, v any) int {
	count, end := d.length(i, taggedtoken.FormMap)
	if end < 0 || count > maxCount || !d.Enter(n) {
		s.Field = done
		return i | stop
	}
	return d.findField(s, n, end, mem.PointerIn(v), 0, int(count))
}

// Resume finishes the value that ends or stops at i, and reads the next key.
func (d *Decoder) Resume(s *Struct, n *genrt.Node, i int, v any) int {
	if i < 0 {
		var err error
		if i, err = d.r.RecoverField(n, s.Field, i, mem.PointerIn(v)); err != nil {
			s.Field = done
			return d.r.Fail(n, i, err)
		}
	}
	return d.findField(s, n, i, mem.PointerIn(v), s.Field+1, s.last-s.Field)
}

// lookahead is how many fields are tried in order before the hash.
const lookahead = 3

// findField reads keys until one selects a field. left entries remain.
func (d *Decoder) findField(s *Struct, n *genrt.Node, i int, v mem.Pointer, guess, left int) int {
	for ; left > 0; left-- {
		for k := guess; k < min(guess+lookahead, len(n.Keys)); k++ {
			// The lead byte, which nearly always holds the length, settles most.
			if key, text := n.Keys[k], d.r.Text(i, len(n.Keys[k])); text != "" && text[0] == key[0] && text == key {
				*s = Struct{k, k + left - 1}
				return i + len(key)
			}
		}
		f, end, err := d.otherKey(n, i, v)
		if i = end; err != nil {
			s.Field = done
			return d.r.Fail(n, i, err)
		}
		if f != nil {
			*s = Struct{f.Position, f.Position + left - 1}
			return i
		}
	}
	s.Field = done
	return d.Leave(i)
}

// otherKey reads the key at i and returns its field, or else reads the whole entry.
func (d *Decoder) otherKey(n *genrt.Node, i int, v mem.Pointer) (f *plan.Field, end int, err error) {
	l := n.Plan.Layout
	if size, start := d.length(i, taggedtoken.FormString); start >= 0 && size <= uint64(len(d.r.Buf)-start) && !d.validates {
		end = start + int(size)
		name := d.r.Buf[start:end]
		if f = l.Lookup(name); f != nil {
			return f, end, nil
		}
		if l.CatchAll == nil && !d.r.In.Config.Has(config.RejectUnknownFields) {
			if err = d.r.Seek(end).Skip(); err != nil {
				err = fault.At(err, fault.Name(string(name)))
			}
			return nil, d.r.Resync(), err
		}
	}
	_, err = walk.DecodeEntry(d.r.Seek(i), n.Plan, n.Type.Value(v))
	return nil, d.r.Resync(), err
}

// Field deals with the stopped cursor of field k in a struct that is an array.
func (d *Decoder) Field(n *genrt.Node, k, i int, v any) int {
	return d.r.Field(n, k, i, mem.PointerIn(v))
}

// Array reads the head of an array that has exactly the given length.
func (d *Decoder) Array(n *genrt.Node, i, length int) int {
	count, end := d.length(i, taggedtoken.FormArray)
	if end < 0 || count != uint64(length) || !d.Enter(n) {
		return i | stop
	}
	return end
}

// Element deals with the stopped cursor of element k, which v points to.
func (d *Decoder) Element(n *genrt.Node, k, i int, v any) int {
	return d.r.Element(n, k, i, mem.PointerIn(v))
}

// Inside reports whether a container may start here, given that code for n is current.
func (d *Decoder) Inside(n *genrt.Node) bool { return d.r.In.Depth < n.Limit }

// Slice reads the head of an array, and makes *v that many zero elements. If
// there are any, it enters the array.
func Slice[S ~[]T, T any](d *Decoder, n *genrt.Node, i int, v *S) int {
	l := d.lead(i)
	count, end := l.add, i+1
	if l.size > 1 {
		count, end = d.length(i, taggedtoken.FormArray)
	}
	switch {
	case d.r.In.Depth >= n.Limit || d.r.Compat && cap(*v) > 0:
		return i | stop
	case l.form == taggedtoken.FormNil:
		*v = nil
		return end
	case l.form != taggedtoken.FormArray || end < 0 || count > maxCount:
		return i | stop
	case count == 0:
		if *v = (*v)[:0]; *v == nil {
			*v = S{}
		}
		return end
	case !d.r.Reserve(end, count, int64(count)*int64(n.Elem.Type.Size)):
		return i | stop
	case cap(*v) < int(count):
		bind.MakeSlice(&d.r, n.Elem, (*[]T)(mem.Pointer(v)), int(count), len(d.r.Buf)-end)
	default:
		*v = (*v)[:count]
		clear(*v)
	}
	d.r.In.Depth++
	return end
}

// A MapReader is the progress through one map.
type MapReader[K comparable, V any] struct {
	// Item is where the next value is read.
	Item V

	key  K
	m    map[K]V
	n    *genrt.Node
	left int
	link *bind.Link[MapReader[K, V]]
}

// Map reads the head of a map and its first key.
func Map[M ~map[K]V, K comparable, V any](d *Decoder, n *genrt.Node, i int, v *M) (*MapReader[K, V], int) {
	count, end := d.length(i, taggedtoken.FormMap)
	size := int64(count) * int64(n.EntrySize)
	if *v == nil {
		size += int64(token.MapCost(int(count), n.EntrySize))
	}
	switch {
	case d.r.In.Depth >= n.Limit || count > maxCount || d.r.Compat && *v != nil:
		return nil, i | stop
	case end < 0 && d.isNil(i):
		*v = nil
		return nil, i + 1
	case end < 0 || !d.r.Reserve(end, 2*count, size):
		return nil, i | stop
	case *v == nil:
		*v = make(M, min(count, token.MaxMapHint))
	}
	if count == 0 {
		return nil, end
	}
	d.r.In.Depth++
	link := bind.Take[MapReader[K, V]](&d.r, n)
	m := &link.Value
	m.m, m.n, m.left, m.link = *v, n, int(count), link
	return m, m.nextKey(d, end)
}

// More reports whether a value is to be read into Item.
func (m *MapReader[K, V]) More() bool { return m != nil && m.m != nil }

// Next stores Item, which ends or stops at i, and reads the next key.
func (m *MapReader[K, V]) Next(d *Decoder, i int) int {
	if i < 0 {
		var err error
		if i, err = d.r.Recover(m.n.Elem, i, mem.Pointer(&m.Item)); err != nil {
			m.m = nil
			return d.r.Fail(m.n, i, bind.AtKey(m.n, m.key, err))
		}
	}
	var zero V
	m.m[m.key], m.Item = m.Item, zero
	m.left--
	return m.nextKey(d, i)
}

func (m *MapReader[K, V]) nextKey(d *Decoder, i int) int {
	for ; m.left > 0; m.left-- {
		if end := d.key(m.n.Plan.Key, i, mem.Pointer(&m.key)); end >= 0 {
			return end
		}
		err := walk.DecodeMapEntry(d.r.Seek(i), m.n.Plan, reflect.ValueOf(m.m))
		if i = d.r.Resync(); err != nil {
			m.m = nil
			return d.r.Fail(m.n, i, err)
		}
	}
	var zero K
	m.m, m.key = nil, zero
	bind.Give(&d.r, m.n, m.link, m.n.Elem.Type.Size)
	return d.Leave(i)
}

// key reads a map's key into p.
func (d *Decoder) key(key *plan.Node, i int, p mem.Pointer) int {
	if key.Kind == plan.String {
		return d.string(i, (*string)(p))
	}
	var x int64
	end := Int(d, i, &x)
	if end < 0 || x < 0 && key.Kind == plan.Uint || !bind.SetIntegerKey(key, p, uint64(x)) {
		return i | stop
	}
	return end
}
