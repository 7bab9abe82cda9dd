package vmihailenco

import (
	"bytes"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	theirs "github.com/vmihailenco/msgpack/v5"
	"github.com/vmihailenco/msgpack/v5/msgpcode"

	ours "github.com/godwit-codec/godwit/dropin/vmihailenco/msgpack"
	"github.com/godwit-codec/godwit/internal/testkit"
)

var seeds = flag.Uint64("seeds", 2000, "how many random cases each test has")

var model = testkit.Model{ScalarKeys: true, AnyKeys: true, NonFinite: true, InvalidUTF8: true, FarTimes: true, RichAny: true}

func TestMain(m *testing.M) {
	log.SetOutput(io.Discard) // the original logs each name that two fields have
	os.Exit(m.Run())
}

// eachSeed stops after a few failures, which check describes.
func eachSeed(t *testing.T, check func(seed uint64, g *testkit.Gen) string) {
	failures := 0
	for seed := uint64(0); seed < *seeds && failures < 8; seed++ {
		if failure := check(seed, testkit.New(seed, model)); failure != "" {
			failures++
			t.Errorf("seed %d: %.1500s", seed, failure)
		}
	}
}

func hasLargeMap(v any) bool {
	return contains(reflect.ValueOf(v), func(v reflect.Value) bool { return v.Kind() == reflect.Map && v.Len() > 1 })
}

func TestValuesAreWrittenAlike(t *testing.T) {
	eachSeed(t, func(_ uint64, g *testkit.Gen) string {
		typ := randomType(g, 3)
		o, _ := randomOptions(g)
		v := g.Value(typ)
		if g.OneIn(3) {
			v = reflect.ValueOf(v).Elem().Interface()
		}
		got, want := new(bytes.Buffer), new(bytes.Buffer)
		wantErr := guarded(func() error { return with(o, theirs.NewEncoder(want)).EncodeMulti(v, v) })
		err := with(o, ours.NewEncoder(got)).EncodeMulti(v, v)
		a, b, unordered := got.Bytes(), want.Bytes(), hasLargeMap(v)
		switch {
		case wantErr == errPanic, unordered && err != nil && wantErr != nil:
			return ""
		case fmt.Sprint(err) != fmt.Sprint(wantErr):
			return fmt.Sprintf("got %v, want %v, under %v for %v", err, wantErr, o, typ)
		case err != nil, unordered && (o.has("Interned") || strings.Contains(typ.String(), "intern")):
			return ""
		case unordered:
			slices.Sort(a)
			slices.Sort(b)
		}
		if !bytes.Equal(a, b) {
			return fmt.Sprintf("under %v\n got %.200x\nwant %.200x\nfor %v", o, a, b, typ)
		}
		return ""
	})
}

func TestMapsAreSortedAlike(t *testing.T) {
	eachSeed(t, func(_ uint64, g *testkit.Gen) string {
		g.AnyKeys, g.OnlyDataInAny = false, true
		v := g.Value(testkit.Pick(g, testkit.TypesOf(map[string]any{}, map[string]bool{}, []map[string]string{})...))
		o, _ := randomOptions(g)
		got, want := new(bytes.Buffer), new(bytes.Buffer)
		err := with(o, ours.NewEncoder(got)).SetSortMapKeys(true).Encode(v)
		if wantErr := with(o, theirs.NewEncoder(want)).SetSortMapKeys(true).Encode(v); err != wantErr || got.String() != want.String() {
			return fmt.Sprintf("under %v\n got %x, %v\nwant %x, %v", o, got, err, want, wantErr)
		}
		return ""
	})
}

// randomInput returns what the original writes for a value of typ, perhaps damaged. It is
// nil if that fails, or if the damage could make the original allocate without bound.
func randomInput(g *testkit.Gen, typ reflect.Type, o options) (data []byte, truncated bool) {
	out, v := new(bytes.Buffer), g.Value(typ)
	if guarded(func() error { return with(o, theirs.NewEncoder(out)).Encode(v) }) != nil {
		return nil, false
	}
	data = out.Bytes()
	switch n := g.IntN(8); {
	case hasLargeMap(v) || len(data) == 0: // the order of its bytes is not that of the seed
	case n == 0:
		return data[:g.IntN(len(data))], true
	case n < 3:
		data = g.Damage(data)
		if ours.NewDecoder(bytes.NewReader(data)).Skip() != nil || bytes.IndexByte(data, 0xdf) >= 0 {
			return nil, false
		}
	}
	return data, false
}

// keepsPointerByHistory reports whether v is a set pointer that nil clears, or does not,
// according to the types that the original has met before.
func keepsPointerByHistory(v reflect.Value) bool {
	return v.Kind() == reflect.Pointer && !v.IsNil() && v.NumMethod() > 0
}

// emptySlices leaves the old elements of the outermost slices in v beyond their lengths.
func emptySlices(v any) {
	contains(reflect.ValueOf(v), func(v reflect.Value) bool {
		if v.Kind() == reflect.Slice && v.CanSet() {
			v.SetLen(0)
		}
		return false
	})
}

var replacesPanic = regexp.MustCompile(`^msgpack: (cannot inline \*|Decode\(non-(pointer|settable) )`)

