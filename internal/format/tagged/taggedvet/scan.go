package taggedvet

import (
	"bytes"
	"encoding/binary"
	"math"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/tagged/cborwire"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/token"
	"github.com/godwit-codec/godwit/internal/walk"
)

// A scan looks over one value. Its methods take the offset at which something starts in
// the Reader's buffer and return that at which it ends. They leave the Reader anywhere.
type scan struct {
	*vetter
	r *taggedtoken.Reader

	leavesElements bool // of the value, if it is an array
	writing        bool // the bytes are output

	space *workspace // nil until it is needed
}

// refuse returns the error for what is found at offset at, which the options do not allow.
//
//go:noinline
func (s *scan) refuse(at int, found string, options config.Flags) *fault.Error {
	verb := "found"
	if s.writing {
		verb = "the value has"
	}
	e := fault.New(fault.ErrSyntax, at, "%s %s, which %s refuses", verb, found, nameOf(options))
	e.Found = found
	return e
}

// need makes sure that the buffer has the n bytes from offset from, for the value at offset at.
func (s *scan) need(from int, n uint64, at int) error {
	s.r.Pos = from
	return s.r.Need(n, at)
}

// plainSize returns the size of the value at offset at of buf if that is all there and
// its lead byte shows it to be allowed, and otherwise 0.
func (v *vetter) plainSize(buf []byte, at int) int {
	if uint(at) < uint(len(buf)) {
		if size := int(v.sizes[buf[at]]); size <= len(buf)-at {
			return size
		}
	}
	return 0
}

// value looks over a value that has depth containers around it. Its tags take no stack,
// so their depth is left to whoever reads them.
func (s *scan) value(at, depth int) (end int, err error) {
	r := s.r
	for ; ; at = end {
		if at >= len(r.Buf) {
			if err := s.need(at, 1, at); err != nil {
				return 0, err
			}
		}
		l := &s.leads[r.Buf[at]]
		end = at + 1 + int(l.width)
		if end > len(r.Buf) {
			if err := s.need(at, 1+uint64(l.width), at); err != nil {
				return 0, err
			}
		}
		arg := uint64(l.arg) | taggedtoken.BigEndian(r.Buf[at+1:end])
		if arg < l.least || arg > l.most {
			return 0, s.refuseHead(at, l)
		}
		switch l.op {
		case opScalar:
			return end, nil
		case opFloat:
			return end, s.float(at, end, arg)
		case opContent:
			return end + int(arg), s.need(end, arg, at)
		case opArray, opMap:
			if l.op == opArray && s.leavesElements {
				return end, nil
			}
			if depth >= r.Config.MaxDepth {
				return 0, r.TooDeep(at)
			}
			s.leavesElements = false
			if l.op == opArray {
				return s.elements(end, arg, l.open, depth+1)
			}
			return s.entries(end, arg, l.open, depth+1)
		case opTag:
			s.leavesElements = false
			whole, err := s.tag(at, end, arg)
			if whole > 0 || err != nil {
				return whole, err
			}
		case opRefuse:
			found, option := cborwire.Objection(s.flags, r.Buf[at])
			return 0, s.refuse(at, found, option)
		default:
			return s.item(at)
		}
	}
}

func (s *scan) refuseHead(at int, l *lead) error {
	found := "a length"
	switch l.op {
	case opScalar:
		found = "an integer"
	case opTag:
		found = "a tag"
	}
	return s.refuse(at, found+" that is not in its shortest form", s.sorts)
}

// atBreak reports whether an open container ends at offset at.
func (s *scan) atBreak(at int) (bool, error) {
	err := s.need(at, 1, at)
	return err == nil && s.r.Buf[at] == s.Break, err
}

func (s *scan) elements(at int, count uint64, open bool, depth int) (_ int, err error) {
	for i := uint64(0); open || i < count; i++ {
		if size := s.plainSize(s.r.Buf, at); size > 0 {
			at += size
			continue
		}
		if open {
			if ended, err := s.atBreak(at); ended || err != nil {
				return at + 1, err
			}
		}
		at, err = s.value(at, depth)
		if err != nil {
			return 0, fault.At(err, fault.Index(int(i)))
		}
	}
	return at, nil
}

// An entry is the offsets of a key, of its value, and of that value's end.
type entry struct{ key, value, end int }

func (s *scan) entries(at int, count uint64, open bool, depth int) (_ int, err error) {
	var last entry
	var lastStart uint64
	v := s.vetter
	for i := uint64(0); open || i < count; i++ {
		buf := s.r.Buf
		size := v.plainSize(buf, at)
		// Most keys are short strings, whose first word shows that they follow the last.
		start, e, ties := startOf(buf, at, size), entry{key: at, value: at + size}, false
		if size == 0 || !v.leadsKey[buf[at]] || start <= lastStart && v.sorts != 0 {
			if open {
				if ended, err := s.atBreak(at); ended || err != nil {
					return at + 1, err
				}
			}
			e.value, ties, err = s.key(at, last, depth)
			if err != nil {
				return 0, err
			}
			buf = s.r.Buf
		}
		e.end = e.value + v.plainSize(buf, e.value)
		if e.end == e.value {
			e.end, err = s.value(e.value, depth)
		}
		if ties && err == nil {
			err = s.tie(last, e)
		}
		if err != nil {
			return 0, s.under(at, err)
		}
		if start == 0 {
			start = math.MaxUint64 // it is not known, so the next key must be compared in full
		}
		last, lastStart, at = e, start, e.end
	}
	return at, nil
}

// startOf returns the first 8 of the size bytes at offset at as a number that sorts as they
// do, or 0 if size is 0 or buf has no whole word there.
func startOf(buf []byte, at, size int) uint64 {
	if len(buf)-at < 8 {
		return 0
	}
	return binary.BigEndian.Uint64(buf[at:]) &^ (math.MaxUint64 >> (8 * uint(size)))
}

// key looks over the key that follows the entry last, which is zero for a map's first.
// ties says that the two keys are written alike.
func (s *scan) key(at int, last entry, depth int) (end int, ties bool, err error) {
	end, err = s.value(at, depth)
	switch {
	case err != nil:
		return 0, false, err
	case !s.leadsKey[s.r.Buf[at]]:
		return 0, false, s.under(at, s.refuse(at, "a key that is no string", config.DAG))
	case s.sorts == 0 || last == entry{}:
		return end, false, nil
	}
	compare := bytes.Compare
	if s.flags&config.CTAP2 != 0 {
		compare = walk.CompareByMajorType
	}
	order := compare(s.r.Buf[last.key:last.value], s.r.Buf[at:end])
	if order > 0 {
		return 0, false, s.under(at, s.refuse(at, "a key that is out of order", s.sorts))
	}
	return end, order == 0, nil
}

// tie looks at two entries whose keys are written alike. A Go map can have such keys
// if they hold a NaN, and Canonical then goes by the values.
func (s *scan) tie(last, e entry) error {
	switch buf := s.r.Buf; {
	case s.flags&cborwire.Profiles != 0 || !s.holdsNaN(e.key, e.value):
		return token.DuplicateKey(e.key)
	case bytes.Compare(buf[last.value:last.end], buf[e.value:e.end]) > 0:
		return s.refuse(e.key, "an entry that is out of order", s.sorts)
	}
	return nil
}
