//go:build !godwit.safe

package gentagged

import (
	"encoding/binary"
	"math"
	"math/bits"
	"time"
	"unicode/utf8"

	"github.com/godwit-codec/godwit/genrt"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/gen/bind"
	"github.com/godwit-codec/godwit/internal/mem"
)

// A Decoder is the state of one decode.
//
// A function that reads takes the cursor of its value and returns the one after
// it. For anything unusual it returns a negative cursor, which the value's
// container passes to a function that recovers or fails.
type Decoder struct {
	r     bind.Reader
	leads *[256]lead
	spec  *taggedtoken.Spec
	short uint64 // the longest string that is copied by a fixed width

	float32, float64 byte // lead bytes
	validates        bool
	tail             [timeWindow]byte // a time near the end of the input, with slack after it
}

const stop = bind.Stop

// A lead is a taggedtoken.Lead as arithmetic. Every integer has FormUint, and its
// value, like a length, is (argument ^ flip) + add.
type lead struct {
	flip, add uint64
	beyond    uint64 // the bit of the argument that puts an integer outside int64
	form      taggedtoken.Form
	size      uint8 // with the argument
	shift     uint8 // leaves the argument of the word after the lead byte
	shift1    uint8 // the same after a shift by one, so that it also serves for no argument
	isInt     bool  // an int holds any integer that starts so
}

func newLeads(d *taggedtoken.Tables) *[256]lead {
	var leads [256]lead
	for b, from := range d.Leads {
		l := lead{form: from.Form, size: 1 + from.Width, shift: 64 - 8*from.Width, beyond: 1 << 63}
		switch from.Form {
		case taggedtoken.FormMagnitude:
			l.add = 1
			fallthrough
		case taggedtoken.FormComplement:
			l.form, l.flip = taggedtoken.FormUint, math.MaxUint64
		case taggedtoken.FormSigned:
			l.flip = 1 << (8*max(from.Width, 1) - 1)
			l.form, l.add, l.beyond = taggedtoken.FormUint, -l.flip, 0
		}
		if from.Width == 0 {
			l.flip, l.add = 0, l.add+(uint64(from.Arg)^l.flip)
		}
		l.shift1, l.isInt = l.shift-1, l.form == taggedtoken.FormUint && 8*from.Width < bits.UintSize
		leads[b] = l
	}
	return &leads
}

var noLead lead

// lead returns the lead at i, which has no form if i is not in the input.
func (d *Decoder) lead(i int) *lead {
	if uint(i) < uint(len(d.r.Buf)) {
		return &d.leads[d.r.Buf[i]]
	}
	return &noLead
}

// argument returns the bytes after the lead l at i, which has some and ends
// inside the input. Near the end it takes them one by one.
func (d *Decoder) argument(l *lead, i int) (arg uint64) {
	if i+maxHead <= len(d.r.Buf) {
		return mem.LoadBig64(mem.Data(d.r.Buf), i+1) >> (l.shift & 63)
	}
	for _, c := range d.r.Buf[i+1 : i+int(l.size)] {
		arg = arg<<8 | uint64(c)
	}
	return arg
}

// length reads the head at i, and returns a negative end unless it has the given form.
func (d *Decoder) length(i int, form taggedtoken.Form) (length uint64, end int) {
	l := d.lead(i)
	switch end = i + int(l.size); {
	case l.form != form || end > len(d.r.Buf):
		return 0, i | stop
	case l.size == 1:
		return l.add, i + 1
	}
	return d.argument(l, i), end
}

// Has reports whether size bytes are at hand at i.
func (d *Decoder) Has(i, size int) bool { return d.r.Has(i, size) }

// Text returns the size bytes at i, which must be at hand.
func (d *Decoder) Text(i, size int) string { return d.r.View(i, size) }

// Decode reads into *v by another back end.
func Decode[T any](d *Decoder, n *genrt.Node, i int, v *T) int {
	return d.r.Other(n, i, mem.Pointer(v))
}

// Bool returns the bool at i, if there is one.
func (d *Decoder) Bool(i int) (x, ok bool) {
	l := d.lead(i)
	return l.add != 0, l.form == taggedtoken.FormBool
}

// Bool reads a bool.
func Bool[T ~bool](d *Decoder, i int, v *T) int {
	l := d.lead(i)
	if l.form != taggedtoken.FormBool {
		return i | stop
	}
	*v = l.add != 0
	return i + 1
}

// IsInt reports whether an integer that suits an int is at i, with a word after
// its lead byte. It and [Decoder.Int] are small enough to be inlined.
func (d *Decoder) IsInt(i int) bool {
	return d.r.Has(i, maxHead) && d.leads[mem.Load8(mem.Data(d.r.Buf), i)].isInt
}

// Int returns the integer that [Decoder.IsInt] has found, and its end.
func (d *Decoder) Int(i int) (x, end int) {
	w := (*[maxHead]byte)(mem.Add(mem.Data(d.r.Buf), i))
	l := &d.leads[w[0]]
	return int((binary.BigEndian.Uint64(w[1:])>>1>>(l.shift1&63) ^ l.flip) + l.add), i + int(l.size)
}

// Int reads a signed integer.
func Int[T genrt.Signed](d *Decoder, i int, v *T) int {
	l := d.lead(i)
	x, end := l.add, i+1
	if l.size > 1 {
		if end = i + int(l.size); end > len(d.r.Buf) {
			return i | stop
		}
		arg := d.argument(l, i)
		if x += arg ^ l.flip; arg&l.beyond != 0 {
			return i | stop
		}
	}
	if l.form != taggedtoken.FormUint || int64(T(x)) != int64(x) {
		return i | stop
	}
	*v = T(x)
	return end
}

