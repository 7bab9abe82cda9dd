package interop

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/godwit-codec/godwit/bench/workload"
)

const seeds = 250

func TestRandomValuesCrossBothWays(t *testing.T) {
	for _, p := range reflective {
		t.Run(p.name, func(t *testing.T) {
			for seed := 0; seed < seeds && !t.Failed(); seed++ {
				g := newGenerator(seed, p.loses)
				v := reflect.New(g.typ(3))
				g.fill(v.Elem())
				p.exchange(t, fmt.Sprintf("seed %d, %v", seed, v.Type().Elem()), v.Interface())
			}
		})
	}
}

// Fields that the reader lacks are skipped. With Binc's symbols, that must not
// lose the names that they define.
func TestWeSkipRandomValuesOfTheirs(t *testing.T) {
	type known struct{ Kept map[string]int }
	for _, p := range reflective {
		if strings.HasSuffix(p.name, "arrays") {
			continue // fields have no names there
		}
		for seed := range seeds {
			g := newGenerator(seed, p.loses)
			want := known{map[string]int{"Field0": seed, "Field1": 1}}
			v := reflect.New(reflect.StructOf([]reflect.StructField{
				{Name: "Extra", Type: g.typ(3)},
				{Name: "Kept", Type: reflect.TypeOf(want.Kept)},
			})).Elem()
			g.fill(v.Field(0))
			v.Field(1).Set(reflect.ValueOf(want.Kept))

			var got known
			err := p.ours.unmarshal(must(p.theirs.marshal(v.Interface())), &got)
			if err != nil || !reflect.DeepEqual(got, want) {
				t.Fatalf("%s, seed %d: got %v, %v; want %v", p.name, seed, got, err, want)
			}
		}
	}
}

// A generator makes random types and values, which favour the boundaries between
// wire forms. It leaves out what go-codec is known to lose: a pointer to nil,
// NaN's payload, the sign of zero, and one range of negative integers in Binc.
type generator struct {
	*rand.Rand
	loses workload.Loss
}

func newGenerator(seed int, loses workload.Loss) generator {
	return generator{rand.New(rand.NewPCG(uint64(seed), 0)), loses}
}

func pick[E any](g generator, choices ...E) E { return choices[g.IntN(len(choices))] }

func (g generator) keyType() reflect.Type {
	return reflect.TypeOf(pick[any](g, "", "", "", 0, int8(0), int16(0), int32(0), int64(0),
		uint(0), uint16(0), uint32(0), uint64(0), false))
}

func (g generator) typ(depth int) reflect.Type {
	if depth == 0 || g.IntN(6) == 0 {
		return pick(g, g.keyType(), g.keyType(), g.keyType(), reflect.TypeFor[any](),
			reflect.TypeOf(pick[any](g, uint8(0), float32(0), 0.0, []byte{}, time.Time{})),
			reflect.TypeOf(pick[any](g, 0.0, [5]byte{}, time.Time{})))
	}
	switch g.IntN(7) {
	case 0:
		return reflect.SliceOf(g.typ(depth - 1))
	case 1:
		return reflect.ArrayOf(1+g.IntN(3), g.typ(depth-1))
	case 2:
		return reflect.MapOf(g.keyType(), g.typ(depth-1))
	case 3:
		return reflect.PointerTo(pick(g, g.keyType(), g.structType(depth)))
	}
	return g.structType(depth)
}

func (g generator) structType(depth int) reflect.Type {
	fields := make([]reflect.StructField, pick(g, 1, 2, 3, 5, 12, 16))
	for i := range fields {
		fields[i] = reflect.StructField{Name: fmt.Sprint("Field", i), Type: g.typ(depth - 1)}
	}
	return reflect.StructOf(fields)
}

