package conformance_test

import (
	"bytes"
	"errors"
	"io"
	"math"
	"math/bits"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/cbor"
	"github.com/godwit-codec/godwit/compact"
	tt "github.com/godwit-codec/godwit/internal/conformance/testtypes"
	"github.com/godwit-codec/godwit/internal/testkit"
	"github.com/godwit-codec/godwit/json"
	"github.com/godwit-codec/godwit/kv"
)

var tooDeep = failure{godwit.ErrLimit, "*", "depth|MaxDepth"}

// allocated returns how many bytes f allocates.
func allocated(f func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

// nested returns the result of wrapping innermost until it has the given depth.
func nested[T any](depth int, innermost T, wrap func(T) T) T {
	for range depth - 1 {
		innermost = wrap(innermost)
	}
	return innermost
}

func nest(depth int) testkit.Nest {
	return nested(depth, testkit.Nest{}, func(n testkit.Nest) testkit.Nest { return testkit.Nest{n} })
}

// beyond returns the least depth that a limit refuses. In compact, the empty
// collection at the bottom is only a length, and is no level.
func (s subject) beyond(limit int) int {
	if s.in(keyed) {
		return limit + 1
	}
	return limit + 2
}

func TestWhatEncodesAlsoDecodesAtTheDepthLimit(t *testing.T) {
	all.each(t, func(t *testing.T, s subject) {
		const limit = 12
		for _, deep := range []func(int) any{
			func(n int) any { return nest(n) },
			func(n int) any { return nested(n, tt.List{}, func(l tt.List) tt.List { return tt.List{Next: &l} }) },
			func(n int) any { return nested(n, []any{}, func(l []any) []any { return []any{l} }) },
			func(n int) any {
				return nested(n, map[string]any{}, func(m map[string]any) map[string]any { return map[string]any{"k": m} })
			},
		} {
			limited, beyond := s.with(godwit.MaxDepth(limit)), s.encoded(t, deep(s.beyond(limit)))
			behaviour{want: deep(limit)}.checkDecoding(t, limited, limited.encoded(t, deep(limit)))
			_, err := limited.marshal(deep(s.beyond(limit)))
			tooDeep.check(t, err)
			tooDeep.check(t, limited.unmarshal(beyond, pointerTo(deep(1))))
			if s.in(keyed) {
				must(t, limited.unmarshal(s.encoded(t, map[string]any{"x": deep(limit - 1)}), new(tt.Row)))
				tooDeep.check(t, limited.unmarshal(s.encoded(t, map[string]any{"x": deep(limit)}), new(tt.Row)))
			}
		}
	})
}

func TestTokensCountTowardsTheDepth(t *testing.T) {
	keyed.each(t, func(t *testing.T, s subject) {
		data := s.stream(t, [][][]int{{{1}}})
		s = s.with(godwit.MaxDepth(2))
		e, d := s.encoder(io.Discard), s.decoder(bytes.NewReader(data))
		must(t, e.BeginArray(1))
		tooDeep.check(t, e.Encode([][]int{{1}}))
		e.Reset(io.Discard)
		tooDeep.check(t, errors.Join(e.BeginArray(1), e.BeginArray(1), e.BeginArray(1)))
		tooDeep.check(t, errors.Join(errorOf(d.BeginArray()), d.Decode(new([][]int))))
		d.Reset(bytes.NewReader(data))
		tooDeep.check(t, errors.Join(errorOf(d.BeginArray()), errorOf(d.BeginArray()), errorOf(d.BeginArray())))
	})
}

func TestTheDefaultDepthLimitIsTenThousand(t *testing.T) {
	all.each(t, func(t *testing.T, s subject) {
		must(t, s.unmarshal(s.encoded(t, nest(10_000)), new(testkit.Nest)))
		_, err := s.marshal(nest(s.beyond(10_000)))
		tooDeep.check(t, err)
		if err != nil && len(err.Error()) > 500 {
			t.Errorf("the message has %d bytes", len(err.Error()))
		}
	})
}

// loop is a Selfer that writes and reads itself without end.
type loop struct{}

func (l *loop) MarshalSelf(e *godwit.Encoder) error   { return e.Encode(l) }
func (l *loop) UnmarshalSelf(d *godwit.Decoder) error { return d.Decode(l) }

func TestACycleIsAnErrorThatSaysSo(t *testing.T) {
	list, slice, entries, boxed := &tt.List{}, testkit.Nest{nil}, map[string]any{}, new(any)
	list.Next, slice[0], entries["k"], *boxed = list, slice, entries, boxed
	group := tt.Group{Parts: []tt.Shape{nil}}
	group.Parts[0] = group
	endless := godwit.Extension(func(r tt.Row) (*tt.Row, error) { return &r, nil }, func(r *tt.Row) (tt.Row, error) { return *r, nil })
	all.each(t, func(t *testing.T, s subject) {
		s = s.with(append(shapes(), endless, godwit.MaxDepth(200))...)
		for _, v := range []any{list, slice, entries, group, &loop{}, tt.Row{}, boxed} {
			if _, err := s.marshal(v); s.in(keyed) || !errors.Is(err, godwit.ErrUnsupported) { // compact has no pointers in an any
				failure{godwit.ErrLimit, "*", "cycle"}.check(t, err)
			}
		}
	})
	keyed.each(t, func(t *testing.T, s subject) {
		var a, b any
		a, b = &b, &a
		for _, target := range []any{&a, &loop{}, &tt.Row{}} {
			tooDeep.check(t, s.with(endless, godwit.MaxDepth(200)).unmarshal(s.encoded(t, 1), target))
		}
		a = &a
		must(t, s.unmarshal(s.encoded(t, "x"), &a))
		expect(t, a, "x")
	})
}

// ladder nests through a Selfer, which takes the most stack for each level.
type ladder struct{ next *ladder }

func (l *ladder) MarshalSelf(e *godwit.Encoder) error {
	_, _ = e.BeginArray(1), e.Encode([]any{l.next}[0])
	return e.EndArray()
}

func (l *ladder) UnmarshalSelf(d *godwit.Decoder) error {
	_, _ = d.BeginArray()
	_ = d.Decode(new(ladder))
	return d.EndArray()
}

func TestTheHighestDepthLimitFitsTheStack(t *testing.T) {
	testkit.NeedWide(t)
	rung := &ladder{}
	rung.next = rung
	for _, f := range []godwit.Format{cbor.Format, json.Format} {
		s := subject{format: f}.with(godwit.MaxDepth(50_000))
		for _, v := range []any{rung, &loop{}} {
			_, err := s.marshal(v)
			tooDeep.check(t, err)
			tooDeep.check(t, s.unmarshal(bytes.Repeat(s.encoded(t, []int{1})[:1], 60_000), v))
		}
	}
}

// opener returns the bytes that start an array of n elements.
func (s subject) opener(t *testing.T, n int) []byte {
	var out bytes.Buffer
	e := s.encoder(&out)
	must(t, e.BeginArray(n), e.Flush())
	return out.Bytes()
}

func TestDeepInputHitsTheLimit(t *testing.T) {
	t.Parallel()
	const depth = 10_000_000
	all.each(t, func(t *testing.T, s subject) {
		level, end := s.opener(t, 1), ""
		if s.format == kv.Format {
			level, end = []byte("0."), "0:1\n"
		}
		levels := [][]byte{level}
		if s.format == cbor.Format {
			levels = append(levels, []byte{0x9f}, []byte{0xc6}, []byte{0xd9, 0xd9, 0xf7})
		}
		for _, level := range levels {
			deep := append(bytes.Repeat(level, depth/len(level)), end...)
			tooDeep.check(t, s.unmarshal(deep, new(testkit.Nest)))
			tooDeep.check(t, s.decoder(bytes.NewReader(deep)).Decode(new(testkit.Nest)))
			if !s.in(typed) {
				continue
			}
			tooDeep.check(t, s.unmarshal(deep, new(any)))
			field := s.document(t, `{"x":0}`)
			field = field[:bytes.LastIndex(field, s.encoded(t, 0))]
			tooDeep.check(t, s.unmarshal(append(field, deep...), new(tt.Row)))
		}
	})
}

func TestLyingLengthsAllocateLittle(t *testing.T) {
	binary.each(t, func(t *testing.T, s subject) {
		claims := bytes.Repeat(s.opener(t, 65535), 300)
		padded := append(slices.Clone(claims), make([]byte, 80_000-len(claims))...)
		for _, c := range []struct {
			input  []byte
			target any
		}{
			{s.opener(t, math.MaxInt32), new([]int64)},
			{s.opener(t, math.MaxInt32), new([]tt.Order)},
			{s.opener(t, math.MaxInt32), new([]any)},
			{s.opener(t, 1<<27), new([]string)},
			{claims, new(testkit.Nest)}, {padded, new(testkit.Nest)},
			{claims, new([]any)}, {padded, new([]any)},
		} {
			var fromMemory, fromStream error
			size := allocated(func() { fromMemory = s.unmarshal(c.input, c.target) })
			size = max(size, allocated(func() { fromStream = s.decoder(bytes.NewReader(c.input)).Decode(c.target) }))
			if size > 4e6 || fromStream == nil || fromMemory == nil || s.in(tagged) && !errors.Is(fromMemory, io.ErrUnexpectedEOF) {
				t.Errorf("%.8x into %T: allocated %d bytes; got %v and %v", c.input, c.target, size, fromMemory, fromStream)
			}
		}
	})
}

func TestMemoryIsLimited(t *testing.T) {
	type huge struct {
		Pad [1 << 20]byte `godwit:"-"`
		N   int8
	}
	type small struct{ N int8 }
	tooMuch := failure{godwit.ErrLimit, "*", "memory|MaxMemory"}
	all.each(t, func(t *testing.T, s subject) {
		if size := allocated(func() { tooMuch.check(t, s.unmarshal(s.encoded(t, make([]small, 1000)), new([]huge))) }); size > 200<<20 {
			t.Errorf("%d bytes were allocated", size)
		}
		words := slices.Repeat([]string{strings.Repeat("w", 100)}, 2000)
		for _, v := range []any{
			words, strings.Repeat("s", 200_000), make([]byte, 200_000), make([]int64, 20_000),
			[]any{slices.Repeat([]any{true}, 20_000)}, slices.Repeat([]*[100]int64{{}}, 200),
			slices.Repeat([]map[string]int{{"a": 1}}, 3000),
		} {
			data := s.encoded(t, v)
			behaviour{want: v, fails: tooMuch}.checkDecoding(t, s.with(godwit.MaxMemory(100_000)), data)
			must(t, s.with(godwit.MaxMemory(10e6)).unmarshal(data, pointerTo(v)))
		}
		// Each value of a stream has the whole allowance.
		d := s.with(godwit.MaxMemory(100_000)).decoder(bytes.NewReader(s.stream(t, words)))
		expect(t, collect[string](t, d), words)
	})
}

func TestOneValueOfAStreamIsLimited(t *testing.T) {
	all.each(t, func(t *testing.T, s subject) {
		s = s.with(godwit.MaxValueSize(1000))
		short, long := slices.Repeat([]string{"word"}, 50), slices.Repeat([]string{"word"}, 5000)
		d := s.decoder(bytes.NewReader(s.stream(t, short, short, short, short, short, long, long)))
		for range 5 {
			expectNext(t, d, short)
		}
		expect(t, collect[string](t, d), long)
		failure{godwit.ErrLimit, "*", "1000|MaxValueSize"}.check(t, d.Decode(new([]string)))
		must(t, s.unmarshal(s.encoded(t, long), new([]string)))
	})
}

func TestADecoderLetsGoOfALargeBuffer(t *testing.T) {
	for _, f := range all {
		s := subject{format: f}
		large, small := s.stream(t, strings.Repeat("x", 8<<20)), s.stream(t, "x")
		d, watch := s.decoder(&pieces{large, small, small, small}), heapWatch{start: testkit.LiveHeap()}
		for d.More() {
			must(t, d.Decode(new(string)))
		}
		watch.look()
		if watch.growth > 1<<20 {
			t.Errorf("%v: the Decoder holds %d bytes", f, watch.growth)
		}
		runtime.KeepAlive([]any{d, large})
	}
}

// Sorting must encode keys, and the values of keys that tie. If it did so again
// to write them, the work would double at each level.
func TestCanonicalTakesNoExponentialTime(t *testing.T) {
	ties := nested(40, map[any]any{}, func(m map[any]any) map[any]any { return map[any]any{math.NaN(): m, math.NaN(): nil} })
	keys := nested(40, map[any]any{}, func(m map[any]any) map[any]any { return map[any]any{&m: nil, 1: nil} })
	tagged.each(t, func(t *testing.T, s subject) {
		for _, v := range []any{ties, keys} {
			must(t, s.unmarshal(s.with(godwit.Canonical()).encoded(t, v), new(godwit.Raw)))
		}
	})
}

// A Go map with one entry has room for eight, which the limit must count.
func TestTinyMapsCountInFull(t *testing.T) {
	const limit = bits.UintSize << 15
	value := slices.Repeat([]map[string][]string{{"": nil}}, 8000) // half as much again once decoded
	all.each(t, func(t *testing.T, s subject) {
		data, err := godwit.Marshal(s.format, value, s.options...)
		if err != nil {
			t.Fatal(err)
		}
		options := append(slices.Clip(s.options), godwit.MaxMemory(limit))
		for _, target := range []any{new([]map[string][]string), new(any)} {
			if _, isAny := target.(*any); isAny && s.format == compact.Format {
				continue
			}
			if err := godwit.Unmarshal(s.format, data, target, options...); !errors.Is(err, godwit.ErrLimit) {
				t.Errorf("into %T: got %v, want ErrLimit", target, err)
			}
		}
	})
}

func TestACycleEndsLongBeforeTheDepthLimit(t *testing.T) {
	type ring struct {
		Payload string
		Next    *ring
		List    []ring
		Map     map[string]ring
	}
	payload := strings.Repeat("x", 10_000)
	byPointer := &ring{Payload: payload}
	byPointer.Next = byPointer
	list := []ring{{Payload: payload}}
	list[0].List = list
	entries := map[string]ring{}
	entries["k"] = ring{Payload: payload, Map: entries}
	dynamic := []any{payload, nil}
	dynamic[1] = dynamic

	all.each(t, func(t *testing.T, s subject) {
		for _, v := range []any{byPointer, list, entries, dynamic} {
			var err error
			size := allocated(func() { _, err = godwit.Marshal(s.format, v, s.options...) })
			if !errors.Is(err, godwit.ErrLimit) || !strings.Contains(err.Error(), "cycle") || size > 50<<20 {
				t.Errorf("%T: allocated %d bytes, and got %v", v, size, err)
			}
		}
	})
}
