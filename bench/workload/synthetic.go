package workload

import (
	"math/rand/v2"
	"reflect"
	"time"
)

// Every shape starts from the same seed, so that runs can be compared.
func newRand() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

func list[E any](n int, element func() E) []E {
	s := make([]E, n)
	for i := range s {
		s[i] = element()
	}
	return s
}

func word(r *rand.Rand) string {
	return string(list(3+r.IntN(10), func() byte { return 'a' + byte(r.IntN(26)) }))
}

// NewSparse returns 500 rows that each have four of their forty fields set.
func NewSparse() *Sparse {
	r := newRand()
	return &Sparse{list(500, func() (row Wide) {
		fields := reflect.ValueOf(&row).Elem()
		for _, i := range r.Perm(fields.NumField())[:4] {
			fill(r, fields.Field(i))
		}
		return row
	})}
}

// fill sets a field of Wide to something that is not empty.
func fill(r *rand.Rand, v reflect.Value) {
	switch {
	case v.CanInt():
		v.SetInt(1 + r.Int64N(1e6))
	case v.CanUint():
		v.SetUint(1 + r.Uint64N(6e4))
	case v.CanFloat():
		v.SetFloat(float64(1+r.IntN(1e5)) / 100)
	case v.Kind() == reflect.Bool:
		v.SetBool(true)
	case v.Kind() == reflect.String:
		v.SetString(word(r))
	case v.Kind() == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(r, v.Elem())
	default:
		v.Set(reflect.MakeSlice(v.Type(), 2, 2))
		fill(r, v.Index(0))
		fill(r, v.Index(1))
	}
}

// NewMaps returns 1,000 maps of up to five entries.
func NewMaps() *Maps {
	r := newRand()
	return &Maps{
		Labels: smallMaps(r, func() string { return word(r) }),
		Counts: smallMaps(r, func() int { return r.IntN(1000) }),
	}
}

func smallMaps[V any](r *rand.Rand, value func() V) []map[string]V {
	keys := list(30, func() string { return word(r) })
	return list(500, func() map[string]V {
		m := map[string]V{}
		for range 1 + r.IntN(5) {
			m[keys[r.IntN(len(keys))]] = value()
		}
		return m
	})
}

// NewIntegers returns 2,000 integers of each width, with every bit length
// equally likely.
func NewIntegers() *Integers {
	r := newRand()
	return &Integers{
		Int8: integers[int8](r, 8), Int16: integers[int16](r, 16),
		Int32: integers[int32](r, 32), Int64: integers[int64](r, 64),
		Uint16: integers[uint16](r, 16), Uint32: integers[uint32](r, 32),
		Uint64: integers[uint64](r, 64),
	}
}

func integers[I int8 | int16 | int32 | int64 | uint16 | uint32 | uint64](r *rand.Rand, bits int) []I {
	return list(2000, func() I { return I(r.Uint64()) >> r.IntN(bits) })
}

// NewTimes returns 2,000 instants, half on whole seconds and half with
// microseconds.
func NewTimes() *Times {
	r := newRand()
	return &Times{list(2000, func() time.Time {
		return time.Unix(1.6e9+r.Int64N(2e8), r.Int64N(2)*r.Int64N(1e6)*1000).UTC()
	})}
}

// NewBlobs returns 200 random byte strings of 8 bytes to 8 KiB.
func NewBlobs() *Blobs {
	r := newRand()
	return &Blobs{list(200, func() []byte {
		least := 8 << r.IntN(10)
		return list(least+r.IntN(least), func() byte { return byte(r.Uint32()) })
	})}
}

// NewDynamic returns 300 log events as maps of mixed values.
func NewDynamic() *Dynamic {
	r := newRand()
	return &Dynamic{list(300, func() any {
		return map[string]any{
			"id":      r.Int64N(1e9),
			"message": word(r) + " " + word(r) + " " + word(r),
			"elapsed": r.Float64(),
			"ok":      r.IntN(2) == 0,
			"cause":   nil,
			"tags":    list(1+r.IntN(4), func() any { return word(r) }),
			"client":  map[string]any{"host": word(r), "port": r.Int64N(65536)},
		}
	})}
}
