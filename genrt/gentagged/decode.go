//go:build !godwit.safe

package gentagged

import (
	"encoding/binary"
	"math"
	"time"

	"github.com/godwit-codec/godwit/genrt"
	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/gen/bind"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
)

// A Decoder is the state of one decode.
//
// A function that reads takes the cursor of its value and returns the one after
// it. For anything unusual it returns a negative cursor, which the value's
// container passes to a function that recovers or fails.
type Decoder struct {
	r     bind.Reader
	leads *[256]taggedtoken.QuickLead
	spec  *taggedtoken.Spec

	float32, float64 byte // lead bytes
	// A map of fewer than shortMaps entries has a head of one byte, emptyMap plus their
	// count. The same goes for the length of a string.
	emptyMap, emptyText   byte
	shortMaps, shortTexts int
	// These are the same for all nodes of their kinds. See ChecksUTF8 and Merges in plan.Node.
	validates, mergesBytes bool
	tail                   [timeWindow]byte // a time near the end of the input, with slack after it
}

const stop = bind.Stop

// lead returns the lead at i, which has no form if i is not in the input.
func (d *Decoder) lead(i int) *taggedtoken.QuickLead {
	if uint(i) < uint(len(d.r.Buf)) {
		return &d.leads[d.r.Buf[i]]
	}
	return &taggedtoken.NoLead
}

// argument returns the bytes after the lead l at i, which has some and ends
// inside the input. Near the end it takes them one by one.
func (d *Decoder) argument(l *taggedtoken.QuickLead, i int) (arg uint64) {
	if i+maxHead <= len(d.r.Buf) {
		return mem.LoadBig64(mem.Data(d.r.Buf), i+1) >> (l.Shift & 63)
	}
	for _, c := range d.r.Buf[i+1 : i+int(l.Size)] {
		arg = arg<<8 | uint64(c)
	}
	return arg
}

// length reads the head at i, and returns a negative end unless it has the given form.
func (d *Decoder) length(i int, form taggedtoken.Form) (length uint64, end int) {
	l := d.lead(i)
	end = i + int(l.Size)
	switch {
	case l.Form != form || end > len(d.r.Buf):
		return 0, i | stop
	case l.Size == 1:
		return l.Add, i + 1
	}
	return d.argument(l, i), end
}

// Has reports whether size bytes are at hand at i.
func (d *Decoder) Has(i, size int) bool { return d.r.Has(i, size) }

// Text returns the size bytes at i, which must be at hand.
func (d *Decoder) Text(i, size int) string { return d.r.View(i, size) }

// Decode reads into *v by its unmarshaler, or else by another back end.
func Decode[T any](d *Decoder, n *genrt.Node, i int, v *T) int { return d.other(n, i, mem.Pointer(v)) }

func (d *Decoder) other(n *genrt.Node, i int, v mem.Pointer) int {
	if !n.Calls {
		return d.r.Other(n, i, v)
	}
	form := taggedtoken.FormBytes
	if n.Plan.Kind == plan.Text {
		form = taggedtoken.FormString
	}
	size, start := d.length(i, form)
	if start < 0 || size > uint64(len(d.r.Buf)-start) || d.validates && form == taggedtoken.FormString && !d.r.IsUTF8(start, int(size)) {
		return d.r.Other(n, i, v)
	}
	return d.r.Unmarshal(n, i, start+int(size), d.r.Buf[start:start+int(size)], v)
}

// Bool returns the bool at i, if there is one.
func (d *Decoder) Bool(i int) (x, ok bool) {
	l := d.lead(i)
	return l.Add != 0, l.Form == taggedtoken.FormBool
}

// Bool reads a bool.
func Bool[T ~bool](d *Decoder, i int, v *T) int {
	l := d.lead(i)
	if l.Form != taggedtoken.FormBool {
		return i | stop
	}
	*v = l.Add != 0
	return i + 1
}

// IsInt reports whether an integer that suits an int is at i, with a word after
// its lead byte. It and [Decoder.Int] are small enough to be inlined.
func (d *Decoder) IsInt(i int) bool {
	return d.r.Has(i, maxHead) && d.leads[mem.Load8(mem.Data(d.r.Buf), i)].IsInt
}

