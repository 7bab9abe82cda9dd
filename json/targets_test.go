package json_test

import (
	"encoding"
	std "encoding/json"
	"math/big"
	"reflect"
	"runtime"
	"testing"
	"time"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/internal/conformance/testtypes"
	"github.com/godwit-codec/godwit/json"
)

type slot struct {
	N    int
	V    any
	Kids []slot
}

func TestPointersInTheInterfacesOfASliceAreFilled(t *testing.T) {
	for _, c := range []struct {
		text   string
		target func(n *int, s *string) any
	}{
		{`[7,"x"]`, func(n *int, s *string) any { return &[]any{n, s} }},
		{`[7,"x",1,2,3,4,5]`, func(n *int, s *string) any { return new([]any{n, s}[:0]) }},
		{`[7]`, func(n *int, s *string) any { return &[]any{n, s} }},
		{`[null,"x",3]`, func(n *int, s *string) any { return &[]any{n, s, "old"} }},
		{`["x","x"]`, func(n *int, s *string) any { return &[]any{n, s} }},
		{`[7,"x"]`, func(n *int, s *string) any { return &[2]any{n, s} }},
		{`[[7],[1,"x"]]`, func(n *int, s *string) any { return &[][]any{{n}, []any{nil, s}[:0]} }},
		{`[[7],["x"]]`, func(n *int, s *string) any { return &[][1]any{{n}, {s}} }},
		{`[[7,"x"]]`, func(n *int, s *string) any { return &[]any{&[]any{n, s}} }},
		{`[{"V":7},{"Kids":[{"V":"x"}]}]`, func(n *int, s *string) any { return &[]slot{{N: 1, V: n}, {Kids: []slot{{V: s}}}} }},
		{`[{"V":7}]`, func(n *int, _ *string) any { return &[]*slot{{V: n}} }},
		{`{"V":[7,"x"]}`, func(n *int, s *string) any { return &testtypes.Box[[]any]{V: []any{n, s}} }},
		{`{"k":[7]}`, func(n *int, _ *string) any { return &map[string][]any{"k": {n}} }},
	} {
		var want, got struct {
			n int
			s string
		}
		wantTarget := c.target(&want.n, &want.s)
		wantErr := std.Unmarshal([]byte(c.text), wantTarget)
		for backEnd, opts := range [][]godwit.Option{nil, {reference}} {
			got.n, got.s = 0, ""
			target := c.target(&got.n, &got.s)
			err := godwit.Unmarshal(json.Format, []byte(c.text), target, opts...)
			if got != want || !reflect.DeepEqual(target, wantTarget) || (err == nil) != (wantErr == nil) {
				t.Errorf("%s into %T, back end %d: got %v, %v; want %v, %v", c.text, target, backEnd, got, err, want, wantErr)
			}
		}
	}
}

func TestOtherElementsOfAReusedSliceStartFromZero(t *testing.T) {
	type endless []endless
	for _, opts := range [][]godwit.Option{nil, {reference}} {
		slots := []slot{{N: 1, V: "old", Kids: []slot{{N: 2}}}, {}}
		slots[1].Kids = slots[1:]
		if err := godwit.Unmarshal(json.Format, []byte(`[{},{}]`), &slots, opts...); err != nil || !reflect.DeepEqual(slots, []slot{{}, {}}) {
			t.Errorf("the old elements show, or %v", err)
		}
		nested := endless{{{}}}
		if err := godwit.Unmarshal(json.Format, []byte(`[[]]`), &nested, opts...); err != nil || len(nested[0]) > 0 {
			t.Errorf("got %v, %v", nested, err)
		}
	}
}

// twoFaced has both methods, and they take a nil receiver.
type twoFaced struct{}

func (*twoFaced) MarshalJSON() ([]byte, error) { return []byte(`"json"`), nil }
func (*twoFaced) MarshalText() ([]byte, error) { return []byte("text"), nil }

func holding[I any](values ...I) any {
	return []any{values, map[string]I{"k": values[0]}, struct{ F I }{values[0]}}
}

func TestTheTypeOfAnInterfaceChoosesTheMethod(t *testing.T) {
	type wider interface{ encoding.TextMarshaler }
	type both interface {
		encoding.TextMarshaler
		std.Marshaler
	}
	var none *twoFaced
	for _, v := range []any{
		holding[encoding.TextMarshaler](&twoFaced{}, none, nil, big.NewInt(7), time.Time{}, Shout("<")),
		holding[std.Marshaler](none, &twoFaced{}, nil, big.NewInt(7), Size(1)),
		holding[wider](&twoFaced{}),
		holding[both](&twoFaced{}),
		holding[any](&twoFaced{}, none),
	} {
		want, wantErr := std.Marshal(v)
		for _, opts := range [][]godwit.Option{nil, {reference}} {
			if got, err := godwit.Marshal(json.Format, v, opts...); err != nil || string(got) != string(want) {
				t.Errorf("%T: got %s, %v; want %s, %v", v.([]any)[0], got, err, want, wantErr)
			}
		}
	}
	got, err := godwit.Marshal(json.Format, []std.Marshaler{(*Size)(nil), time.Unix(7, 0)}, godwit.TimeAs(godwit.TimeUnix))
	if string(got) != "[null,7]" {
		t.Errorf("a nil pointer to a value receiver, and an option: got %s, %v", got, err)
	}
}

// careless indexes out of range.
type careless struct {
	*Shout
	list []byte
}

func (c careless) MarshalJSON() ([]byte, error) { return []byte{c.list[3]}, nil }
func (c *careless) UnmarshalJSON([]byte) error  { return []error{}[len(c.list)] }
func (c careless) MarshalText() ([]byte, error) { return c.MarshalJSON() }
func (c careless) IsZero() bool                 { return c.list[3] == 0 }

// panicOf returns what f panics with, or nil.
func panicOf(f func()) (cause any) {
	defer func() { cause = recover() }()
	f()
	return nil
}

// reckless follows a nil pointer that is not the embedded one.
type reckless struct {
	*Shout
	text *[]byte
}

func (r reckless) MarshalText() ([]byte, error) { return *r.text, nil }

func TestOnlyANilEmbeddedFieldExcusesANilDereference(t *testing.T) {
	v := reckless{Shout: new(Shout)}
	if panicOf(func() { _ = marshal(v) }) == nil || panicOf(func() { _ = marshal(map[reckless]int{v: 1}) }) == nil {
		t.Error("the panic did not reach the caller")
	}
}

func TestAPanicInAMethodReachesTheCaller(t *testing.T) {
	for _, v := range []careless{{Shout: new(Shout)}, {}} {
		for i, call := range []func() error{
			func() error { return marshal(v) },
			func() error { return marshal([]encoding.TextMarshaler{v}) },
			func() error { return json.Unmarshal([]byte("1"), &v) },
			func() error {
				return marshal(struct {
					V careless `json:",omitzero"`
				}{v})
			},
		} {
			var err error
			if _, ok := panicOf(func() { err = call() }).(runtime.Error); !ok {
				t.Errorf("call %d returned %v", i, err)
			}
		}
	}
}
