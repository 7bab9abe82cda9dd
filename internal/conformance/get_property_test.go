package conformance_test

import (
	"errors"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/binc"
	"github.com/godwit-codec/godwit/cbor"
	tt "github.com/godwit-codec/godwit/internal/conformance/testtypes"
	"github.com/godwit-codec/godwit/internal/testkit"
	"github.com/godwit-codec/godwit/json"
)

// respellings are options that change how the same data is written.
var respellings = []options{nil, nil, {godwit.Canonical(), json.NoHTMLEscape()}, {binc.Symbols(), cbor.IndefiniteLength(), json.Indented("", "  ")}}

// eachPath visits the parts of a value that an any has been given, with their paths.
func eachPath(v any, path string, visit func(path string, part any)) {
	visit(path, v)
	for tag, ok := v.(godwit.Tag); ok; tag, ok = v.(godwit.Tag) {
		if tag.Number > 24 && tag.Number != 32 { // it may be one whose content is not its value
			return
		}
		v = tag.Content
	}
	switch v := v.(type) {
	case []any:
		for i, element := range v {
			eachPath(element, path+"["+strconv.Itoa(i)+"]", visit)
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(v)) {
			eachPath(v[key], path+"["+strconv.Quote(key)+"]", visit)
		}
	case map[any]any:
		for key, value := range v {
			// In a larger map, a key of another kind may be spelled alike.
			if n, ok := key.(int64); ok && len(v) == 1 {
				eachPath(value, path+"["+strconv.FormatInt(n, 10)+"]", visit)
			}
		}
	}
}

// agreeOnGet checks that the shortcuts give what the reference does, unless that finds damage.
func agreeOnGet[T any](t *testing.T, f godwit.Format, data []byte, path string, isSound bool) {
	t.Helper()
	got, err := godwit.Get[T](f, data, path)
	want, wantErr := godwit.Get[T](f, data, path, testkit.Reference())
	if e, ok := err.(*godwit.Error); err != nil && (!ok || e.Offset > int64(len(data))) {
		t.Errorf("%s in %s: got %T %v", path, testkit.Show(data), err, err)
	}
	if !isSound && wantErr != nil && !errors.Is(wantErr, godwit.ErrNotFound) {
		return
	}
	if d := testkit.DiffErrors(err, wantErr) + testkit.Diff(got, want, 0); d != "" && (isSound || wantErr == nil) {
		t.Errorf("the %T at %s in %s: %s", got, path, testkit.Show(data), d)
	}
}

// checkGet gets the given paths from data, which may be damaged. If it is not, Get must also
// give parts, from first to last, of what a full decode does.
func checkGet(t *testing.T, f godwit.Format, data []byte, paths ...string) {
	t.Helper()
	var whole any
	isSound := godwit.Unmarshal(f, data, &whole, godwit.RejectDuplicateKeys()) == nil
	if isSound {
		var all []string
		var parts []any
		eachPath(whole, "", func(path string, part any) { all, parts = append(all, path), append(parts, part) })
		const most = 12
		for i := len(all) - 1; i >= 0; i -= 1 + len(all)/most {
			got, err := godwit.Get[any](f, data, all[i])
			if d := testkit.Diff(got, parts[i], 0); err != nil || d != "" {
				t.Errorf("%s in %s: got %v, value%s", all[i], testkit.Show(data), err, d)
			}
			paths = append(paths, all[i], all[i]+[]string{".a", "[3]"}[i%2])
		}
	}
	for _, path := range paths {
		agreeOnGet[any](t, f, data, path, isSound)
		agreeOnGet[string](t, f, data, path, isSound)
		agreeOnGet[int64](t, f, data, path, isSound)
		agreeOnGet[uint16](t, f, data, path, isSound)
		agreeOnGet[float64](t, f, data, path, isSound)
		agreeOnGet[bool](t, f, data, path, isSound)
	}
}

// randomDocument returns data with containers of every width of length but the widest.
func randomDocument(g *testkit.Gen) any {
	doc := map[string]any{}
	for range g.IntN(testkit.Pick(g, 4, 30)) {
		list := make([]any, g.IntN(testkit.Pick(g, 3, 3, 3, 3, 3, 30, 30, 300)))
		for i := range list {
			list[i] = g.Data(2)
		}
		doc[g.Text()] = testkit.Pick(g, g.Data(4), g.Data(4), any(list))
	}
	return doc
}

func TestGetAgreesWithAFullDecode(t *testing.T) {
	t.Parallel()
	for _, f := range typed {
		for seed := range *seedCount / 5 {
			g := testkit.New(*firstSeed+seed, testkit.ModelOf(f))
			doc := randomDocument(g)
			data := subject{format: f, options: testkit.Pick(g, respellings...)}.encoded(t, doc)
			checkGet(t, f, data)

			var paths []string
			eachPath(doc, "", func(path string, _ any) { paths = append(paths, path) })
			for range 3 {
				checkGet(t, f, testkit.Exact(g.Damage(data)), testkit.Pick(g, paths...), testkit.Pick(g, paths...), paths[len(paths)-1])
			}
		}
	}
}

func TestThePathOfAnErrorLeadsToItsValue(t *testing.T) {
	type labels struct {
		Label  []string       `godwit:"-3,keyasint"`
		Dotted map[string]any `godwit:"a.b c"`
	}
	type keys struct {
		Text     map[string]labels
		Signed   map[int64][]int
		Unsigned map[uint64]string
	}
	type scalarKeys struct {
		Keys   keys
		Bools  map[bool]string
		Floats map[float32]string
	}
	t.Parallel()
	for _, f := range typed {
		typ, tried := reflect.TypeFor[scalarKeys](), 0
		if f == json.Format {
			typ = reflect.TypeFor[keys]()
		}
		for seed := range *seedCount / 5 {
			g := testkit.New(*firstSeed+seed, testkit.ModelOf(f))
			g.Lossless = true
			data := subject{format: f, options: testkit.Pick(g, respellings...)}.encoded(t, g.Value(typ))
			for range 40 {
				e, ok := errors.AsType[*godwit.Error](godwit.Unmarshal(f, data[:g.IntN(len(data))], reflect.New(typ).Interface()))
				if !ok || strings.Contains(e.Path, `..."]`) { // a long key is cut short
					continue
				}
				tried++
				// A type that takes no value shows where the path leads.
				_, err := godwit.Get[chan int](f, data, e.Path)
				if found, ok := errors.AsType[*godwit.Error](err); err != nil && (!ok || found.Path != e.Path || found.Offset > e.Offset+int64(len(" ")) || !errors.Is(err, godwit.ErrUnsupported)) {
					t.Errorf("%v: the path of %q gives %v", f, e, err)
				}
			}
		}
		if tried < int(*seedCount) {
			t.Errorf("%v: only %d paths were tried", f, tried)
		}
	}
}

func FuzzGet(f *testing.F) {
	for i, format := range typed {
		for _, writing := range respellings[1:] {
			data, err := godwit.Marshal(format, map[string]any{"a": []any{1, tt.NewOrder(), `"]\`}}, writing...)
			if err != nil {
				f.Fatal(err)
			}
			f.Add(uint8(i), data, "a[2]")
			f.Add(uint8(i), data, `["a"][1].stock[-7]`)
		}
	}
	f.Fuzz(func(t *testing.T, format uint8, data []byte, path string) {
		checkGet(t, typed[int(format)%len(typed)], testkit.Exact(data), path)
	})
}
