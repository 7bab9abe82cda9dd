package conformance_test

import (
	stdjson "encoding/json"
	"errors"
	"fmt"
	"iter"
	"math/big"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/godwit-codec/godwit"
	tt "github.com/godwit-codec/godwit/internal/conformance/testtypes"
	"github.com/godwit-codec/godwit/internal/testkit"
)

// A bulk is a kind of input that can be made as large as need be, and its targets.
type bulk struct {
	name string
	// value returns a value of about n items or 16n bytes.
	value func(n int) any
	// into are the targets beside the value's own type. They need not suit it.
	into    []func() any
	options options
}

func listOf[T any](item T) func(int) any {
	return func(n int) any { return slices.Repeat([]T{item}, n) }
}

func mapOf[K comparable, V any](key func(int) K, item V) func(int) any {
	return func(n int) any {
		m := make(map[K]V, n)
		for i := range n {
			m[key(i)] = item
		}
		return m
	}
}

func bulks() []bulk {
	name, number := func(i int) string { return fmt.Sprint("k", i) }, func(i int) int { return i }
	long := func(unit string) func(int) any { return func(n int) any { return strings.Repeat(unit, 16*n) } }
	longKey := func(unit string) func(int) any {
		return func(n int) any { return map[string]int{strings.Repeat(unit, 16*n): 1} }
	}
	zoned := time.Unix(1900000000, 0).In(time.FixedZone("", 19800))
	structs := []func() any{to[tt.Row](), to[tt.Open](), to[tt.OpenRaw](), to[map[int]int](), to[map[textLength]int](), to[tt.Shape]()}
	scalars := []func() any{to[int](), to[float64](), to[time.Time](), to[[]byte](), to[[4]byte](), to[big.Int](), to[stdjson.Number](), to[tt.Shape]()}
	return []bulk{
		{name: "text", value: long("a"), into: scalars},
		{name: "digits", value: long("1"), into: scalars},
		{name: "escapes", value: long("\n"), into: scalars},
		{name: "invalid text", value: long("\xff")},
		{name: "bytes", value: func(n int) any { return make([]byte, 16*n) }, into: []func() any{to[string]()}},
		{name: "key", value: longKey("K"), into: structs},
		{name: "key with escapes", value: longKey("\n"), into: structs},
		{name: "key beyond ASCII", value: longKey("É"), into: structs},
		{name: "big integer", value: func(n int) any { return power(uint(8 * n)) }, into: scalars},
		{name: "bools", value: listOf(true), into: []func() any{to[[]string](), to[[2]bool]()}},
		{name: "integers", value: listOf(1000), into: []func() any{to[[]*int](), to[iter.Seq[int]](), to[[]big.Int](), to[[]stdjson.Number](), to[[]complex128](), to[[]godwit.Raw]()}},
		{name: "floats", value: listOf(1.5), into: []func() any{to[[]stdjson.Number]()}},
		{name: "strings", value: listOf("a"), into: []func() any{to[[]int](), to[[]tt.Row]()}},
		{name: "strings with escapes", value: listOf("a\n")},
		{name: "byte strings", value: listOf([]byte{1})},
		{name: "nils", value: listOf((*int)(nil)), into: []func() any{to[[]tt.Order]()}},
		{name: "times", value: listOf(zoned), into: []func() any{to[[]day]()}},
		{name: "times as text", value: listOf(zoned), options: options{godwit.TimeAs(godwit.TimeRFC3339)}},
		{name: "big integers", value: listOf(power(70))},
		{name: "empty lists", value: listOf([]int{}), into: []func() any{to[[]iter.Seq[int]]()}},
		{name: "short lists", value: listOf([]int{1}), into: []func() any{to[[]iter.Seq[int]]()}},
		{name: "empty maps", value: listOf(map[string]int{}), into: []func() any{to[[]struct{}](), to[[]*tt.Pin]()}},
		{name: "small maps", value: listOf(map[string]int{"A": 1}), into: []func() any{to[[]tt.Open](), to[[]struct{}](), to[[]map[string]tt.Order]()}},
		{name: "maps with odd keys", value: listOf(map[int]int{1: 1})},
		{name: "structs", value: listOf(tt.Row{A: 1}), into: []func() any{to[[]struct{}]()}},
		{name: "embedded pointers", value: listOf(tt.Pin{Geo: &tt.Geo{}})},
		{name: "orders", value: func(n int) any { return listOf(*tt.NewOrder())(n/32 + 1) }},
		{name: "unions", value: listOf[tt.Shape](tt.Circle{}), options: shapes()},
		{name: "discriminated unions", value: listOf[tt.Shape](tt.Circle{}), options: shapes(godwit.Discriminator("type"))},
		{name: "interfaces", value: listOf[any](int64(1000))},
		{name: "text keys", value: mapOf(name, 1), into: structs},
		{name: "number keys", value: mapOf(number, 1), into: structs},
		{name: "large values", value: mapOf(name, tt.Row{}), into: []func() any{to[map[string]tt.Order](), to[map[string]*tt.Row]()}},
	}
}

var strict = options{godwit.RejectDuplicateKeys(), godwit.MatchCase(), godwit.ValidateUTF8()}

// eachDecode calls check with a function that decodes b at size n, for each of its targets.
func (b bulk) eachDecode(s subject, n int, check func(target string, decode func(subject) error)) {
	s = s.with(b.options...)
	value := b.value(n)
	data, err := subject{format: s.format}.with(b.options...).marshal(value)
	if errors.Is(err, godwit.ErrUnsupported) {
		return
	}
	targets := []func() any{func() any { return zeroLike(value) }}
	if s.in(keyed) {
		targets = slices.Concat(targets, b.into, []func() any{to[any](), to[godwit.Raw](), to[anyJSONLength]()})
	}
	for _, target := range targets {
		check(fmt.Sprintf("%s into %T", b.name, target()), func(s subject) error { return s.with(b.options...).unmarshal(data, target()) })
	}
}

// textLength is given text, and allocates nothing itself.
type textLength int

func (l *textLength) UnmarshalText(text []byte) error {
	*l = textLength(len(text))
	return nil
}

// anyJSONLength is given JSON, and allocates nothing itself.
type anyJSONLength struct{ n int }

func (l *anyJSONLength) UnmarshalJSON(data []byte) error {
	l.n = len(data)
	return nil
}

func TestDecodingAllocatesAtMostTwiceTheLimit(t *testing.T) {
	const limit = 64 << 10
	measures(t)
	sizes := []int{400, 20_000}
	if testkit.Wide() {
		sizes = []int{100, 200, 400, 1000, 2000, 3900, 8000, 20_000}
	}
	all.each(t, func(t *testing.T, s subject) {
		limited := []subject{s.with(godwit.MaxMemory(limit)), s.with(godwit.MaxMemory(limit)).with(strict...)}
		for _, b := range bulks() {
			worst := map[string]uint64{}
			for _, n := range append([]int{1}, sizes...) { // the first run compiles
				b.eachDecode(s, n, func(target string, decode func(subject) error) {
					for _, s := range limited {
						if size := allocated(func() { _ = decode(s) }); n > 1 {
							worst[target] = max(worst[target], size)
						}
					}
				})
			}
			for target, size := range worst {
				if size > 2*limit {
					t.Errorf("%s: %.1f times the limit", target, float64(size)/limit)
				}
			}
		}
	})
}
