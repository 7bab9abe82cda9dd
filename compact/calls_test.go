package compact_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"math/big"
	"net/netip"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/compact"
	"github.com/godwit-codec/godwit/internal/testkit"
)

// A tape records the calls that it gets.
type tape []string

func (t *tape) add(x any)              { *t = append(*t, fmt.Sprintf("%T(%v)", x, x)) }
func (t *tape) WriteBool(x bool)       { t.add(x) }
func (t *tape) WriteInt8(x int8)       { t.add(x) }
func (t *tape) WriteUint8(x uint8)     { t.add(x) }
func (t *tape) WriteInt(x int64)       { t.add(x) }
func (t *tape) WriteUint(x uint64)     { t.add(x) }
func (t *tape) WriteFloat32(x float32) { t.add(x) }
func (t *tape) WriteFloat64(x float64) { t.add(x) }
func (t *tape) WriteString(x string)   { t.add(x) }

// foreign and foreignWriter hide the stock types, so that their methods are called.
type (
	foreign       struct{ compact.BinaryReader }
	foreignWriter struct{ compact.BinaryWriter }
)

func TestSerializerMakesOneCallForEachPrimitive(t *testing.T) {
	type record struct {
		I    int
		U    uint16
		S    string
		L    []int
		P, Q *int8
		B    []byte
		M    map[int]float32
		Nil  map[string]string
		n    struct {
			a [3]int
			c complex128
		}
	}
	v := record{I: -1, U: 2, S: "s", L: []int{3}, P: new(int8(4)), B: []byte{5}, M: map[int]float32{6: 7}}
	v.n.a[2], v.n.c = 8, 9i
	const want = "int64(-1) uint64(2) string(s) int64(1) int64(3) bool(true) int8(4) bool(false) int64(1) uint8(5) " +
		"int64(1) int64(6) float32(7) int64(0) int64(0) int64(0) int64(8) float64(0) float64(9)"
	for name, backEnd := range backEnds {
		serialize, err := compact.MakeSerializer[record](backEnd)
		if err != nil {
			t.Fatal(err)
		}
		var calls tape
		if err := serialize(&calls, &v); err != nil || strings.Join(calls, " ") != want {
			t.Errorf("%s: got %v, %v", name, calls, err)
		}
	}
}

// Everything has a field for each way in which a value can be serialized.
type Everything struct {
	B        bool
	I8       int8
	I16      []int16
	I32      [3]int32
	I64      []int64
	U        [2]uint
	U16      uint16
	U32      *uint32
	F        [3]float32
	D        []float64
	C        complex64
	S        *string
	Bytes    []byte
	Array    [4]byte
	Time     time.Time
	Big      *big.Int
	Addr     netip.Addr
	Word     testkit.Word
	Tree     *testkit.Tree
	Names    map[string]string
	Counts   map[string]int
	Labels   map[int]string
	Squares  map[int]int
	Sets     map[[2]uint8]map[float64]struct{}
	Any      any
	Levels   []Level
	Nothings []struct{}
}

func TestCallsGiveTheBytesOfMarshal(t *testing.T) {
	for seed := range uint64(60) {
		opts := [][]godwit.Option{nil, {godwit.Canonical()}, {godwit.Canonical(), compact.Fingerprint()}}[seed%3]
		g := testkit.New(seed, testkit.ModelOf(compact.Format))
		g.Lossless = true
		v := g.Value(reflect.TypeFor[Everything]()).(*Everything)
		v.Addr = netip.IPv6Loopback()
		want, err := godwit.Marshal(compact.Format, v, opts...)
		serialize, err1 := compact.MakeSerializer[Everything](opts...)
		deserialize, err2 := compact.MakeDeserializer[Everything](opts...)
		var direct, called compact.Writer
		if err := errors.Join(err, err1, err2, serialize(&direct, v), serialize(foreignWriter{&called}, v)); err != nil {
			t.Fatal(err)
		}
		for _, got := range [][]byte{direct.Bytes(), called.Bytes()} {
			if len(got) != len(want) || opts != nil && !bytes.Equal(got, want) {
				t.Fatalf("seed %d: the %d bytes differ from Marshal's %d", seed, len(got), len(want))
			}
			for _, r := range []compact.BinaryReader{compact.NewReader(got), foreign{compact.NewReader(got)}} {
				back := new(Everything)
				if err := deserialize(r, back); err != nil {
					t.Fatalf("seed %d: %T: %v", seed, r, err)
				}
				if d := testkit.Diff(back, v, testkit.NilEmpty); d != "" {
					t.Fatalf("seed %d: %T: value%s", seed, r, d)
				}
				if err := deserialize(r, back); err != io.EOF {
					t.Fatalf("seed %d: %T: at the end, got %v", seed, r, err)
				}
			}
		}
	}
}

