package conformance_test

import (
	"bytes"
	"fmt"
	"io"
	"iter"
	"math/rand/v2"
	"reflect"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/godwit-codec/godwit"
	tt "github.com/godwit-codec/godwit/internal/conformance/testtypes"
	"github.com/godwit-codec/godwit/internal/testkit"
)

// A keeper is a value whose hooks keep its address.
type keeper struct{ N int }

// kept holds each such address, with what was there when the hook returned.
var kept map[*keeper][]int

func (k *keeper) keep() { kept[k] = append(kept[k], k.N) }

type (
	textKeeper   struct{ K keeper }
	selferKeeper struct{ K keeper }
	jsonKeeper   struct{ k keeper }
	zeroKeeper   struct{ K keeper }
)

func (x *textKeeper) MarshalText() ([]byte, error) {
	x.K.keep()
	return []byte(strconv.Itoa(x.K.N)), nil
}

func (x *textKeeper) UnmarshalText(text []byte) (err error) {
	x.K.N, err = strconv.Atoi(string(text))
	x.K.keep()
	return err
}

func (x *selferKeeper) MarshalSelf(e *godwit.Encoder) error {
	x.K.keep()
	return e.Encode(x.K.N)
}

func (x *selferKeeper) UnmarshalSelf(d *godwit.Decoder) error {
	defer x.K.keep()
	return d.Decode(&x.K.N)
}

func (x *jsonKeeper) MarshalJSON() ([]byte, error) {
	x.k.keep()
	return []byte(strconv.Itoa(x.k.N)), nil
}

func (x *jsonKeeper) UnmarshalJSON(data []byte) (err error) {
	x.k.N, err = strconv.Atoi(string(data))
	x.k.keep()
	return err
}

func (x *zeroKeeper) IsZero() bool {
	x.K.keep()
	return false
}

type omitsKeeper struct {
	Z zeroKeeper `godwit:",omitzero"`
}

// holder returns a random type that holds keepers, and a function that makes its
// values, in which no two keepers are equal.
func holder(random *rand.Rand, depth int, serial *int) (reflect.Type, func() reflect.Value) {
	next := func() keeper { *serial++; return keeper{*serial} }
	if depth == 0 {
		leaf := []func() any{
			func() any { return textKeeper{next()} }, func() any { return selferKeeper{next()} },
			func() any { return jsonKeeper{next()} }, func() any { return omitsKeeper{zeroKeeper{next()}} },
			func() any { return map[textKeeper]int{{next()}: 1, {next()}: 2} },
		}[random.IntN(5)]
		return reflect.TypeOf(leaf()), func() reflect.Value { return reflect.ValueOf(leaf()) }
	}
	inner, item := holder(random, depth-1, serial)
	t := []reflect.Type{
		reflect.SliceOf(inner), reflect.ArrayOf(2, inner), reflect.PointerTo(inner),
		reflect.MapOf(reflect.TypeFor[string](), inner), reflect.MapOf(reflect.TypeFor[int16](), inner),
		reflect.StructOf([]reflect.StructField{{Name: "A", Type: inner}, {Name: "B", Type: inner}}),
	}[random.IntN(6)]
	return t, func() reflect.Value {
		v := reflect.New(t).Elem()
		for i := range 2 {
			switch t.Kind() {
			case reflect.Slice:
				v.Set(reflect.Append(v, item(), item(), item()))
			case reflect.Array:
				v.Index(i).Set(item())
			case reflect.Struct:
				v.Field(i).Set(item())
			case reflect.Pointer:
				v.Set(reflect.New(inner))
				v.Elem().Set(item())
			default:
				if i == 0 {
					v.Set(reflect.MakeMap(t))
				}
				v.SetMapIndex(reflect.ValueOf(int16('a'+i)).Convert(t.Key()), item())
			}
		}
		return v
	}
}

// checkKept fails if memory that a hook has seen was written to afterwards.
func checkKept(t *testing.T, what any) {
	t.Helper()
	for k, seen := range kept {
		if slices.ContainsFunc(seen, func(n int) bool { return n != k.N }) {
			t.Errorf("%v: an address held %v for hooks, and now holds %d", what, seen, k.N)
			break
		}
	}
	if len(kept) == 0 {
		t.Errorf("%v: no hook was called", what)
	}
}

