//go:build !godwit.safe

package engine

import (
	"math"

	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/tagged"
)

// run reads count values into memory that starts at p, or a single one, from
// offset i, and returns where they end. depth is the nesting around them.
//
// A step looks at the input through w, where window bytes are readable, and
// stores nothing until it knows that its value ends inside the input. r.Buf is
// loaded afresh after each call, since a stream may have added to it.
func (c *readCode) run(r *tagged.Reader, p mem.Pointer, count, i, depth int) (int, error) {
	if depth+c.need > c.maxDepth {
		return c.eachByReference(r, p, count, i, depth)
	}
	var (
		err   error
		index = 0
		s     = c.first
		left  = c.values // in the current value, s included
		inner = depth    // the nesting around s
	)
	if c.first.op == opStruct || c.first.keySize > 0 {
		inner++
	}
	for {
		var (
			w, v mem.Pointer
			l    *lead
			end  int
		)
		if i+window <= len(r.Buf) {
			w = mem.Add(mem.Data(r.Buf), i)
		} else if w = tail(r, i); i+s.keySize >= len(r.Buf) {
			goto miss
		}
		if !s.matches(w) || s.keySize > 16 && !s.matchesRest(w) {
			goto miss
		}
		i += s.keySize
		w = mem.Add(w, s.keySize)
	found:
		v, l = mem.Add(p, s.offset), &c.leads[mem.Load8(w, 0)]
		if end = i + int(l.size); end > len(r.Buf) {
			goto call
		}
		switch s.op {
		case opBool:
			if l.form != tagged.FormBool {
				goto call
			}
			*(*bool)(v) = l.add != 0
		case opInt64, opUint64, opInt32, opUint32, opInt16, opUint16, opInt8, opUint8:
			x := l.add
			if l.size > 1 {
				arg := mem.LoadBig64(w, 1) >> (l.shift & 63)
				if x += arg ^ l.xor; arg&l.beyond != 0 {
					goto call
				}
			}
			if l.form != tagged.FormUint || x-s.min > s.span {
				goto call
			}
			switch {
			case s.span > math.MaxUint32:
				*(*uint64)(v) = x
			case s.span > math.MaxUint16:
				*(*uint32)(v) = uint32(x)
			case s.span > math.MaxUint8:
				*(*uint16)(v) = uint16(x)
			default:
				*(*uint8)(v) = uint8(x)
			}
		case opFloat32:
			word := mem.LoadBig32(w, 1)
			if mem.Load8(w, 0) != c.Float32 || word<<1 > 255<<24 { // a NaN is converted as the reference does
				goto call
			}
			*(*uint32)(v) = word
			end = i + 5
		case opFloat64:
			if mem.Load8(w, 0) != c.Float64 {
				goto call
			}
			*(*uint64)(v) = mem.LoadBig64(w, 1)
			end = i + 9 // a constant, so that the next step need not wait for the table
		case opString:
			size := l.argument(w)
			if l.form != tagged.FormString || size > s.short || int(size) > len(r.Buf)-end || int64(size) > r.Budget {
				goto call
			}
			if size == 0 {
				*(*string)(v) = ""
				break
			}
			if !r.Slab.HasShort() {
				goto call
			}
			*(*string)(v) = r.Slab.Short(mem.Add(w, int(l.size)), int(size))
			r.Budget -= int64(size)
			end += int(size)
		case opStruct:
			n := l.argument(w)
			switch {
			case l.form == tagged.FormMap && n < math.MaxInt32/2:
				s = c.keyed
			case l.form == tagged.FormArray && n <= uint64(len(c.fields)) && c.positional != nil:
				s = c.positional
			default:
				goto call
			}
			left += int(n)
		case opCall:
			i, err = s.callee.run(r, v, single, i, inner)
			goto returned
		case opAny:
			if l.form != tagged.FormNil || *(*any)(v) != nil {
				goto call
			}
		case opPointer:
			if l.form == tagged.FormNil && *(*mem.Pointer)(v) == nil {
				break
			}
			i, err = c.readPointer(r, s, v, l, i, inner)
			goto returned
		case opSlice:
			if l.form == tagged.FormNil {
				*(*mem.Slice)(v) = mem.Slice{}
				break
			}
			if l.form != tagged.FormArray {
				goto call
			}
			i, err = c.readSlice(r, s, v, l.argument(w), i, end, inner)
			goto returned
		default:
			goto call
		}
		i = end
		goto next

	miss:
		if s.keySize > 0 || s.key == never {
			var isRead bool
			if c.keyed != nil {
				s, i, isRead, err = c.findField(r, s, p, i, inner)
			} else {
				i, err = c.readByReference(r, c.node, c.typ, p, i, depth)
				isRead, left = true, 1
			}
			if err != nil {
				return i, c.failed(err, nil, count, index)
			}
			if isRead {
				goto next
			}
		}
		if w = windowAt(r, i); i < len(r.Buf) {
			goto found
		}
		v = mem.Add(p, s.offset)
	call:
		i, err = c.readValue(r, s, v, i, inner)
	returned:
		if err != nil {
			return i, c.failed(err, s.path, count, index)
		}
	next:
		if left--; left > 0 {
			s = s.next
			continue
		}
		if index++; index >= count {
			return i, nil
		}
		s, left, p = c.first, c.values, mem.Add(p, c.size)
	}
}

// matches reports whether the first 16 bytes of s's constant are at w.
func (s *readStep) matches(w mem.Pointer) bool {
	return mem.Load64(w, 0)&s.mask[0] == s.key[0] && mem.Load64(w, 8)&s.mask[1] == s.key[1]
}

// matchesRest is matches for the other 16.
func (s *readStep) matchesRest(w mem.Pointer) bool {
	return mem.Load64(w, 16)&s.mask[2] == s.key[2] && mem.Load64(w, 24)&s.mask[3] == s.key[3]
}