func TestValuesAreReadAlike(t *testing.T) {
	eachSeed(t, func(seed uint64, g *testkit.Gen) string {
		written := randomType(g, 3)
		typ := testkit.Pick(g, written, written, written, written, reflect.TypeFor[any](), randomType(g, 2), randomStruct(g, 1))
		encoding, o := randomOptions(g)
		data, truncated := randomInput(g, written, encoding)
		if data == nil {
			return ""
		}
		got, want := reflect.New(typ).Interface(), reflect.New(typ).Interface()
		if used := testkit.New(^seed, model).Value(typ); g.OneIn(3) && !contains(reflect.ValueOf(used).Elem(), keepsPointerByHistory) {
			got, want = used, testkit.New(^seed, model).Value(typ)
			if g.OneIn(2) {
				emptySlices(got)
				emptySlices(want)
			}
		}
		if !truncated {
			data = append(data, "rest"...)
		}
		source := testkit.Pick(g, sources...)
		d, original := with(o, ours.NewDecoder(source(data))), with(o, theirs.NewDecoder(source(data)))
		wantErr := guarded(func() error { return original.Decode(want) })
		decode := d.Decode
		if o == nil && g.OneIn(2) {
			decode, original = func(v any) error { return ours.Unmarshal(data, v) }, nil
		}
		var failure string
		switch err := decode(got); {
		case wantErr == errPanic:
		case err != nil && replacesPanic.MatchString(err.Error()):
			// Unless it finds another fault first, or has nothing to store, the original panics.
		case truncated && wantErr != nil && (err == io.EOF || err == io.ErrUnexpectedEOF) && !strings.Contains(wantErr.Error(), "EOF"):
			// A length that the input cannot hold is found before a fault in the elements.
		case fmt.Sprint(err) != fmt.Sprint(wantErr):
			failure = fmt.Sprintf("got %v, want %v", err, wantErr)
		case err == nil:
			failure = testkit.Diff(got, want, 0)
			if original != nil {
				failure += diffRests(d, original)
			}
		}
		if failure != "" {
			return fmt.Sprintf("%s\nunder %v from %.200x\ninto %v", failure, o, data, typ)
		}
		return ""
	})
}

func diffRests(d, original decoder) string {
	got, _ := io.ReadAll(d.Buffered())
	want, _ := io.ReadAll(original.Buffered())
	return testkit.Diff(string(got), string(want), 0)
}

// randomCall returns a call, with random arguments, of a method whose name passes test.
func randomCall(g *testkit.Gen, receiver any, test func(name string) bool) call {
	for t := reflect.TypeOf(receiver); ; {
		m := t.Method(g.IntN(t.NumMethod()))
		if !test(m.Name) || strings.HasSuffix(m.Name, "Value") || strings.HasSuffix(m.Name, "Multi") {
			continue
		}
		c := call{method: m.Name}
		for i := 1; i < m.Type.NumIn(); i++ {
			arg := reflect.ValueOf(g.Value(m.Type.In(i))).Elem().Interface()
			if _, isLength := arg.(int); isLength {
				arg = testkit.Pick(g, g.IntN(34), 255, 256, 65535, 65536)
			}
			c.args = append(c.args, arg)
		}
		return c
	}
}

func TestPartsAreWrittenAlike(t *testing.T) {
	eachSeed(t, func(_ uint64, g *testkit.Gen) string {
		g.OnlyDataInAny = true
		o, _ := randomOptions(g)
		got, want := new(bytes.Buffer), new(bytes.Buffer)
		e, original := with(o, ours.NewEncoder(struct{ io.Writer }{got})), with(o, theirs.NewEncoder(want))
		for range 6 {
			c := randomCall(g, e, func(name string) bool { return strings.HasPrefix(name, "Encode") })
			if hasLargeMap(c.args) {
				continue
			}
			_, err := c.on(e)
			if _, wantErr := c.on(original); err != wantErr || got.String() != want.String() {
				return fmt.Sprintf("%v under %v\n got %x, %v\nwant %x, %v", c, o, got, err, want, wantErr)
			}
		}
		return ""
	})
}

func TestPartsAreReadAlike(t *testing.T) {
	isRead := func(name string) bool {
		return strings.HasPrefix(name, "Decode") && name != "Decode" || name == "Skip" || name == "PeekCode" || name == "Query"
	}
	eachSeed(t, func(_ uint64, g *testkit.Gen) string {
		encoding, o := randomOptions(g)
		data, truncated := randomInput(g, randomType(g, 2), encoding)
		for i := 0; i < 20 && data != nil && !truncated; i++ {
			source := testkit.Pick(g, sources...)
			d, original := with(o, ours.NewDecoder(source(data))), with(o, theirs.NewDecoder(source(data)))
			if g.OneIn(6) {
				d.SetMapDecoder(func(d *ours.Decoder) (any, error) { return d.DecodeUntypedMap() })
				original.SetMapDecoder(func(d *theirs.Decoder) (any, error) { return d.DecodeUntypedMap() })
			}
			c := randomCall(g, d, isRead)
			if c.method == "Query" || g.OneIn(8) {
				step := func() string { return testkit.Pick(g, "A", "B", "b", "*", "*", "0", "1", "") }
				c = call{"Query", []any{step() + "." + step() + "." + step()}}
			}
			var want []any
			wantErr := guarded(func() (err error) {
				want, err = c.on(original)
				return err
			})
			var failure string
			switch got, err := c.on(d); {
			case wantErr == errPanic:
			case err == io.ErrUnexpectedEOF && wantErr != nil && msgpcode.IsExt(data[0]):
				// The payload was taken for a map, of a length that the input cannot hold.
			case fmt.Sprint(err) != fmt.Sprint(wantErr):
				failure = fmt.Sprintf("got %v, want %v", err, wantErr)
			case err == nil:
				failure = testkit.Diff(got, want, 0) + diffRests(d, original)
			}
			if failure != "" {
				return fmt.Sprintf("%v under %v from %.200x: %s", c, o, data, failure)
			}
		}
		return ""
	})
}