// Int returns the integer that [Decoder.IsInt] has found, and its end.
func (d *Decoder) Int(i int) (x, end int) {
	w := (*[maxHead]byte)(mem.Add(mem.Data(d.r.Buf), i))
	l := &d.leads[w[0]]
	return int((binary.BigEndian.Uint64(w[1:])>>1>>(l.Shift1&63) ^ l.Xor) + l.Add), i + int(l.Size)
}

// Int reads a signed integer.
func Int[T genrt.Signed](d *Decoder, i int, v *T) int {
	l := d.lead(i)
	x, end := l.Add, i+1
	if l.Size > 1 {
		end = i + int(l.Size)
		if end > len(d.r.Buf) {
			return i | stop
		}
		arg := d.argument(l, i)
		x += arg ^ l.Xor
		if arg&l.Beyond != 0 {
			return i | stop
		}
	}
	if l.Form != taggedtoken.FormUint || int64(T(x)) != int64(x) {
		return i | stop
	}
	*v = T(x)
	return end
}

// Uint reads an unsigned integer.
func Uint[T genrt.Unsigned](d *Decoder, i int, v *T) int {
	l := d.lead(i)
	x, end := l.Add, i+1
	if l.Size > 1 {
		end = i + int(l.Size)
		if end > len(d.r.Buf) || l.Xor != 0 && l.Beyond != 0 {
			return i | stop
		}
		x += d.argument(l, i) ^ l.Xor
	}
	// The top bit is a sign unless the argument is a whole unsigned word.
	if l.Form != taggedtoken.FormUint || uint64(T(x)) != x || int64(x) < 0 && (l.Size == 1 || l.Xor != 0) {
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

// Float32 reads a float32.
func Float32[T ~float32](d *Decoder, i int, v *T) int {
	if b := d.r.Buf; uint(i)+5 <= uint(len(b)) && b[i] == d.float32 {
		*v = T(math.Float32frombits(mem.LoadBig32(mem.Data(b), i+1)))
		return i + 5
	}
	return i | stop
}

// String reads a string.
func String[T ~string](d *Decoder, i int, v *T) int { return d.string(i, (*string)(mem.Pointer(v))) }

func (d *Decoder) string(i int, v *string) int {
	if uint(i) >= uint(len(d.r.Buf)) {
		return i | stop
	}
	size, start := int(d.r.Buf[i]-d.emptyText), i+1
	if size >= d.shortTexts {
		length, end := d.length(i, taggedtoken.FormString)
		if end < 0 || length > uint64(len(d.r.Buf)) {
			return i | stop
		}
		size, start = int(length), end
	}
	if !d.r.Has(start, size) || d.validates && !d.r.IsUTF8(start, size) || !d.r.Keep(v, i, start, size) {
		return i | stop
	}
	return start + size
}

// content returns the bytes of the value at i.
func (d *Decoder) content(i int) (view []byte, end int) {
	size, start := d.length(i, taggedtoken.FormBytes)
	if start < 0 && !d.validates && !d.r.In.Exact() { // the old dialect of MessagePack has bytes in strings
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
	if d.mergesBytes && *v != nil {
		return i | stop
	}
	if d.isNil(i) {
		*v = nil
		return i + 1
	}
	if view, end := d.content(i); end >= 0 && d.r.In.StoreBytes(v, view, i) {
		return end
	}
	return i | stop
}

// ByteArray reads exactly as many bytes as v holds.
func (d *Decoder) ByteArray(i int, v []byte) int {
	view, end := d.content(i)
	if end < 0 || len(view) != len(v) || !d.r.In.Aliases && !d.r.In.Spend(int64(len(v))) {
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

func (d *Decoder) isNil(i int) bool { return d.lead(i).Form == taggedtoken.FormNil }

// Pointer reads nil, or else makes sure that *v has a target for the value at i.
func Pointer[P ~*T, T any](d *Decoder, n *genrt.Node, i int, v *P) int {
	switch form := d.lead(i).Form; {
	case !n.Leaf || form == taggedtoken.FormInvalid:
	case form == taggedtoken.FormNil:
		if *v == nil {
			return i + 1
		}
	case form == taggedtoken.FormOwn && d.spec.Tag != nil: // nil may stand behind a tag
	case *v != nil || fast.NewTargetOf(&d.r.In.Decoding, (**T)(mem.Pointer(v)), n.Elem.Type):
		return i
	}
	return i | stop
}
