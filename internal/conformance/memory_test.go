package conformance_test

import (
	"bytes"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"testing"

	"github.com/godwit-codec/godwit"
	tt "github.com/godwit-codec/godwit/internal/conformance/testtypes"
	"github.com/godwit-codec/godwit/internal/testkit"
)

var slabModes = options{{}, godwit.NoSlabs(), godwit.LargeSlabs()}

func TestDecodedValuesOwnTheirMemory(t *testing.T) {
	all.each(t, func(t *testing.T, s subject) {
		values := []any{*tt.NewOrder(), []any{"text", map[string]any{"key": "value"}}, tt.Open{Rest: map[string]any{"key": "value"}}}
		if s.in(typed) {
			values = append(values, tt.Envelope{Body: s.encoded(t, "body")})
		}
		if s.in(withExt) {
			values = append(values, []any{godwit.Ext{Data: []byte("data")}, []byte("bytes")})
		}
		for _, want := range values {
			for _, mode := range slabModes {
				data, got := s.encoded(t, want), zeroLike(want)
				must(t, s.with(mode).unmarshal(data, got))
				clear(data)
				expect(t, got, pointerTo(want))
			}
			// A stream reuses its buffer, so ZeroCopy must not apply to it.
			d, got := s.with(godwit.ZeroCopy()).decoder(bytes.NewReader(s.stream(t, want))), zeroLike(want)
			must(t, d.Decode(got))
			d.Reset(bytes.NewReader(s.stream(t, make([]int, 1000))))
			must(t, d.Decode(new([]int)))
			expect(t, got, pointerTo(want))
		}
	})
}

func TestZeroCopySharesBytesWithTheInput(t *testing.T) {
	binary.each(t, func(t *testing.T, s subject) {
		var got [][]byte
		data := s.encoded(t, [][]byte{[]byte("first"), []byte("second")})
		must(t, s.with(godwit.ZeroCopy()).unmarshal(data, &got))
		_ = append(got[0], "overrun"...)
		data[bytes.Index(data, []byte("first"))] = 'F'
		expect(t, got, [][]byte{[]byte("First"), []byte("second")})
	})
}

func TestNeighboursInASlabStayApart(t *testing.T) {
	type parts struct {
		Bytes  [][]byte
		Words  []string
		Shorts [][]int16
	}
	want := parts{[][]byte{{1}, {2, 3}, {}}, []string{"a", "bc"}, [][]int16{{4}, {5, 6, 7}, {}}}
	all.each(t, func(t *testing.T, s subject) {
		for _, mode := range slabModes {
			var got parts
			must(t, s.with(mode).unmarshal(s.encoded(t, want), &got))
			for i := range 3 {
				_, _ = append(got.Bytes[i], 9), append(got.Shorts[i], 9)
			}
			_ = append(got.Words, "9")
			behaviour{want: want}.checkDecoding(t, s.with(mode), s.encoded(t, got))
		}
	})
}

func TestADecodedPointerMayHaveAFinalizer(t *testing.T) {
	all.each(t, func(t *testing.T, s subject) {
		var got []*tt.Row
		must(t, s.unmarshal(s.encoded(t, []*tt.Row{{A: 1}, {A: 2}, {A: 3}}), &got))
		for _, row := range got {
			runtime.SetFinalizer(row, func(*tt.Row) {}) // fatal inside a larger allocation
		}
	})
}

func TestCallsAreIndependent(t *testing.T) {
	type level struct {
		Name  string
		Below map[string]level
	}
	build := func(n int) level {
		return nested(4, level{Name: fmt.Sprint(n)}, func(l level) level {
			return level{l.Name + "+", map[string]level{"a" + l.Name: l, "b": {Name: "leaf"}}}
		})
	}
	all.each(t, func(t *testing.T, s subject) {
		codec, results := godwit.MustFor[level](s.format, s.options...), make([]level, 64)
		var workers sync.WaitGroup
		for worker := range 8 {
			workers.Go(func() {
				for i := worker; i < len(results); i += 8 {
					data, err := codec.Marshal(new(build(i)))
					if err == nil {
						_ = codec.Unmarshal(data[:len(data)/2], new(level)) // a failure leaves nothing behind
						err = codec.Unmarshal(data, &results[i])
					}
					if err != nil {
						t.Error(err)
					}
				}
			})
		}
		workers.Wait()
		runtime.GC()
		for i, got := range results {
			if d := testkit.Diff(got, build(i), s.loss()); d != "" {
				t.Fatalf("result %d%s", i, d)
			}
		}
	})
}

func TestAppendKeepsTheCallersBytes(t *testing.T) {
	all.each(t, func(t *testing.T, s subject) {
		codec := godwit.MustFor[[]tt.Graded](s.format, s.options...)
		good, bad := []tt.Graded{{Value: 1}, {}}, []tt.Graded{{}, {Value: -1}}
		want := append([]byte("head"), s.encoded(t, good)...)
		for capacity := len("head"); capacity < len(want)+300; capacity++ {
			buffer := bytes.Repeat([]byte{'!'}, capacity+8)
			dst := append(buffer[:0:capacity], "head"...)
			got, err := codec.Append(dst, &good)
			if err != nil || !bytes.Equal(got, want) || capacity >= len(want) && &got[0] != &dst[0] {
				t.Fatalf("with capacity %d: got %q, %v", capacity, got, err)
			}
			got, err = codec.Append(dst, &bad)
			if err == nil || string(got) != "head" || string(buffer[capacity:]) != "!!!!!!!!" {
				t.Fatalf("with capacity %d, after a failure: got %q, %v, in %q", capacity, got, err, buffer)
			}
		}
	})
}

func TestMarshalReturnsBytesOfItsOwn(t *testing.T) {
	all.each(t, func(t *testing.T, s subject) {
		first, err := s.marshal("first")
		want := slices.Clone(first)
		must(t, err, errorOf(s.marshal("second")))
		expectBytes(t, first, want)
	})
}