func (g generator) fill(v reflect.Value) {
	switch v.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Map, reflect.Interface:
		if g.IntN(8) == 0 {
			return // nil
		}
	}
	switch t := v.Type(); {
	case v.CanInt():
		v.SetInt(g.signed())
	case v.CanUint():
		v.SetUint(g.unsigned())
	case v.CanFloat():
		v.SetFloat(g.float())
	case t.Kind() == reflect.Bool:
		v.SetBool(g.IntN(2) == 0)
	case t.Kind() == reflect.String:
		v.SetString(g.text())
	case t == reflect.TypeFor[time.Time]():
		v.Set(reflect.ValueOf(g.time()))
	case t.Kind() == reflect.Interface:
		v.Set(reflect.ValueOf(g.dynamic(2)))
	case t.Kind() == reflect.Pointer:
		v.Set(reflect.New(t.Elem()))
		g.fill(v.Elem())
	case t.Kind() == reflect.Struct:
		for _, field := range v.Fields() {
			g.fill(field)
		}
	case t.Kind() == reflect.Map:
		v.Set(reflect.MakeMap(t))
		for range g.length(t.Elem()) {
			key, value := reflect.New(t.Key()).Elem(), reflect.New(t.Elem()).Elem()
			g.fill(key)
			g.fill(value)
			v.SetMapIndex(key, value)
		}
	default:
		if t.Kind() == reflect.Slice {
			n := g.length(t.Elem())
			v.Set(reflect.MakeSlice(t, n, n))
		}
		for i := range v.Len() {
			g.fill(v.Index(i))
		}
	}
}

// length is long only where the elements are scalars.
func (g generator) length(element reflect.Type) int {
	if element.Kind() <= reflect.Float64 && g.IntN(2) == 0 {
		return pick(g, 11, 12, 15, 16, 23, 24, 31, 32, 255, 256)
	}
	return g.IntN(4)
}

func (g generator) unsigned() uint64 {
	return pick(g, g.Uint64N(34), 1<<g.IntN(64)+g.Uint64N(3)-1, g.Uint64()>>g.IntN(64), math.MaxUint64)
}

func (g generator) signed() int64 {
	n := int64(g.unsigned()) * pick[int64](g, 1, -1)
	if -0xffffffff <= n && n <= -0xff800000 {
		return -n
	}
	return n
}

func (g generator) float() float64 {
	return pick(g, 0, float64(g.signed()), float64(g.IntN(4096)-2048)/16, g.NormFloat64(),
		float64(float32(g.NormFloat64())), math.Ldexp(g.Float64(), g.IntN(2100)-1080), math.Inf(g.IntN(2)-1))
}

func (g generator) text() string {
	n := g.length(reflect.TypeFor[byte]())
	if g.IntN(500) == 0 {
		n = pick(g, 65535, 65536)
	}
	var b strings.Builder
	for b.Len() < n-3 {
		b.WriteRune(pick(g, 'a'+g.Int32N(26), 'a'+g.Int32N(26), 0, 'é', '語', '🐦'))
	}
	return b.String() + strings.Repeat(".", n-b.Len())
}

func (g generator) time() time.Time {
	seconds := pick(g, 0, -1, 128, 1<<31, 1<<32-1, 1<<32, 1<<34-1, 1<<34, g.Int64N(4e9), g.Int64N(1e11)-5e10)
	nanos := pick(g, 0, 128, 999999999, g.Int64N(1e9))
	if g.loses&workload.LosesNanos != 0 && (seconds < 0 || seconds > 1<<31) {
		nanos = 0 // such a peer uses a float, which is coarse far from 1970
	}
	zone := pick(g, time.UTC, time.FixedZone("", (g.IntN(105)-48)*15*60))
	return time.Unix(seconds, nanos).In(zone)
}

// dynamic returns a value of a type that every library gives for an interface.
func (g generator) dynamic(depth int) any {
	switch n := g.IntN(8); {
	case n == 0 && depth > 0:
		list := make([]any, g.IntN(4))
		for i := range list {
			list[i] = g.dynamic(depth - 1)
		}
		return list
	case n == 1 && depth > 0:
		m := map[string]any{}
		for range g.IntN(4) {
			m[g.text()] = g.dynamic(depth - 1)
		}
		return m
	}
	return pick[any](g, true, g.signed(), g.unsigned(), g.float(), g.text(), []byte(g.text()), g.time())
}
