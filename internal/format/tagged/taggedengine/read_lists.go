//go:build !godwit.safe

package taggedengine

import (
	"time"

	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/walk"
)

// This file has loops of their own for slices of scalars, which need no dispatch.

// isNumeric reports whether c reads an integer, a float64 or a short array of float64.
func (c *readProgram) isNumeric() bool {
	op := c.first.op
	return c.keyed == nil && (op == opFloats || c.levels == 0 && (op == opFloat64 || op >= opInt8 && op <= opUint64))
}

// readNumbers is run for the n elements of a numeric program. Its loops stop at an
// element that is unusual or near the input's end, and leave that one to run.
func (c *readProgram) readNumbers(r *taggedtoken.Reader, p mem.Pointer, n, i, depth int) (_ int, err error) {
	for k := 0; ; k++ {
		if s := c.first; s.op == opFloats || s.op == opFloat64 {
			k, i = s.floats(r.Buf, i, p, k, n, int(c.size/8))
		} else {
			k, i = s.integers(r.Buf, i, p, k, n, int(c.size))
		}
		if k == n {
			return i, nil
		}
		i, err = c.run(r, mem.Add(p, uintptr(k)*c.size), fast.Single, i, depth)
		if err != nil {
			return i, walk.AtIndex(err, k)
		}
	}
}

// floats reads elements k to n, each of which is s's constant and then count floats.
func (s *readStep) floats(b []byte, i int, p mem.Pointer, k, n, count int) (next, end int) {
	size, lead := s.keySize+count*maxHead, s.lead
	for ; k < n && size <= len(b)-i; k, i = k+1, i+size {
		w := mem.Add(mem.Data(b), i)
		if mem.Load64(w, 0)&s.mask[0] != s.key[0] {
			break
		}
		w = mem.Add(w, s.keySize)
		for j := range count {
			if mem.Load8(w, j*maxHead) != lead {
				return k, i
			}
			*(*uint64)(mem.Add(p, 8*(k*count+j))) = mem.LoadBig64(w, j*maxHead+1)
		}
	}
	return k, i
}

// integers reads elements k to n, each of the given size in memory. It does not
// branch on the width of the input, which in a list of numbers is hard to predict.
func (s *readStep) integers(b []byte, i int, p mem.Pointer, k, n, size int) (next, end int) {
	for ; k < n && maxHead <= len(b)-i; k++ {
		w := mem.Add(mem.Data(b), i)
		l := &s.leads[mem.Load8(w, 0)]
		arg := mem.LoadBig64(w, 1) >> l.Shift // by 64 if there is no argument
		x := (arg ^ l.Xor) + l.Add
		if l.Form != taggedtoken.FormUint || arg&l.Beyond != 0 || x-s.min > s.span {
			break
		}
		v := mem.Add(p, k*size)
		if size == 8 {
			*(*uint64)(v) = x
		} else {
			storeNarrow(v, x, s.span)
		}
		i += int(l.Size)
	}
	return k, i
}

// readStrings is run for a list of strings.
func (c *readProgram) readStrings(r *taggedtoken.Reader, list []string, i, depth int) (_ int, err error) {
	for k := range list {
		var end int
		list[k], end = c.text(r, i, c.first.checks)
		if end < 0 {
			end, err = c.run(r, mem.Pointer(&list[k]), fast.Single, i, depth)
			if err != nil {
				return end, walk.AtIndex(err, k)
			}
		}
		i = end
	}
	return i, nil
}

// readTimes is run for a list of times.
func (c *readProgram) readTimes(r *taggedtoken.Reader, list []time.Time, i, depth int) (_ int, err error) {
	for k := range list {
		size := 0
		if len(r.Buf)-i >= taggedtoken.QuickTimeSize {
			list[k], size = c.QuickTime(r.Buf[i:])
		}
		i += size
		if size == 0 {
			list[k] = time.Time{}
			i, err = c.run(r, mem.Pointer(&list[k]), fast.Single, i, depth)
			if err != nil {
				return i, walk.AtIndex(err, k)
			}
		}
	}
	return i, nil
}
