package conformance_test

import (
	"bytes"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/binc"
	"github.com/godwit-codec/godwit/cbor"
	tt "github.com/godwit-codec/godwit/internal/conformance/testtypes"
	"github.com/godwit-codec/godwit/internal/testkit"
)

func entriesOf[K comparable](count int, key func(int) K) map[K]int {
	m := make(map[K]int, count)
	for i := range count {
		m[key(i)] = 0
	}
	return m
}

// What is read only to be compared, converted or passed over counts too.
func TestKeysAndSkippedValuesStayWithinTwiceTheLimit(t *testing.T) {
	const limit, many = 128 << 10, 12_000
	long, zoned := strings.Repeat("k", 4*limit), time.Unix(1, 0).In(time.FixedZone("", 19800))
	chunks := slices.Concat([]byte{0x5f}, bytes.Repeat(testkit.Hex("48 0102030405060708"), limit/2), []byte{0xff})
	targets := []func() any{
		to[any](), to[godwit.Raw](), to[tt.Row](), to[tt.Open](), to[map[string]int](), to[map[any]int](),
		to[tt.Box[[]time.Time]](), to[tt.Box[[]int8]](), to[tt.Box[[]tt.Row]](), to[tt.Box[[]byte]](), to[tt.Shape](),
	}
	tagged.each(t, func(t *testing.T, s subject) {
		values := map[string]any{
			"a long key":          map[string]int{long: 1},
			"a long key of bytes": map[godwit.ByteString]int{godwit.ByteString(long): 1},
			"many keys":           entriesOf(many, func(i int) string { return fmt.Sprint("k", i) }),
			"many integer keys":   entriesOf(many, func(i int) int { return i + 1000 }),
			"zones":               tt.Box[[]time.Time]{V: slices.Repeat([]time.Time{zoned}, limit/32)},
			"small structs":       tt.Box[[]map[string]int]{V: slices.Repeat([]map[string]int{{"A": 1, "X": 1}}, limit/32)},
		}
		if s.format == cbor.Format {
			values["chunks"] = tt.Box[godwit.Raw]{V: chunks}
			values["bignums"] = tt.Box[[]godwit.Raw]{V: slices.Repeat([]godwit.Raw{{0xc2, 0x41, 1}}, many)}
			values["large integers"] = tt.Box[[]*big.Int]{V: slices.Repeat([]*big.Int{new(big.Int).Lsh(big.NewInt(-3), 62)}, limit/40)}
		}
		for name, value := range values {
			data := s.with(cbor.TimeAsText()).encoded(t, value)
			for _, strict := range []options{nil, {godwit.RejectDuplicateKeys()}, {godwit.RejectUnknownFields()}} {
				s := s.with(shapesOnce...).with(strict...).with(godwit.MaxMemory(limit))
				for _, target := range targets {
					_ = s.unmarshal(data[:1], target()) // compiles the type
					var err error
					if size := allocated(func() { err = s.unmarshal(data, target()) }); size > 2*limit {
						t.Errorf("%s into %T with %d more options: allocated %d bytes, and got %v", name, target(), len(strict), size, err)
					}
				}
			}
		}
	})
}

var shapesOnce = shapes(godwit.Discriminator("type"))

// lastNamed is a Group with its discriminator last, in every format.
type lastNamed struct {
	Parts []lastNamed `json:"Parts"`
	Load  any         `json:"Load,omitempty"`
	Type  string      `json:"type"`
}

func TestNestedUnionsAreSearchedInLinearTime(t *testing.T) {
	value := nested(20, lastNamed{Load: make([]int, 40_000), Type: "group"}, func(inner lastNamed) lastNamed {
		return lastNamed{Parts: []lastNamed{{Type: "circle"}, inner}, Type: "group"}
	})
	want := nested[tt.Shape](20, tt.Group{}, func(inner tt.Shape) tt.Shape { return tt.Group{Parts: []tt.Shape{tt.Circle{}, inner}} })
	typed.each(t, func(t *testing.T, s subject) {
		const limit = 32 << 10
		data := s.with(binc.Symbols()).encoded(t, value)
		s = s.with(shapesOnce...).with(godwit.MaxMemory(limit), godwit.MaxDepth(64), godwit.ValidateUTF8())
		behaviour{into: to[tt.Shape](), want: want}.checkDecoding(t, s, data)
		if size := allocated(func() { must(t, s.unmarshal(data, new(tt.Shape))) }); size > limit && !raceDetector {
			t.Errorf("allocated %d bytes", size)
		}
	})
}

// Each pass over a reference to a Binc symbol is charged its text, so the memory that
// decoding needs counts the passes.
func TestNestedUnionsPassOverEachByteAFewTimes(t *testing.T) {
	const references, size, depth = 100, 10_000, 100
	name := strings.Repeat("k", size)
	innermost := lastNamed{Load: slices.Repeat([]any{map[string]int{name: 0}}, references), Type: "group"}
	value := nested(depth, innermost, func(inner lastNamed) lastNamed { return lastNamed{Parts: []lastNamed{inner}, Type: "group"} })
	data, err := godwit.Marshal(binc.Format, value, binc.Symbols())
	must(t, err)
	s := subject{format: binc.Format, options: shapesOnce}
	must(t, s.with(godwit.MaxMemory(5*references*size)).unmarshal(data, new(tt.Shape)))
	if err := s.with(godwit.MaxMemory(references*size)).unmarshal(data, new(tt.Shape)); !errors.Is(err, godwit.ErrLimit) {
		t.Errorf("passes are not counted: got %v", err)
	}
}
