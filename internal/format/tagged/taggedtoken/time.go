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
	it, err := r.value()
	switch {
	case err != nil || it.Kind == token.KindTime:
		return it.Time, err
	case r.Exact():
		return time.Time{}, it.mismatch("time")
	case it.Kind == token.KindTag:
		return r.Spec.TaggedTime(r, it)
	}
	t, ok := it.textTime()
	if !ok && r.AsTime != nil {
		t, ok = r.AsTime(it)
	}
	if !ok {
		return time.Time{}, it.mismatch("time")
	}
	return t, r.ChargeZone(t, it.At)
}

// textTime returns the time that it spells in RFC 3339, or false if it is no such text.
func (it *Item) textTime() (time.Time, bool) {
	if it.Kind != token.KindString {
		return time.Time{}, false
	}
	return rfc3339.Read(it.Data)
}

// TaggedTime is Spec.TaggedTime. It reads on from the tag it.
func (r *Reader) TaggedTime(it *Item) (_ time.Time, err error) {
	var tag uint64
	at := it.At
	for tags := 0; err == nil && it.Kind == token.KindTag; tags++ {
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
	t, ok := it.textTime()
	if !ok && r.AsTaggedTime != nil {
		t, ok = r.AsTaggedTime(tag, it)
	}
	if !ok {
		return time.Time{}, fault.Mismatch(at, it.Kind.String()+" under "+tagName(tag), "time")
	}
	return t, r.ChargeZone(t, it.At)
}
