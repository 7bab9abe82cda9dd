//go:build !godwit.safe

package jsonengine

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"strings"

	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/jsonwire"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
)

// encodeScratch holds the keys of the maps that are open, each map's after
// those of the one around it.
type encodeScratch struct {
	keys   []string
	order  []uint64 // a rank, then an index among the map's keys
	digits []byte   // the text of integer keys
}

// maxIdleKeys is the most keys that a Writer keeps room for between values.
const maxIdleKeys = 1 << 16

// object appends the map at v.
func (w *Writer) object(b []byte, in *instruction, v mem.Pointer) (_ []byte, err error) {
	if *(*mem.Pointer)(v) == nil && in.nullable {
		return append(b, "null"...), nil
	}
	w.Depth += in.depth
	if err = w.Enter(); err != nil {
		return b, err
	}
	b = append(b, '{')
	if n := in.entries.Len(v); n > 0 {
		s := &w.scratch
		keys, digits := len(s.keys), len(s.digits)
		pairs := in.entries.Collect(v, n)
		b, err = w.members(b, in, pairs.Data, n)
		in.entries.Release(pairs)
		clear(s.keys[keys:])
		s.keys, s.order, s.digits = s.keys[:keys], s.order[:keys], s.digits[:digits]
		if keys == 0 && cap(s.keys) > maxIdleKeys {
			*s = encodeScratch{}
		}
	}
	w.Depth -= in.depth + 1
	return append(b, '}'), err
}

func (w *Writer) members(b []byte, in *instruction, pairs mem.Pointer, n int) (_ []byte, err error) {
	s, size := &w.scratch, in.entries.Pair.Size
	for i := range n {
		pair := mem.Add(pairs, uintptr(i)*size)
		if key := in.node.Key; key.Kind == plan.String {
			s.keys = append(s.keys, *(*string)(pair))
		} else {
			s.keys = append(s.keys, s.integerKey(key, pair))
		}
		s.order = append(s.order, uint64(i))
	}
	keys, order := s.keys[len(s.keys)-n:], s.order[len(s.order)-n:]
	if n > 1 && in.node.Planner.SortsMaps() {
		sortKeys(order, keys)
	}
	// The commonest values take one instruction, which saves the call of run.
	first := &in.sub.code[0]
	alone := in.sub.depth == 0
	for _, i := range order {
		b = append(jsonwire.AppendString(b, keys[i], w.Escaping), ':')
		pair := mem.Add(pairs, uintptr(i)*size)
		switch v := mem.Add(pair, in.entries.ValueOffset); {
		case alone && first.op == putString:
			b = jsonwire.AppendString(b, *(*string)(v), w.Escaping)
		case alone && first.op == putInterface:
			if b, err = w.dynamic(b, first, v); err != nil {
				err = fault.For(err, first.node.Type)
			}
		default:
			b, err = w.run(b, in.sub, v, single)
		}
		if err != nil {
			return b, fault.At(err, fault.Key(in.entries.Pair.Value(pair).Field(0)))
		}
		if w.Sink != nil {
			b = w.Spill(b)
		}
		b = append(b, ',')
	}
	return b[:len(b)-1], nil
}

// integerKey returns the text of the key at p. It stays as it is until the
// map is closed, since digits is only appended to until then.
func (s *encodeScratch) integerKey(key *plan.Node, p mem.Pointer) string {
	var x uint64
	switch key.Bits {
	case 8:
		x = uint64(*(*uint8)(p))
	case 16:
		x = uint64(*(*uint16)(p))
	case 32:
		x = uint64(*(*uint32)(p))
	default:
		x = *(*uint64)(p)
	}
	start := len(s.digits)
	if unused := 64 - key.Bits; key.Kind == plan.Int {
		s.digits = jsonwire.AppendInt(s.digits, int64(x)<<unused>>unused)
	} else {
		s.digits = jsonwire.AppendUint(s.digits, x)
	}
	return mem.AsString(s.digits[start:])
}

// sortKeys puts order, which starts as 0, 1, 2 and so on, in the order of keys.
// It sorts plain integers, each made of an index and, above that, the first
// bytes of its key after those that all keys share. Only ties compare strings.
func sortKeys(order []uint64, keys []string) {
	shared := len(keys[0])
	for _, key := range keys[1:] {
		n := 0
		for n < min(shared, len(key)) && key[n] == keys[0][n] {
			n++
		}
		if shared = n; n == 0 {
			break
		}
	}
	index := uint64(1)<<bits.Len(uint(len(keys))) - 1
	for i, key := range keys {
		order[i] |= leadingBytes(key[shared:]) &^ index
	}
	if len(order) > 8 {
		slices.Sort(order)
	} else {
		// An insertion sort with no branch on the keys, whose order is random.
		for i := 1; i < len(order); i++ {
			x := order[i]
			for j, y := range order[:i] {
				order[j], x = min(x, y), max(x, y)
			}
			order[i] = x
		}
	}
	for len(order) > 0 {
		ties := 1
		for ties < len(order) && order[ties]^order[0] <= index {
			order[ties] &= index
			ties++
		}
		if order[0] &= index; ties > 1 {
			slices.SortFunc(order[:ties], func(i, j uint64) int { return strings.Compare(keys[i], keys[j]) })
		}
		order = order[ties:]
	}
}

// leadingBytes returns the first eight bytes of s, padded with zeros, as a
// number that sorts as they do.
func leadingBytes(s string) (w uint64) {
	if len(s) >= 8 {
		return binary.BigEndian.Uint64([]byte(s[:8]))
	}
	if n := len(s); n >= 4 { // the two halves may overlap
		return uint64(binary.BigEndian.Uint32([]byte(s[:4])))<<32 | uint64(binary.BigEndian.Uint32([]byte(s[n-4:])))<<((64-8*n)&63)
	}
	for i := range len(s) {
		w |= uint64(s[i]) << ((56 - 8*i) & 63)
	}
	return w
}
