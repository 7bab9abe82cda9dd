package main

import (
	"fmt"
	"reflect"

	"github.com/godwit-codec/godwit/compact"
)

// The two records that are handed to a BinaryWriter.
type (
	nestedRecord struct {
		I int
		U uint
		S string
		L []int
		P *int
		N struct {
			a [4]int
			b byte
		}
	}
	mapRecord struct {
		I int
		U uint
		S string
		L []int
		P *int
		M map[int]int
	}
)

func init() {
	register(table{name: "compact-sink", title: "Four routes to a BinaryWriter that does nothing", measure: measureSinks})
}

func measureSinks(s *settings) (report, error) {
	nested := &nestedRecord{I: -1, U: 2, S: "three", L: []int{4, 5}, P: new(6)}
	nested.N.a, nested.N.b = [4]int{7, 8, 9, 10}, 11
	mapped := &mapRecord{I: -1, U: 2, S: "three", L: []int{4, 5}, P: new(6), M: map[int]int{7: 8, 9: 10}}

	g := grid{{"record", "route", "time/op", "allocs/op", "vs hand-written", "target"}}
	if err := addSinkRows(s, &g, "nested struct", nested, writeNested, 1.6); err != nil {
		return report{}, err
	}
	if err := addSinkRows(s, &g, "map", mapped, writeMapped, 1.3); err != nil {
		return report{}, err
	}
	return report{summary: []grid{g}}, nil
}

// A route is one way to hand a T to a BinaryWriter.
type route[T any] struct {
	name      string
	serialize func(compact.BinaryWriter, *T) error
}

// addSinkRows times each route on v. Bytecode may take most times as long as byHand.
func addSinkRows[T any](s *settings, g *grid, label string, v *T, byHand func(compact.BinaryWriter, *T) error, most float64) error {
	bytecode, err := compact.MakeSerializer[T]()
	if err != nil {
		return err
	}
	routes := []route[T]{
		{"hand-written", byHand},
		{"reflection", func(w compact.BinaryWriter, v *T) error { return writeReflected(w, reflect.ValueOf(v).Elem()) }},
		{"composed closures", composed[T]()},
		{"bytecode", bytecode},
	}
	for _, r := range routes {
		if err := r.check(v); err != nil {
			return fmt.Errorf("%s: %s: %w", label, r.name, err)
		}
	}
	var sink compact.BinaryWriter = new(emptySink)
	costs, err := s.measure(collect(routes, func(r route[T]) operation {
		return func() error { return r.serialize(sink, v) }
	})...)
	if err != nil {
		return err
	}
	for i, c := range costs {
		ratio, target := c.nanos/costs[0].nanos, ""
		if i == len(costs)-1 {
			target = "at most " + times(most) + verdict(ratio <= most && c.allocs < 0.5)
		}
		g.add(label, routes[i].name, duration(c.nanos), count(c.allocs), times(ratio), target)
		label = ""
	}
	return nil
}

// check makes sure that the route's calls give v back. The stock writer is
// wrapped, since MakeSerializer would otherwise skip its methods.
func (r route[T]) check(v *T) error {
	var w compact.Writer
	if err := r.serialize(struct{ compact.BinaryWriter }{&w}, v); err != nil {
		return err
	}
	back := new(T)
	if err := compact.Unmarshal(w.Bytes(), back); err != nil {
		return err
	}
	if !reflect.DeepEqual(back, v) {
		return fmt.Errorf("got %+v, want %+v", back, v)
	}
	return nil
}

func writeNested(w compact.BinaryWriter, v *nestedRecord) error {
	w.WriteInt(int64(v.I))
	w.WriteUint(uint64(v.U))
	w.WriteString(v.S)
	w.WriteInt(int64(len(v.L)))
	for _, x := range v.L {
		w.WriteInt(int64(x))
	}
	w.WriteBool(v.P != nil)
	if v.P != nil {
		w.WriteInt(int64(*v.P))
	}
	for _, x := range &v.N.a {
		w.WriteInt(int64(x))
	}
	w.WriteUint8(v.N.b)
	return nil
}

func writeMapped(w compact.BinaryWriter, v *mapRecord) error {
	w.WriteInt(int64(v.I))
	w.WriteUint(uint64(v.U))
	w.WriteString(v.S)
	w.WriteInt(int64(len(v.L)))
	for _, x := range v.L {
		w.WriteInt(int64(x))
	}
	w.WriteBool(v.P != nil)
	if v.P != nil {
		w.WriteInt(int64(*v.P))
	}
	w.WriteInt(int64(len(v.M)))
	for key, value := range v.M {
		w.WriteInt(int64(key))
		w.WriteInt(int64(value))
	}
	return nil
}

// emptySink leaves only the cost of the route and of the calls themselves.
type emptySink struct{}

//go:noinline
func (*emptySink) WriteBool(bool) {}

//go:noinline
func (*emptySink) WriteInt8(int8) {}

//go:noinline
func (*emptySink) WriteUint8(uint8) {}

//go:noinline
func (*emptySink) WriteInt(int64) {}

//go:noinline
func (*emptySink) WriteUint(uint64) {}

//go:noinline
func (*emptySink) WriteFloat32(float32) {}

//go:noinline
func (*emptySink) WriteFloat64(float64) {}

//go:noinline
func (*emptySink) WriteString(string) {}
