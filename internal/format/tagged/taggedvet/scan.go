package taggedvet

import (
	"bytes"
	"cmp"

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

// plainSize returns the size of the value at offset at if that is all at hand and its
// lead byte shows it to be allowed, and otherwise 0.
func (s *scan) plainSize(at int) int {
	if buf := s.r.Buf; at < len(buf) {
		if size := int(s.sizes[buf[at]]); size <= len(buf)-at {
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
		if size := s.plainSize(at); size > 0 {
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
	for i := uint64(0); open || i < count; i++ {
		if open {
			if ended, err := s.atBreak(at); ended || err != nil {
				return at + 1, err
			}
		}
		e := entry{key: at, value: at + s.plainSize(at)}
		if e.value == at {
			e.value, err = s.value(at, depth)
			if err != nil {
				return 0, err
			}
		}
		if s.flags&config.DAG != 0 && s.Leads[s.r.Buf[at]].Form != taggedtoken.FormString {
			return 0, s.under(at, s.refuse(at, "a key that is no string", config.DAG))
		}
		order := -1
		if s.sorts != 0 && i > 0 {
			order = s.compare(s.r.Buf[last.key:last.value], s.r.Buf[e.key:e.value])
		}
		if order > 0 {
			return 0, s.under(at, s.refuse(at, "a key that is out of order", s.sorts))
		}
		e.end = e.value + s.plainSize(e.value)
		if e.end == e.value {
			e.end, err = s.value(e.value, depth)
		}
		if err == nil && order == 0 {
			err = s.tie(last, e)
		}
		if err != nil {
			return 0, s.under(at, err)
		}
		last, at = e, e.end
	}
	return at, nil
}

// compare orders two encoded keys.
func (s *scan) compare(a, b []byte) int {
	switch {
	case s.flags&config.CTAP2 != 0:
		return walk.CompareByMajorType(a, b)
	case a[0] != b[0]:
		return cmp.Compare(a[0], b[0])
	}
	return bytes.Compare(a, b)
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
