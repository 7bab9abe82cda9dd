package testkit

import (
	"math"
	"math/big"
	"net/netip"
	"reflect"
	"strings"
	"time"
)

// Value returns a pointer to a random value of type t.
func (g *Gen) Value(t reflect.Type) any {
	p := reflect.New(t)
	g.fill(p.Elem(), 5)
	return p.Interface()
}

// fill sets the zero value v. Below depth 0, whatever can be nil is.
func (g *Gen) fill(v reflect.Value, depth int) {
	if g.fillSpecial(v.Addr().Interface()) {
		return
	}
	switch t := v.Type(); {
	case v.CanInt():
		v.SetInt(int64(g.integer()))
	case v.CanUint():
		v.SetUint(g.integer())
	case v.CanFloat():
		v.SetFloat(g.float(t.Bits()))
	case v.CanComplex():
		v.SetComplex(complex(g.float(t.Bits()/2), g.float(t.Bits()/2)))
	case t.Kind() == reflect.Bool:
		v.SetBool(g.OneIn(2))
	case t.Kind() == reflect.String:
		v.SetString(g.Text())
	case t.Kind() == reflect.Array:
		for i := range v.Len() {
			g.fill(v.Index(i), depth-1)
		}
	case t.Kind() == reflect.Struct:
		g.fillStruct(v, depth)
	case depth >= 0 && !g.OneIn(6):
		g.fillNillable(v, depth)
	}
}

func (g *Gen) fillSpecial(target any) bool {
	switch p := target.(type) {
	case *time.Time:
		*p = g.Time()
	case *big.Int:
		p.Set(g.bigInt())
	case *netip.Addr:
		*p = Pick(g, netip.Addr{}, netip.IPv6Loopback(), netip.AddrFrom4([4]byte{192, 0, 2, byte(g.Uint32())}))
	case *Word:
		p.Text = strings.ToValidUTF8(g.Text(), "")
		if !g.Lossless && g.OneIn(30) {
			p.Text = "fail"
		}
	case *Maybe:
		p.Set = g.OneIn(2)
		if p.Set || !g.Lossless {
			p.Value = int8(g.Uint32())
		}
	default:
		return false
	}
	return true
}

func (g *Gen) fillStruct(v reflect.Value, depth int) {
	for f, field := range v.Fields() {
		if !f.IsExported() || g.OneIn(8) || g.Lossless && strings.HasSuffix(string(f.Tag), `:"-"`) {
			continue
		}
		g.fill(field, depth-1)
		if g.Lossless && strings.Contains(string(f.Tag), ",omit") && mayBeOmitted(field) {
			field.SetZero()
		}
	}
}

func mayBeOmitted(v reflect.Value) bool {
	switch z, hasMethod := v.Interface().(interface{ IsZero() bool }); {
	case v.IsZero():
		return true
	case hasMethod:
		return z.IsZero()
	}
	return (v.Kind() == reflect.Slice || v.Kind() == reflect.Map) && v.Len() == 0
}

func (g *Gen) fillNillable(v reflect.Value, depth int) {
	switch t := v.Type(); t.Kind() {
	case reflect.Pointer:
		p := reflect.New(t.Elem())
		g.fill(p.Elem(), depth-1)
		if !g.Lossless || !isNil(p.Elem()) {
			v.Set(p)
		}
	case reflect.Slice:
		n := g.length(t.Elem())
		v.Set(reflect.MakeSlice(t, n, n+g.IntN(2)))
		for i := range n {
			g.fill(v.Index(i), depth-1)
		}
	case reflect.Map:
		v.Set(reflect.MakeMap(t))
		for range min(g.length(t.Elem()), 40) {
			value := reflect.New(t.Elem()).Elem()
			g.fill(value, depth-1)
			v.SetMapIndex(g.key(t.Key()), value)
		}
	case reflect.Interface:
		if t.NumMethod() > 0 {
			return
		}
		if !g.Lossless && !g.OnlyDataInAny && g.OneIn(3) {
			held := reflect.New(g.typeOf(1)).Elem()
			g.fill(held, depth-1)
			v.Set(held)
		} else if x := g.Data(min(depth, 2)); x != nil {
			v.Set(reflect.ValueOf(x))
		}
	}
}

func isNil(v reflect.Value) bool {
	switch v.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Map, reflect.Interface:
		return v.IsNil()
	}
	return false
}

// key returns a map key that equals itself.
func (g *Gen) key(t reflect.Type) reflect.Value {
	key := reflect.New(t).Elem()
	if t.Kind() == reflect.Interface {
		key.Set(reflect.ValueOf(Pick[any](g, g.Text(), int64(g.integer()), g.OneIn(2), 1.5)))
	} else {
		g.fill(key, 0)
		if !key.Equal(key) {
			key.SetZero()
		}
	}
	return key
}

