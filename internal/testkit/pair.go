package testkit

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"testing"
	"testing/iotest"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/internal/config"
)

// Reference selects the reference back end.
func Reference() godwit.Option {
	return godwit.Option(config.Set(config.Reference | config.NoGenerated))
}

// A Pair is two back ends that must agree: the one that Options select, which
// is generated code or else the engine, and the reference. Its methods stop the
// test at the first disagreement.
type Pair struct {
	Format  godwit.Format
	Options []godwit.Option
}

func (p Pair) reference() []godwit.Option { return append(slices.Clip(p.Options), Reference()) }

// Check encodes a random value of type typ, and decodes it whole, from a
// stream, over another value, into an any, into another type and after damage.
func (p Pair) Check(t testing.TB, g *Gen, typ reflect.Type) {
	t.Helper()
	data, err := p.Marshal(t, g.Value(typ))
	if err != nil {
		return
	}
	fresh := func() any { return reflect.New(typ).Interface() }
	seed := g.Uint64()
	used := func() any { return New(seed, g.Model).Value(typ) }
	intoAny := func() any { return new(any) }

	_, _ = p.Unmarshal(t, data, fresh)
	_, _ = p.Unmarshal(t, data, used)
	if dynamic, err := p.Unmarshal(t, data, intoAny); err == nil {
		// Written from an any, the value has its keys in another order and its numbers in other widths.
		if rewritten, err := godwit.Marshal(p.Format, dynamic, godwit.Canonical()); err == nil {
			_, _ = p.Unmarshal(t, rewritten, Pick(g, fresh, used))
		}
	}
	other := g.Type()
	_, _ = p.Unmarshal(t, data, func() any { return reflect.New(other).Interface() })
	p.Stream(t, data, fresh)
	for range 6 {
		_, _ = p.Unmarshal(t, g.Damage(data), Pick(g, fresh, fresh, fresh, used, intoAny))
	}
	p.Stream(t, g.Damage(data), fresh)
}

// RoundTrip checks that a random value of type typ, from a Gen that is
// Lossless, comes back from both back ends.
func (p Pair) RoundTrip(t testing.TB, g *Gen, typ reflect.Type) {
	t.Helper()
	want := g.Value(typ)
	data, err := p.Marshal(t, want)
	if err != nil {
		t.Fatalf("Marshal: %v\ntype %v", err, typ)
	}
	got, err := p.Unmarshal(t, data, func() any { return reflect.New(typ).Interface() })
	if err != nil {
		t.Fatalf("Unmarshal: %v\ntype %v\ninput %s", err, typ, Show(data))
	}
	loss := Zones
	if g.NilIsEmpty {
		loss |= NilEmpty
	}
	if d := Diff(got, want, loss); d != "" {
		t.Fatalf("after a round trip, value%s\ntype %v\ninput %s", d, typ, Show(data))
	}
}

// Marshal encodes v with both back ends and returns the reference's result.
// Where Go's map order decides the bytes, they need only be the same in number
// and meaning, and of several errors any may come first.
func (p Pair) Marshal(t testing.TB, v any) ([]byte, error) {
	t.Helper()
	want, wantErr := godwit.Marshal(p.Format, v, p.reference()...)
	got, gotErr := godwit.Marshal(p.Format, v, p.Options...)
	hasOrder := func() bool { return hasLargerMap(reflect.ValueOf(v)) }
	if d := DiffErrors(gotErr, wantErr); d != "" && (gotErr == nil || wantErr == nil || !hasOrder()) {
		t.Fatalf("%v: encoding a %T:%s", p.Format, v, d)
	}
	if !bytes.Equal(got, want) && (p.sortsMaps() || !hasOrder() || !p.sameMeaning(got, want, reflect.TypeOf(v))) {
		t.Fatalf("%v: encoding a %T:\n got %s\nwant %s", p.Format, v, Show(got), Show(want))
	}
	return want, wantErr
}

func (p Pair) sortsMaps() bool {
	c := config.Default()
	for _, o := range p.Options {
		config.Option(o).Apply(&c)
	}
	return c.Has(config.Canonical) || (p.Format.String() == "json" || p.Format.String() == "kv") && !c.Has(config.UnsortedMaps)
}

func (p Pair) sameMeaning(a, b []byte, typ reflect.Type) bool {
	if typ.Kind() == reflect.Pointer {
		typ = typ.Elem()
	}
	x, y := reflect.New(typ).Interface(), reflect.New(typ).Interface()
	errX, errY := godwit.Unmarshal(p.Format, a, x, p.reference()...), godwit.Unmarshal(p.Format, b, y, p.reference()...)
	if errX != nil || errY != nil {
		return errX != nil && errY != nil
	}
	return Equal(x, y)
}

// hasLargerMap reports whether v holds a map of two entries or more.
func hasLargerMap(v reflect.Value) bool {
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		return hasLargerMap(v.Elem())
	case reflect.Struct:
		for _, field := range v.Fields() {
			if hasLargerMap(field) {
				return true
			}
		}
	case reflect.Array, reflect.Slice, reflect.Map:
		for _, item := range v.Seq2() {
			if v.Kind() == reflect.Map && v.Len() > 1 || hasLargerMap(item) {
				return true
			}
		}
	}
	return false
}

// Unmarshal decodes data with both back ends, each into what a call of target
// points to, and returns the reference's result. Targets are compared unless an
// error stopped decoding.
func (p Pair) Unmarshal(t testing.TB, data []byte, target func() any) (any, error) {
	t.Helper()
	got, want := target(), target()
	wantErr := godwit.Unmarshal(p.Format, Exact(data), want, p.reference()...)
	gotErr := godwit.Unmarshal(p.Format, Exact(data), got, p.Options...)
	if _, ok := errors.AsType[*godwit.Error](wantErr); wantErr != nil && !ok {
		t.Fatalf("%v: got a %T, want a *godwit.Error: %v", p.Format, wantErr, wantErr)
	}
	compareDecoded(t, "decoding", data, got, want, gotErr, wantErr)
	return want, wantErr
}

// Stream reads up to three values from data with both back ends: a byte at a
// time, and all at once.
func (p Pair) Stream(t testing.TB, data []byte, target func() any) {
	t.Helper()
	for _, wrap := range []func(io.Reader) io.Reader{iotest.OneByteReader, iotest.DataErrReader} {
		reference := godwit.NewDecoder(p.Format, wrap(bytes.NewReader(data)), p.reference()...)
		subject := godwit.NewDecoder(p.Format, wrap(bytes.NewReader(data)), p.Options...)
		for range 3 {
			got, want := target(), target()
			gotErr, wantErr := subject.Decode(got), reference.Decode(want)
			compareDecoded(t, "streaming", data, got, want, gotErr, wantErr)
		}
	}
}

func compareDecoded(t testing.TB, doing string, data []byte, got, want any, gotErr, wantErr error) {
	t.Helper()
	d := DiffErrors(gotErr, wantErr)
	if d == "" && wantErr == nil {
		d = Diff(got, want, 0)
	}
	if d != "" {
		t.Fatalf("%s differs from the reference %s\ntarget %T\ninput %s", doing, d, got, Show(data))
	}
}

// Show returns data as a message shows it: quoted if it is text, or else in hex.
func Show(data []byte) string {
	if slices.ContainsFunc(data, func(c byte) bool { return c < '\t' }) || len(bytes.ToValidUTF8(data, nil)) != len(data) {
		return fmt.Sprintf("%x", data)
	}
	return fmt.Sprintf("%q", data)
}