func TestNoHookSeesMemoryThatIsUsedAgain(t *testing.T) {
	all.each(t, func(t *testing.T, s subject) {
		for seed := range uint64(60) {
			random, serial := rand.New(rand.NewPCG(seed, 0)), 0
			typ, value := holder(random, 1+int(seed%3), &serial)
			s := s.with(slabModes[random.IntN(3)], options{{}, godwit.Canonical(), godwit.RejectDuplicateKeys()}[random.IntN(3)])
			kept = map[*keeper][]int{{}: nil}
			var stream bytes.Buffer
			e, d := s.encoder(&stream), s.decoder(&stream)
			var want, got []any
			for range 3 {
				v, first, second := value().Interface(), reflect.New(typ), reflect.New(typ)
				must(t, s.unmarshal(s.encoded(t, pointerTo(v)), first.Interface()), e.Encode(pointerTo(v)), d.Decode(second.Interface()))
				s.encoded(t, v)
				want, got = append(want, v, v), append(got, first.Elem().Interface(), second.Elem().Interface())
			}
			checkKept(t, typ)
			expect(t, got, want)
		}
	})
}

func TestNoHookSeesTheMemoryOfASequenceAgain(t *testing.T) {
	all.each(t, func(t *testing.T, s subject) {
		kept = map[*keeper][]int{}
		values := []textKeeper{{keeper{1}}, {keeper{2}}, {keeper{3}}}
		var stream bytes.Buffer
		must(t, godwit.EncodeSeq(s.encoder(&stream), slices.Values(values)))
		checkKept(t, "EncodeSeq")
		expect(t, collect[textKeeper](t, s.decoder(&stream)), values)
		checkKept(t, "DecodeSeq")
		data := s.encoded(t, tt.Box[iter.Seq[textKeeper]]{V: slices.Values(values)})
		checkKept(t, "encoding an iter.Seq")
		must(t, s.unmarshal(data, new(tt.Box[iter.Seq[textKeeper]])))
		checkKept(t, "decoding an iter.Seq")
	})
}

func TestOneLargeValueIsNotHeldForEver(t *testing.T) {
	type load struct {
		Text    string
		Escaped string
		Keys    map[string]int
		Rows    map[int32]tt.Row
		List    []tt.Row
		Any     []any
	}
	const count = 40_000
	large := func() load {
		l := load{Text: strings.Repeat("x", 2<<20), Escaped: strings.Repeat("\n", 1100<<10), Keys: map[string]int{}, Rows: map[int32]tt.Row{}}
		for i := range int32(count) {
			l.Keys[fmt.Sprint(i)], l.Rows[i] = 1, tt.Row{}
		}
		l.Keys[l.Escaped] = 1
		l.List, l.Any = make([]tt.Row, count), make([]any, count)
		return l
	}
	small := load{"x", "\n", map[string]int{"a": 1}, map[int32]tt.Row{1: {}}, []tt.Row{{}}, []any{nil}}
	testkit.NeedWide(t)
	// A pool would lose what is under test to a collection amid the large value, or to a change of processor.
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	heldAfter := func(use func(load)) int64 {
		use(small)
		before := testkit.LiveHeap()
		use(large())
		for range 3 { // pools stay in use from one collection to the next
			for range 20 {
				use(small)
			}
			runtime.GC()
		}
		use(small)
		defer runtime.KeepAlive(use)
		return testkit.HeapWithPools() - before
	}
	const limit = 1 << 20 // the scratch that one reader may keep, so calls and streams are measured apart
	all.each(t, func(t *testing.T, s subject) {
		for _, s := range []subject{s, s.with(godwit.Canonical(), godwit.RejectDuplicateKeys())} {
			var pipe bytes.Buffer
			e, d := s.encoder(struct{ io.Writer }{&pipe}), s.decoder(&pipe)
			byPools := heldAfter(func(v load) { must(t, s.unmarshal(s.encoded(t, v), new(load))) })
			byStreams := heldAfter(func(v load) {
				must(t, e.Encode(v), d.Decode(new(load)))
				pipe = bytes.Buffer{}
			})
			if byPools > limit || byStreams > limit {
				t.Errorf("with %d options: pools hold %d bytes, and streams %d", len(s.options), byPools, byStreams)
			}
		}
	})
}

func TestUnmarshalBinaryGetsBytesOfItsOwn(t *testing.T) {
	binary.each(t, func(t *testing.T, s subject) {
		var got tt.Keeper
		want := tt.Keeper{Kept: tt.Kept("some bytes")}
		data := s.encoded(t, &want)
		must(t, s.unmarshal(data, &got))
		clear(data)
		expect(t, got, want)
	})
}
