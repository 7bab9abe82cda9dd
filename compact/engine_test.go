package compact_test

import (
	"math"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/compact"
	"github.com/godwit-codec/godwit/internal/testkit"
)

// agree holds the engine to the reference for *v, and for every start of its encoding.
func agree[T any](t *testing.T, v *T, opts ...godwit.Option) {
	t.Helper()
	pair := testkit.Pair{Format: compact.Format, Options: append(opts, godwit.Canonical())}
	data, _ := pair.Marshal(t, v) // Pair compares the errors
	for size := range len(data) + 1 {
		_, _ = pair.Unmarshal(t, data[:size], func() any { return new(T) })
	}
}

func TestIntegersAndTimesOfEverySize(t *testing.T) {
	type record struct {
		I    int64
		U    uint64
		P    *int64
		N    int32
		At   time.Time
		List []time.Time
		Any  any
		Last uint64
	}
	for bit := range 64 {
		for _, x := range []uint64{1<<bit - 1, 1 << bit, math.MaxUint64 - 1<<bit} {
			at := time.Unix(int64(x)>>8, int64(x%1e9)).UTC()
			agree(t, &record{int64(x), x, new(int64(x)), int32(x), at, []time.Time{at, {}, at}, int64(x), x})
		}
	}
}

func TestStringsOfEverySize(t *testing.T) {
	type record struct {
		A, B    string
		Pointer *string
		Bytes   []byte
		Any     any
	}
	text := strings.Repeat("abcdefghijklmnopqrstuvw", 14)
	pair := testkit.Pair{Format: compact.Format}
	for size := range len(text) {
		s := text[:size]
		data, _ := pair.Marshal(t, &record{s, s, &s, []byte(s), s})
		_, _ = pair.Unmarshal(t, data, func() any { return new(record) })
	}
}

func TestEveryByteOfAShortStringIsValidated(t *testing.T) {
	type record struct {
		Text    string
		Pointer *string
		Any     any
		Padding [40]byte
	}
	valid := testkit.Pair{Format: compact.Format}
	checked := testkit.Pair{Format: compact.Format, Options: []godwit.Option{godwit.ValidateUTF8()}}
	for size := 1; size < 70; size++ {
		plain := strings.Repeat("a", size)
		for at := range size {
			text := plain[:at] + "\xff" + plain[at+1:]
			for _, v := range []*record{{Text: text}, {Text: plain, Pointer: &text}, {Any: text}} {
				data, _ := valid.Marshal(t, v)
				_, written := checked.Marshal(t, v)
				_, read := checked.Unmarshal(t, data, func() any { return new(record) })
				if written == nil || read == nil {
					t.Fatalf("%q passed: %v, %v", text, written, read)
				}
			}
		}
	}
}

type wide struct {
	A, B    string
	C       *int
	D       []int
	E, F    bool
	G       uint16
	H       float32
	I       float64
	J       map[string]int
	K       any
	L       int64
	M       time.Time
	N, O, P []byte
}

func TestRunsOfZeroFields(t *testing.T) {
	full := wide{
		"a", "b", new(3), []int{4}, true, true, 7, 8, math.Copysign(0, -1), map[string]int{"j": 1}, "k", 12,
		time.Unix(13, 0).UTC(), []byte("n"), []byte("o"), []byte("p"),
	}
	pair := testkit.Pair{Format: compact.Format}
	for i := range reflect.TypeFor[wide]().NumField() {
		var one wide
		reflect.ValueOf(&one).Elem().Field(i).Set(reflect.ValueOf(full).Field(i))
		agree(t, &[]wide{one, {}, one})

		// Zeros in the input must also clear a field that is set.
		zeros, _ := pair.Marshal(t, &wide{})
		_, _ = pair.Unmarshal(t, zeros, func() any {
			dirty := one
			dirty.J = nil
			return &dirty
		})
	}
}