// Uint reads an unsigned integer.
func Uint[T genrt.Unsigned](d *Decoder, i int, v *T) int {
	l := d.lead(i)
	x, end := l.add, i+1
	if l.size > 1 {
		if end = i + int(l.size); end > len(d.r.Buf) || l.flip != 0 && l.beyond != 0 {
			return i | stop
		}
		x += d.argument(l, i) ^ l.flip
	}
	// The top bit is a sign unless the argument is a whole unsigned word.
	if l.form != taggedtoken.FormUint || uint64(T(x)) != x || int64(x) < 0 && (l.size == 1 || l.flip != 0) {
		return i | stop
	}
	*v = T(x)
	return end
}

// Float64 reads a float64.
func Float64[T ~float64](d *Decoder, i int, v *T) int {
	if b := d.r.Buf; uint(i)+9 <= uint(len(b)) && mem.Load8(mem.Data(b), i) == d.float64 {
		*v = T(math.Float64frombits(mem.LoadBig64(mem.Data(b), i+1)))
		return i + 9
	}
	return i | stop
}

// Bits64 returns the float64 whose bits are at hand at i.
func (d *Decoder) Bits64(i int) float64 {
	return math.Float64frombits(mem.LoadBig64(mem.Data(d.r.Buf), i))
}

// Float32 reads a float32 that is no NaN.
func Float32[T ~float32](d *Decoder, i int, v *T) int {
	if b := d.r.Buf; uint(i)+5 <= uint(len(b)) && b[i] == d.float32 {
		if word := mem.LoadBig32(mem.Data(b), i+1); word<<1 <= 255<<24 {
			*v = T(math.Float32frombits(word))
			return i + 5
		}
	}
	return i | stop
}

// String reads a string.
func String[T ~string](d *Decoder, i int, v *T) int { return d.string(i, (*string)(mem.Pointer(v))) }

func (d *Decoder) string(i int, v *string) int {
	l, in := d.lead(i), d.r.In
	size, start := l.add, i+1
	if l.form != taggedtoken.FormString {
		return i | stop
	}
	if l.size > 1 {
		if start = i + int(l.size); start > len(d.r.Buf) {
			return i | stop
		}
		size = d.argument(l, i)
	}
	rest := len(d.r.Buf) - start
	if size-1 < d.short && rest >= mem.ShortString && in.Slab.HasShort() && d.r.Spend(int64(size)) {
		*v = in.Slab.Short(mem.Add(mem.Data(d.r.Buf), start), int(size))
		return start + int(size)
	}
	if size > uint64(rest) {
		return i | stop
	}
	view := d.r.Buf[start : start+int(size)]
	switch {
	case d.validates && !utf8.Valid(view):
		return i | stop
	case in.Aliases:
		*v = mem.AsString(view)
	case d.r.Spend(int64(size)):
		*v = in.Slab.String(view, len(d.r.Buf)-i)
	default:
		return i | stop
	}
	return start + len(view)
}

// content returns the bytes of the value at i.
func (d *Decoder) content(i int) (view []byte, end int) {
	size, start := d.length(i, taggedtoken.FormBytes)
	if start < 0 && d.r.Compat { // go-codec's MessagePack has bytes in strings
		size, start = d.length(i, taggedtoken.FormString)
	}
	if start < 0 || size > uint64(len(d.r.Buf)-start) {
		return nil, i | stop
	}
	return d.r.Buf[start : start+int(size)], start + int(size)
}

// Bytes reads a slice of bytes.
func Bytes[S ~[]E, E ~uint8](d *Decoder, i int, v *S) int {
	return d.bytes(i, (*[]byte)(mem.Pointer(v)))
}

func (d *Decoder) bytes(i int, v *[]byte) int {
	if d.r.Compat && *v != nil {
		return i | stop
	}
	if d.isNil(i) {
		*v = nil
		return i + 1
	}
	if view, end := d.content(i); end >= 0 {
		if own, err := d.r.In.OwnBytes(view, i); err == nil {
			*v = own
			return end
		}
	}
	return i | stop
}

// ByteArray reads exactly as many bytes as v holds.
func (d *Decoder) ByteArray(i int, v []byte) int {
	view, end := d.content(i)
	if end < 0 || len(view) != len(v) || !d.r.In.Aliases && !d.r.Spend(int64(len(v))) {
		return i | stop
	}
	copy(v, view)
	return end
}

// timeWindow is the most that Spec.QuickTime looks at.
const timeWindow = 48

// Time reads a time in the format's usual form.
func (d *Decoder) Time(i int, v *time.Time) int {
	if uint(i) >= uint(len(d.r.Buf)) || d.spec.QuickTime == nil {
		return i | stop
	}
	rest := d.r.Buf[i:]
	window := rest
	if len(rest) < timeWindow {
		window = d.tail[:]
		copy(window, rest)
	}
	t, size := d.spec.QuickTime(window)
	if size == 0 || size > len(rest) {
		return i | stop
	}
	*v = t
	return i + size
}

func (d *Decoder) isNil(i int) bool { return d.lead(i).form == taggedtoken.FormNil }

// Pointer reads nil, or else makes sure that *v has a target for the value at i.
func Pointer[P ~*T, T any](d *Decoder, n *genrt.Node, i int, v *P) int {
	switch form := d.lead(i).form; {
	case !n.Leaf || form == taggedtoken.FormInvalid:
	case form == taggedtoken.FormNil:
		if *v == nil {
			return i + 1
		}
	case form == taggedtoken.FormOwn && d.spec.Tag != nil: // nil may stand behind a tag
	case *v != nil || bind.Make(&d.r, n.Elem, (**T)(mem.Pointer(v))):
		return i
	}
	return i | stop
}
