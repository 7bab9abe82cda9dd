package gocodec

import (
	"math"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
)

// This file finds where a binary value ends, so that a stream is asked for no more.

// Release also forgets what the reader knew by offset, since the bytes move.
func (r *taggedReader) Release() {
	r.Input.Release()
	_ = r.Buffer() // it cannot fail
}

func (r *taggedReader) Load() error {
	budget, size := r.Budget, len(r.Buf)
	r.Measure()
	r.Budget = budget + config.MemoryPerByte*int64(len(r.Buf)-size)
	return fault.Hook(r.Stream.Failed, len(r.Buf))
}

func (r *taggedReader) Measure() (size int) {
	start, nesting := r.Mark(), r.Nesting
	if r.pass() {
		size = r.Pos - start.Pos
	}
	r.Rewind(start)
	r.Nesting = nesting
	return size
}

// pass moves over a value, and reports whether it could. It counts the values
// that must still come: each has at least a byte, so a stream can be asked for
// that many at once.
func (r *taggedReader) pass() bool {
	for pending := r.passHeld(1); pending > 0; pending = r.passHeld(pending) {
		if r.Need(pending, r.Pos) != nil {
			return false
		}
		lead := r.Leads[r.Buf[r.Pos]]
		pending--
		if lead.Form == taggedtoken.FormOwn || lead.Form == taggedtoken.FormInvalid {
			if r.Skip() != nil {
				return false
			}
			continue
		}
		head := 1 + int(lead.Width)
		if r.Need(uint64(head)+pending, r.Pos) != nil {
			return false
		}
		r.Pos += head
		if lead.Form < taggedtoken.FormString {
			continue
		}
		switch length := min(uint64(lead.Arg)|taggedtoken.BigEndian(r.Buf[r.Pos-head+1:r.Pos]), math.MaxInt64/2); {
		case lead.Form == taggedtoken.FormArray:
			pending += length
		case lead.Form == taggedtoken.FormMap:
			pending += 2 * length
		case r.Need(length+pending, r.Pos) != nil:
			return false
		default:
			r.Pos += int(length)
		}
	}
	return true
}

// passHeld is pass for as many of the pending values as are plain and in the buffer.
// It returns how many are pending then.
func (r *taggedReader) passHeld(pending uint64) uint64 {
	buf, i, leads := r.Buf, r.Pos, &r.Leads
	for pending > 0 && i < len(buf) {
		lead := leads[buf[i]]
		end := i + 1 + int(lead.Width)
		if lead.Form == taggedtoken.FormOwn || lead.Form == taggedtoken.FormInvalid || end > len(buf) {
			break
		}
		if lead.Form >= taggedtoken.FormString {
			length := uint64(lead.Arg) | taggedtoken.BigEndian(buf[i+1:end])
			if length > uint64(len(buf)-end) {
				break
			}
			switch lead.Form {
			case taggedtoken.FormArray:
				pending += length
			case taggedtoken.FormMap:
				pending += 2 * length
			default:
				end += int(length)
			}
		}
		i = end
		pending--
	}
	r.Pos = i
	return pending
}
