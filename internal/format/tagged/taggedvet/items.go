package taggedvet

import (
	"bytes"
	"math"
	"strconv"
	"sync"
	"time"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/tagged/cborwire"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/token"
)

// This file has the items whose heads do not show whether they are allowed.

// A workspace is what a scan lends to the functions of a Spec, and so cannot have on its stack.
type workspace struct {
	item  taggedtoken.Item
	bytes [48]byte // holds any float or time
}

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

func (s *scan) workspace() *workspace {
	if s.space == nil {
		s.space = workspaces.Get().(*workspace)
	}
	return s.space
}

func (s *scan) close() {
	if s.space != nil {
		s.space.item = taggedtoken.Item{}
		workspaces.Put(s.space)
	}
}

// read has the Reader read the item at offset at. The result is valid until the next call.
func (s *scan) read(at int) (*taggedtoken.Item, error) {
	it := &s.workspace().item
	s.r.Pos = at
	return it, s.r.Read(it)
}

// under records that err arose under the key at offset at.
func (s *scan) under(at int, err error) error { return fault.At(err, taggedtoken.StepOfKey(s.r, at)) }

// holdsNaN reports whether any item from offset at to end is a NaN.
func (s *scan) holdsNaN(at, end int) bool {
	for ; at < end; at = s.r.Pos {
		if it, err := s.read(at); err != nil || math.IsNaN(it.Float) {
			return err == nil
		}
	}
	return false
}

// float looks over a float that has the given bits.
func (s *scan) float(at, end int, bits uint64) error {
	const exponent = 0x7ff << 52
	if s.r.Buf[at] == s.Float64 && bits&s.Plain64 != 0 && bits&exponent != exponent {
		return nil
	}
	it := &s.workspace().item
	it.SetFloat(bits, end-at-1)
	return s.checkFloat(at, it.Float, s.r.Buf[at:end])
}

// checkFloat refuses data unless f is written so, as a float64 or as a float32.
func (s *scan) checkFloat(at int, f float64, data []byte) error {
	dag, room := s.flags&config.DAG != 0, s.workspace().bytes[:0]
	switch {
	case dag && math.IsNaN(f):
		return s.refuse(at, "a NaN", config.DAG)
	case dag && math.IsInf(f, 0):
		return s.refuse(at, "an infinity", config.DAG)
	case bytes.Equal(s.Float(room, f, 64), data), data[0] == s.Float32 && bytes.Equal(s.Float(room, f, 32), data):
		return nil
	case dag && data[0] == s.Float64:
		return s.refuse(at, "a negative zero", config.DAG)
	case s.flags&cborwire.Profiles != 0:
		return s.refuse(at, "a float of "+strconv.Itoa(8*(len(data)-1))+" bits", s.rewrites)
	}
	return s.refuse(at, "a float that is not in its canonical form", s.rewrites)
}

// tag looks over the tag from offset at to content. It returns where the content ends
// if it has looked over that too, and otherwise 0.
func (s *scan) tag(at, content int, number uint64) (int, error) {
	switch what, option := cborwire.TagObjection(s.flags, number); {
	case option != 0:
		return 0, s.refuseTag(at, number, what, option)
	case s.flags&config.DAG != 0:
		return s.link(at, content)
	case s.sorts == 0, number < uint64(len(s.extended)) && s.extended[number]:
		return 0, nil
	}
	end, err := s.item(at)
	if end == content {
		return 0, err
	}
	return end, err
}

func (s *scan) refuseTag(at int, number uint64, what string, option config.Flags) error {
	found := "tag " + strconv.FormatUint(number, 10)
	if what != "" {
		found = what + " under " + found
	}
	e := s.refuse(at, found, option)
	if s.writing && cborwire.IsTimeTag(number) {
		e.Detail += " (see godwit.TimeAs)"
	}
	return e
}

// link looks over the content of the IPLD link at offset at.
func (s *scan) link(at, content int) (int, error) {
	if err := s.need(content, 1, content); err != nil {
		return 0, err
	}
	if l := s.Leads[s.r.Buf[content]]; l.Form == taggedtoken.FormBytes {
		end, err := s.value(content, 0)
		if err != nil || cborwire.IsLink(s.r.Buf[content+1+int(l.Width):end]) {
			return end, err
		}
	}
	return 0, s.refuse(at, "tag 42 on something other than the bytes of a zero and a CID", config.DAG)
}

// item looks over an item that only the format's own code can read.
func (s *scan) item(at int) (int, error) {
	r := s.r
	if s.sorts != 0 && s.QuickTime != nil && len(r.Buf)-at >= taggedtoken.QuickTimeSize {
		if t, size := s.QuickTime(r.Buf[at:]); size > 0 && s.writesTime(t, r.Buf[at:at+size]) {
			return at + size, nil
		}
	}
	r.Skipping = s.sorts == 0
	it, err := s.read(at)
	r.Skipping = false
	if err != nil || s.sorts == 0 {
		return r.Pos, err
	}
	if it.Err != nil {
		return 0, it.Err
	}
	data, found := r.Buf[at:r.Pos], ""
	switch it.Kind {
	case token.KindInvalid:
		found = "a tag that means nothing"
	case token.KindString:
		found = "a symbol"
	case token.KindFloat:
		err = s.checkFloat(at, it.Float, data)
	case token.KindTime:
		if !s.writesTime(it.Time, data) {
			found = "a time that is not in its canonical form"
		}
	case token.KindExt:
		if !s.writesExt(it, data) {
			found = "an extension whose length is not in its shortest form"
		}
	case token.KindInt, token.KindUint, token.KindBigInt:
		err = r.Charge(len(data), 2, at) // for writing it again
		if err == nil && !s.writesBig(it, data) {
			found = "a big integer that is not in its shortest form"
		}
	}
	if found != "" {
		return 0, s.refuse(at, found, s.sorts)
	}
	return r.Pos, err
}

// writesTime reports whether t is written as data. Binc tells UTC from other zones
// without an offset, though both are read as UTC.
func (s *scan) writesTime(t time.Time, data []byte) bool {
	room := s.workspace().bytes[:0]
	written, _ := s.Time(room, t) // which is nil on failure
	if !bytes.Equal(written, data) && t.Location() == time.UTC {
		written, _ = s.Time(room, t.In(time.FixedZone("", 0)))
	}
	return bytes.Equal(written, data)
}

// writesExt reports whether the extension it is written as data.
func (s *scan) writesExt(it *taggedtoken.Item, data []byte) bool {
	const longestSpecial = 16 // the longest payload for which a lead byte may stand
	if len(it.Data) > longestSpecial {
		return int(s.Leads[it.Lead].Width) == 1<<taggedtoken.Log2Width(uint64(len(it.Data)))
	}
	written, _ := s.Ext(s.workspace().bytes[:0], token.Ext{Number: int(int64(it.Arg)), Data: it.Data})
	return bytes.Equal(written, data)
}

// writesBig reports whether the integer it, which data hold as a big one, is written so.
func (s *scan) writesBig(it *taggedtoken.Item, data []byte) bool {
	return it.Kind == token.KindBigInt && bytes.Equal(s.BigInt(s.workspace().bytes[:0], it.Big), data)
}
