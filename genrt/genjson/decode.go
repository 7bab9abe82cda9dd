//go:build !godwit.safe

package genjson

import (
	"time"

	"github.com/godwit-codec/godwit/genrt"
	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/format/json/jsontoken"
	"github.com/godwit-codec/godwit/internal/format/json/jsonwire"
	"github.com/godwit-codec/godwit/internal/format/rfc3339"
	"github.com/godwit-codec/godwit/internal/gen/bind"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
)

// A Decoder is the state of one decode.
//
// A function that reads takes the cursor of its value and returns the one after
// it. For anything unusual, whitespace too, it returns a negative cursor, which
// the value's container passes to a function that recovers or fails.
type Decoder struct {
	r      bind.Reader
	tokens *jsontoken.Reader
}

const stop = bind.Stop

// at returns the byte at i, or 0 if i is not in the input.
func (d *Decoder) at(i int) byte {
	if uint(i) < uint(len(d.r.Buf)) {
		return d.r.Buf[i]
	}
	return 0
}

// byte is [Decoder.at] for a byte that is at hand.
func (d *Decoder) byte(i int) byte { return mem.Load8(mem.Data(d.r.Buf), i) }

// space returns the cursor after any whitespace at i, which is not negative.
func (d *Decoder) space(i int) int { return jsonwire.SkipSpace(d.r.Buf, i) }

// Has reports whether size bytes are at hand at i.
func (d *Decoder) Has(i, size int) bool { return d.r.Has(i, size) }

// Text returns the size bytes at i, which must be at hand.
func (d *Decoder) Text(i, size int) string { return d.r.View(i, size) }

// Inside reports whether a container may start here, given that code for n is current.
func (d *Decoder) Inside(n *genrt.Node) bool { return d.r.In.Allows(n.Limit) }

// Fresh is [Decoder.Inside] for an empty slice, if no memory is being recycled.
func (d *Decoder) Fresh(n *genrt.Node) bool { return d.r.Fresh(n) }

// Decode reads into *v by its UnmarshalText, or else by another back end.
func Decode[T any](d *Decoder, n *genrt.Node, i int, v *T) int { return d.other(n, i, mem.Pointer(v)) }

func (d *Decoder) other(n *genrt.Node, i int, v mem.Pointer) int {
	if n.Calls && d.at(i) == '"' {
		if end := jsonwire.ScanString(d.r.Buf, i+1); d.at(end) == '"' {
			return d.r.Unmarshal(n, i, end+1, d.r.Buf[i+1:end], v)
		}
	}
	return d.r.Other(n, i, v)
}

// Bool reads a bool.
func Bool[T ~bool](d *Decoder, i int, v *T) int {
	if d.r.Text(i, 4) == "true" {
		*v = true
		return i + 4
	}
	if d.r.Text(i, 5) == "false" {
		*v = false
		return i + 5
	}
	return i | stop
}

// Int64 returns the integer at i, which is not negative, and its end.
func (d *Decoder) Int64(i int) (x int64, end int, ok bool) { return jsonwire.ParseInt(d.r.Buf, i) }

// Float is [Decoder.Int64] for a float64.
func (d *Decoder) Float(i int) (f float64, end int, ok bool) {
	return jsonwire.ParseFloat64(d.r.Buf, i)
}

// Int reads a signed integer.
func Int[T genrt.Signed](d *Decoder, i int, v *T) int {
	if i >= 0 {
		if x, end, ok := jsonwire.ParseInt(d.r.Buf, i); ok && int64(T(x)) == x {
			*v = T(x)
			return end
		}
	}
	return i | stop
}

// Uint reads an unsigned integer.
func Uint[T genrt.Unsigned](d *Decoder, i int, v *T) int {
	if i >= 0 {
		if x, end, ok := jsonwire.ParseUint(d.r.Buf, i); ok && uint64(T(x)) == x {
			*v = T(x)
			return end
		}
	}
	return i | stop
}

// Float64 reads a float64.
func Float64[T ~float64](d *Decoder, i int, v *T) int {
	if i >= 0 {
		if f, end, ok := jsonwire.ParseFloat64(d.r.Buf, i); ok {
			*v = T(f)
			return end
		}
	}
	return i | stop
}

// Float32 reads a float32.
func Float32[T ~float32](d *Decoder, i int, v *T) int {
	if i >= 0 {
		if f, end, ok := jsonwire.ParseFloat32(d.r.Buf, i); ok {
			*v = T(f)
			return end
		}
	}
	return i | stop
}

// String reads a string.
func String[T ~string](d *Decoder, i int, v *T) int { return d.string(i, (*string)(mem.Pointer(v))) }

func (d *Decoder) string(i int, v *string) int {
	if d.at(i) != '"' {
		return i | stop
	}
	end := jsonwire.ScanASCII(d.r.Buf, i+1)
	if c := d.at(end); c != '"' {
		if c != '\\' {
			end = jsonwire.ScanBeyondASCII(d.r.Buf, end)
		}
		end = d.tokens.StringAt(v, i, end)
		if end == 0 {
			return i | stop
		}
		return end
	}
	if !d.r.Keep(v, i, i+1, end-(i+1)) {
		return i | stop
	}
	return end + 1
}

// scalar reads a value of n, which is a bool, a number or a string, into p.
func (d *Decoder) scalar(n *plan.Node, i int, p mem.Pointer) int {
	switch {
	case n.Kind == plan.String:
		return d.string(i, (*string)(p))
	case n.Kind == plan.Bool:
		return Bool(d, i, (*bool)(p))
	case n.Kind == plan.Float && n.Bits == 64:
		return Float64(d, i, (*float64)(p))
	case n.Kind == plan.Float:
		return Float32(d, i, (*float32)(p))
	}
	var x int64
	end := Int(d, i, &x)
	if end < 0 || n.Kind == plan.Uint && d.at(i) == '-' || !n.StoreInteger(p, uint64(x)) {
		return i | stop
	}
	return end
}

// Time reads a time.
func (d *Decoder) Time(i int, v *time.Time) int {
	if d.at(i) == '"' {
		if t, size := rfc3339.Consume(d.r.Buf[i+1:]); size > 0 && d.at(i+1+size) == '"' &&
			(d.at(i+size) == 'Z' || d.tokens.SpendOnZone(t)) {
			*v = t
			return i + size + len(`""`)
		}
	}
	return i | stop
}

// Pointer reads null, or else makes sure that *v has a target for the value at i.
func Pointer[P ~*T, T any](d *Decoder, n *genrt.Node, i int, v *P) int {
	switch c := d.at(i); {
	case !n.Leaf || c <= ' ':
	case c == 'n':
		if *v == nil && d.r.Text(i, 4) == "null" {
			return i + 4
		}
	case *v != nil || fast.NewTargetOf(&d.r.In.Decoding, (**T)(mem.Pointer(v)), n.Elem.Type):
		return i
	}
	return i | stop
}