// length is mostly small, and for scalars at times just past a change of header.
func (g *Gen) length(elem reflect.Type) int {
	if (elem.Kind() <= reflect.Float64 || elem.Kind() == reflect.String) && g.OneIn(8) {
		return Pick(g, 11, 12, 15, 16, 23, 24, 31, 32, 64, 255, 256)
	}
	return Pick(g, 0, 1, 1, 1, 2, 2, 3, 5)
}

// Data returns a value of the kinds that decoding puts in an any.
func (g *Gen) Data(depth int) any {
	switch n := g.IntN(12); {
	case n == 0:
		return nil
	case n == 1:
		return g.OneIn(2)
	case n == 2:
		return g.float(64)
	case n < 5 && depth > 0:
		list := []any{}
		for range g.IntN(4) {
			list = append(list, g.Data(depth-1))
		}
		return list
	case n < 7 && depth > 0:
		entries := map[string]any{}
		for range g.IntN(4) {
			entries[g.Text()] = g.Data(depth - 1)
		}
		return entries
	case n < 10 && g.RichAny:
		return Pick[any](g, int64(g.integer()), int64(g.integer()), g.Uint64()|1<<63, []byte(g.Text()), g.Time())
	case n == 10 && g.AnyKeys:
		return map[any]any{int64(g.integer()): g.Text()}
	}
	return g.Text()
}

// integer favours the values next to a power of two, where encodings change.
func (g *Gen) integer() uint64 {
	x := Pick(g, g.Uint64N(30), g.Uint64()>>g.IntN(64), 1<<Pick(g, 4, 5, 6, 7, 8, 15, 16, 24, 31, 32, 53, 63)+g.Uint64N(3)-1)
	if g.OneIn(3) {
		return -x
	}
	return x
}

func (g *Gen) float(bits int) float64 {
	f := Pick(g, 0, math.Copysign(0, -1), 1.5, float64(g.IntN(2000)-1000), float64(g.IntN(1e6))/100, g.NormFloat64(), g.NormFloat64(),
		float64(math.Float32frombits(g.Uint32())), math.Float64frombits(g.Uint64()),
		Pick(g, 65504, 1e21, 1e-7, 0x1p-24, math.MaxFloat32, math.SmallestNonzeroFloat64, math.NaN(), math.Inf(1), math.Inf(-1)))
	switch {
	case (math.IsNaN(f) || math.IsInf(f, 0)) && !g.NonFinite:
		return 1
	case bits == 64 || math.IsInf(f, 0):
		return f
	}
	return float64(float32(max(-math.MaxFloat32, min(f, math.MaxFloat32))))
}

// Text returns a random string: mostly plain and short, but also with what
// text formats escape.
func (g *Gen) Text() string {
	var s strings.Builder
	plain := !g.OneIn(4)
	for n := Pick(g, 0, 1, 2, 3, 4, 7, 8, 9, 11, 12, 15, 16, 17, 23, 24, 31, 32, 33, g.IntN(80), g.IntN(300)); s.Len() < n; {
		switch {
		case plain || g.OneIn(2):
			s.WriteByte(byte('a' + g.IntN(26)))
		case g.InvalidUTF8 && g.OneIn(40):
			s.WriteString(Pick(g, "\xff", "\xc3", "\xed\xa0\x80"))
		default:
			s.WriteString(Pick(g, " ", "\"", "\\", "\n", "\r", "\t", "\x00", "\x7f", "<", "&", ":", ".", "#", "-", "0", "1", "é", "世", "\u2028", "\ufffd", "😀"))
		}
	}
	return s.String()
}

// Time returns a random time whose zone is a whole number of minutes from UTC.
func (g *Gen) Time() time.Time {
	seconds := Pick(g, 0, -1, 1<<32-1, 1<<32, 1<<34, g.Int64N(1<<32), g.Int64N(1<<31), g.Int64N(1<<36)-1<<35)
	if g.FarTimes && g.OneIn(10) {
		seconds = g.Int64N(1<<50) - 1<<49
	}
	t := time.Unix(seconds, Pick(g, 0, 0, 5e8, 999999999, g.Int64N(1e9)))
	return Pick(g, time.Time{}, t.UTC(), t.UTC(), t.UTC(), t.In(time.FixedZone("", 60*(g.IntN(1441)-720))))
}

func (g *Gen) bigInt() *big.Int {
	z := new(big.Int).SetUint64(g.integer())
	z.Lsh(z, Pick[uint](g, 0, 0, 1, 64, 200))
	if g.OneIn(2) {
		z.Neg(z)
	}
	return z
}
