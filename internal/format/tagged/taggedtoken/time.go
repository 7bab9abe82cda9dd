package taggedtoken

import (
	"time"

	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/rfc3339"
	"github.com/godwit-codec/godwit/internal/token"
)

// Time implements token.Reader. It reads through tags, the innermost of which says
// what a number counts.
func (r *Reader) Time() (time.Time, error) {
	var tag uint64
	it, err := r.value()
	if err == nil && it.Kind != token.KindTime && r.Exact() {
		return time.Time{}, it.mismatch("time")
	}
	at, tags := it.At, 0
	for ; err == nil && it.Kind == token.KindTag; tags++ {
		if err := r.checkDirect(it); err != nil {
			return time.Time{}, err
		}
		if r.Depth+tags >= r.Config.MaxDepth {
			return time.Time{}, r.TooDeep(it.At)
		}
		tag = it.Arg
		it, err = r.value()
	}
	if err != nil || it.Kind == token.KindTime {
		return it.Time, err
	}
	var ok bool
	if it.Kind == token.KindString {
		it.Time, ok = rfc3339.Read(it.Data)
	}
	switch {
	case ok:
	case tags == 0 && r.AsTime != nil:
		it.Time, ok = r.AsTime(it)
	case tags > 0 && r.AsTaggedTime != nil:
		it.Time, ok = r.AsTaggedTime(tag, it)
	}
	switch {
	case ok:
		return it.Time, r.ChargeZone(it.Time, it.At)
	case tags > 0:
		return time.Time{}, fault.Mismatch(at, it.Kind.String()+" under "+tagName(tag), "time")
	}
	return time.Time{}, it.mismatch("time")
}