func TestCallsCarryUnionsSequencesAndLongSlices(t *testing.T) {
	type drawing struct {
		Shapes iter.Seq[Shape]
		Long   []string
	}
	list, long := []Shape{Circle{1}, nil, &Square{2}}, slices.Repeat([]string{"a", "b", "c"}, 1000)
	serialize, _ := compact.MakeSerializer[drawing](shapes)
	deserialize, _ := compact.MakeDeserializer[drawing](shapes)
	var w compact.Writer
	var back drawing
	if err := serialize(foreignWriter{&w}, &drawing{slices.Values(list), long}); err != nil {
		t.Fatal(err)
	}
	if err := deserialize(foreign{compact.NewReader(w.Bytes())}, &back); err != nil {
		t.Fatal(err)
	}
	if got := slices.Collect(back.Shapes); !reflect.DeepEqual(got, list) || !slices.Equal(back.Long, long) {
		t.Errorf("got %v and %d strings", got, len(back.Long))
	}
}

func TestDeserializerLocatesErrors(t *testing.T) {
	for _, c := range []struct {
		bytes  string
		cause  error
		offset int64
	}{{"07 04 00 808004", godwit.ErrOverflow, 3}, {"07 04 8000 80", io.ErrUnexpectedEOF, 4}} {
		stock := compact.NewReader(fromHex(t, c.bytes))
		size := stock.Len()
		expectError(t, compact.Deserialize(stock, new(Row)), c.cause, "Tags[1].N", c.offset)
		if stock.Len() != size {
			t.Errorf("the failed read left %d of %d bytes", stock.Len(), size)
		}
		expectError(t, compact.Deserialize(foreign{stock}, new(Row)), c.cause, "Tags[1].N", -1)
	}
	for _, target := range []func(compact.BinaryReader) error{
		func(r compact.BinaryReader) error { return compact.Deserialize(r, new([]byte)) },
		func(r compact.BinaryReader) error { return compact.Deserialize(r, new(map[int]int)) },
	} {
		var err error
		if size := allocated(func() { err = target(foreign{compact.NewReader(fromHex(t, "feffffff0f 00"))}) }); size > 1<<20 || !errors.Is(err, io.ErrUnexpectedEOF) {
			t.Errorf("a lying length allocated %d bytes and gave %v", size, err)
		}
	}
	expectError(t, compact.Deserialize(foreign{compact.NewReader(fromHex(t, "feffffff0f"))}, new([]struct{})), godwit.ErrLimit, "", -1)
}

func TestNilArgumentsAreErrors(t *testing.T) {
	for _, err := range []error{
		compact.Serialize(nil, new(int)),
		compact.Serialize((*compact.Writer)(nil), new(int)),
		compact.Serialize[int](new(tape), nil),
		compact.Deserialize(nil, new(int)),
		compact.Deserialize((*compact.Reader)(nil), new(int)),
		compact.Deserialize[int](compact.NewReader([]byte{0}), nil),
	} {
		expectError(t, err, godwit.ErrUsage, "", -1)
	}
}

func TestDeserializerAgreesWithReference(t *testing.T) {
	for seed := range uint64(140) {
		opts := slices.Clip(optionSets[seed%uint64(len(optionSets))])
		subject, _ := compact.MakeDeserializer[Everything](opts...)
		reference, _ := compact.MakeDeserializer[Everything](append(opts, testkit.Reference())...)
		value := func(seed uint64) *Everything {
			g := testkit.New(seed, testkit.ModelOf(compact.Format))
			g.Lossless = true
			return g.Value(reflect.TypeFor[Everything]()).(*Everything)
		}
		data, err := godwit.Marshal(compact.Format, value(seed), append(opts, godwit.Canonical(), godwit.MaxDepth(100))...)
		if err != nil {
			continue // such as a string that ValidateUTF8 refuses
		}
		if seed%3 != 0 {
			data = testkit.New(seed, testkit.Model{}).Damage(data)
		}
		got, want := value(seed+1), value(seed+1)
		gotErr, wantErr := subject(foreign{compact.NewReader(data)}, got), reference(foreign{compact.NewReader(data)}, want)
		if d := testkit.DiffErrors(gotErr, wantErr); d != "" {
			t.Fatalf("seed %d:%s", seed, d)
		}
		if d := testkit.Diff(got, want, 0); d != "" && wantErr == nil {
			t.Fatalf("seed %d: value%s", seed, d)
		}
	}
}
