package conformance_test

import (
	"errors"
	"fmt"
	"io"
	"math/big"
	"strings"
	"testing"
	"time"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/binc"
	"github.com/godwit-codec/godwit/cbor"
	"github.com/godwit-codec/godwit/compact"
	tt "github.com/godwit-codec/godwit/internal/conformance/testtypes"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/testkit"
	"github.com/godwit-codec/godwit/json"
	"github.com/godwit-codec/godwit/kv"
)

// get returns what the function Get does, having checked that a Codec does the same.
func get[T any](t *testing.T, s subject, data []byte, path string) (T, error) {
	t.Helper()
	v, err := godwit.Get[T](s.format, data, path, s.options...)
	again, againErr := godwit.MustFor[T](s.format, s.options...).Get(data, godwit.MustParsePath(path))
	expect(t, again, v)
	if d := testkit.DiffErrors(againErr, err); d != "" {
		t.Errorf("%s: by a Codec: %s", path, d)
	}
	if err != nil {
		expect(t, v, *new(T))
	}
	return v, err
}

func gets[T any](t *testing.T, s subject, data []byte, path string, want T) {
	t.Helper()
	if got, err := get[T](t, s, data, path); err != nil {
		t.Errorf("%s: %v", path, err)
	} else if d := testkit.Diff(got, want, 0); d != "" {
		t.Errorf("%s: value%s", path, d)
	}
}

func failsToGet[T any](t *testing.T, s subject, data []byte, path string, want failure) {
	t.Helper()
	_, err := get[T](t, s, data, path)
	want.check(t, err)
}

func TestGetDecodesAnyTypeAtItsPath(t *testing.T) {
	for _, writing := range []options{nil, {binc.Symbols(), cbor.IndefiniteLength(), json.Indented(" ", "\t")}} {
		typed.each(t, func(t *testing.T, s subject) {
			order := tt.NewOrder()
			data := s.with(writing...).encoded(t, map[string][]*tt.Order{"orders": {order, nil, order}})
			gets(t, s, data, "", map[string][]*tt.Order{"orders": {order, nil, order}})
			gets(t, s, data, "orders[2]", *order)
			gets(t, s, data, ".orders[1]", (*tt.Order)(nil))
		})
	}
	typed.each(t, func(t *testing.T, s subject) {
		type label string
		data := s.document(t, `{"n": -300, "u": 200, "f": 0.5, "ok": true, "s": "é\n", "t": "t:1.5", "b": "x:00ff", "z": 18446744073709551615, "nil": null}`)
		gets(t, s, data, "n", int16(-300))
		gets(t, s, data, "u", uint8(200))
		gets(t, s, data, "u", 200.0)
		gets(t, s, data, "f", float32(0.5))
		gets(t, s, data, "ok", true)
		gets(t, s, data, "s", label("é\n"))
		gets(t, s, data, "t", time.Unix(1, 5).UTC())
		gets(t, s, data, "b", []byte{0, 255})
		gets(t, s, data, "z", uint64(1<<64-1))
		gets(t, s, data, "u", big.NewInt(200))
		gets(t, s, data, "nil", 0)
		failsToGet[int8](t, s, data, "u", failure{godwit.ErrOverflow, "u", "int8"})
		failsToGet[uint](t, s, data, "n", failure{godwit.ErrOverflow, "n", "uint"})
		failsToGet[int64](t, s, data, "z", failure{godwit.ErrOverflow, "z", "int64"})
		failsToGet[string](t, s, data, "ok", failure{godwit.ErrType, "ok", "want string"})
	})
}

func TestGetSaysHowFarItGot(t *testing.T) {
	typed.each(t, func(t *testing.T, s subject) {
		data := s.document(t, `{"a": {"list": [1, {"name": "list"}], "none": [], "nil": null, "a.b": {}}, "z": 1}`)
		for path, want := range map[string][2]string{
			"b":                       {"", `has no key "b"`},
			"A":                       {"", `has no key "A"`},
			"a.z":                     {"a", `has no key "z"`},
			"a.name":                  {"a", `has no key "name"`},
			"a[0]":                    {"a", "has no key 0"},
			"a.list[2].x":             {"a.list", "the array has no element 2"},
			"a.list[-1]":              {"a.list", "the array has no element -1"},
			"a.list[999999999999999]": {"a.list", "the array has no element 999999999999999"},
			"a.list.0":                {"a.list", `the array has no key "0"`},
			"a.list[1].list":          {"a.list[1]", `has no key "list"`},
			"a.list[1].name[0]":       {"a.list[1].name", "the string has no element 0"},
			"a.none[0]":               {"a.none", "the array has no element 0"},
			"a.nil.x":                 {"a.nil", `l has no key "x"`},
			`a["a.b"].x`:              {`a["a.b"]`, `has no key "x"`},
		} {
			_, err := get[any](t, s, data, path)
			failure{godwit.ErrNotFound, want[0], want[1]}.check(t, err)
			raw, _ := get[godwit.Raw](t, s, data, want[0])
			if e, ok := errors.AsType[*godwit.Error](err); ok && !strings.HasPrefix(string(data[e.Offset:]), string(raw)) {
				t.Errorf("%s: the offset is not that of the last value found: %v", path, err)
			}
		}
	})
}

func TestGetFindsTheFirstKeyThatItsStepSelects(t *testing.T) {
	typed.each(t, func(t *testing.T, s subject) {
		long := strings.Repeat("k", 300)
		data := s.document(t, `{"v": "twice", "twice": 1, "twice": 2, "": 3, "a\"b\\": 4, "<é>": 5, "7": 6, "`+long+`x": 0, "`+long+`y": 7}`)
		for path, want := range map[string]int{"twice": 1, `[""]`: 3, `["a\"b\\"]`: 4, `["<é>"]`: 5, "7": 6, `["7"]`: 6, long + "y": 7} {
			gets(t, s, data, path, want)
		}
	})
	tagged.each(t, func(t *testing.T, s subject) {
		data := s.document(t, `{"#7": 1, "7": 2, "#-300": 3, "x:6279ff": 4}`)
		for path, want := range map[string]int{"[7]": 1, "7": 1, `["7"]`: 2, "[-300]": 3, "-300": 3, `["by\xff"]`: 4} {
			gets(t, s, data, path, want)
		}
		data = s.encoded(t, map[any]int{nil: 1, true: 2, 0.5: 3, uint64(1 << 63): 4, [1]int{1}: 5, "nil": 6})
		for path, want := range map[string]int{"[nil]": 1, "[true]": 2, "[0.5]": 3, "[9223372036854775808]": 4, "nil": 6} {
			gets(t, s, data, path, want)
		}
		failsToGet[int](t, s, data, "[1]", failure{godwit.ErrNotFound, "", "no key 1"})
	})
}

func TestGetInJSON(t *testing.T) {
	formats{json.Format}.each(t, func(t *testing.T, s subject) {
		padding := `"pad": "` + strings.Repeat(`]\\\"}`, 20) + `", `
		for doc, path := range map[string]string{
			"\ufeff {" + padding + `"a" : [ 0 , 1 ] }`:                                    "a[1]",
			`{` + padding + `"n\u0061me\t": 0, "x": "n\u0061me", "\u006eam\u0065": 1}`:    "name",
			`{` + padding + `"\ud83d\ude00\/": 1}`:                                        `["😀/"]`,
			`{` + padding + "\"a\xff\": 1}":                                               `["a\ufffd"]`,
			`{` + padding + `"` + strings.Repeat(`\u0061`, 50) + `": 1}`:                  strings.Repeat("a", 50),
			`{` + padding + `"-5": 1}`:                                                    "[-5]",
			`{` + padding + `"in": {"a": 0}, "list": ["a", {"a": 0}], "a": 1} and no end`: "a",
		} {
			gets(t, s, []byte(doc), path, 1)
		}
		for doc, want := range map[string]failure{
			"":                               {io.ErrUnexpectedEOF, "", ""},
			`{"b": [1, "]`:                   {io.ErrUnexpectedEOF, "b", ""},
			`{"a": 12`:                       {io.ErrUnexpectedEOF, "", ""},
			`{"a": 12x}`:                     {godwit.ErrSyntax, "", "offset 8"},
			`{"a": }`:                        {godwit.ErrSyntax, "a", "offset 6"},
			`{"b": 1]`:                       {godwit.ErrSyntax, "", "offset 7"},
			"\ufeff{\"é\": 0,\n\"a\": true}": {godwit.ErrType, "a", "line 2, column 6, offset 18"},
		} {
			failsToGet[int](t, s, []byte(doc), "a", want)
		}
		failsToGet[uint](t, s, []byte(`{"a": -0}`), "a", failure{godwit.ErrOverflow, "a", ""})

		s = s.with(json.AllowComments())
		commented := []byte("// \"a\": [0],\n{/* ] é */ \"a\": [0, 1/**/, true,],}")
		gets(t, s, commented, "a[1]", 1)
		failsToGet[int](t, s, commented, "a[2]", failure{godwit.ErrType, "a[2]", "line 2, column 28"})
		failsToGet[int](t, s, commented, "a[3]", failure{godwit.ErrNotFound, "a", "line 2, column 17"})
	})
}

func TestGetInCBOR(t *testing.T) {
	formats{cbor.Format}.each(t, func(t *testing.T, s subject) {
		for hex, path := range map[string]string{
			"d9d9f7 d8 12 82 00 d8 20 a1 6161 01":                             "[1].a", // tags around containers
			"bf 6162 9f 5f 4100 ff bf ff ff 7f 6161 6162 ff 01 ff":            "ab",    // no lengths, and a key in chunks
			"9f 9f 00 ff c1 00 c2 4101 f8 20 01 ff":                           "[4]",
			"a3 d8 19 00 00 d8 20 6161 01 6161 02":                            "a", // keys under tags
			"a1 c2 4107 01":                                                   "[7]",
			"82" + strings.Repeat("9f", 99) + strings.Repeat("ff", 99) + "01": "[1]",
		} {
			gets(t, s, testkit.Hex(hex), path, 1)
		}
		gets(t, s, testkit.Hex("81 d8 20 01"), "[0]", godwit.Tag{Number: 32, Content: int64(1)})
		failsToGet[int](t, s, testkit.Hex("9f 00 ff"), "[1]", failure{godwit.ErrNotFound, "", "no element 1"})
		failsToGet[int](t, s, testkit.Hex("d8 20 bf ff"), "a", failure{godwit.ErrNotFound, "", "offset 2"})
		failsToGet[int](t, s, testkit.Hex("81 d8 71 81 01"), "[0][0]", failure{godwit.ErrType, "[0]", "tag 113"})
		failsToGet[int](t, s, testkit.Hex("82 9b ffffffffffffffff 01"), "[1]", failure{io.ErrUnexpectedEOF, "[0]", ""})
	})
}

func TestAnErrorInTheValueIsThatOfAFullDecode(t *testing.T) {
	typed.each(t, func(t *testing.T, s subject) {
		data := s.with(json.Indented("", " ")).document(t, `{"a": [{}, {"b": [1, "two"]}]}`)
		_, err := get[map[string][]int](t, s, data, "a[1]")
		failure{godwit.ErrType, "a[1].b[1]", ""}.check(t, err)
		if d := testkit.DiffErrors(err, s.unmarshal(data, new(map[string][]map[string][]int))); d != "" {
			t.Error(d)
		}
	})
}

func TestAnOptionThatRefusesInputAppliesToAllOfIt(t *testing.T) {
	typed.each(t, func(t *testing.T, s subject) {
		twice := s.document(t, `{"a": 1, "b": {"c": 1, "c": 2}}`)
		gets(t, s, twice, "a", 1)
		failsToGet[int](t, s.with(godwit.RejectDuplicateKeys()), twice, "a", failure{godwit.ErrDuplicateKey, "b.c", ""})

		sound := s.document(t, `{"a": 1, "b": ["text"]}`)
		unsound := []byte(strings.Replace(string(sound), "x", "\xff", 1))
		gets(t, s, unsound, "a", 1)
		gets(t, s.with(godwit.Strict()), sound, "a", 1)
		failsToGet[int](t, s.with(godwit.ValidateUTF8()), unsound, "a", failure{godwit.ErrSyntax, "b[0]", "UTF-8"})
		failsToGet[int](t, s.with(godwit.ValidateUTF8()), append(sound, sound...), "a", failure{godwit.ErrSyntax, "", ""})
	})
	tagged.each(t, func(t *testing.T, s subject) {
		gets(t, s.with(godwit.RequireCanonical()), s.document(t, `{"a": 1, "b": 2}`), "b", 2)
		_, err := get[int](t, s.with(godwit.RequireCanonical()), s.document(t, `{"b": 2, "a": 1}`), "b")
		if want := s.with(godwit.RequireCanonical()).unmarshal(s.document(t, `{"b": 2, "a": 1}`), new(any)); want == nil || fmt.Sprint(errors.Unwrap(err)) != fmt.Sprint(errors.Unwrap(want)) {
			t.Errorf("got %v, want %v", err, want)
		}
		failsToGet[int](t, s.with(godwit.ExactKinds()), s.document(t, `{"a": 3.0}`), "a", failure{godwit.ErrType, "a", ""})
	})
	formats{cbor.Format}.each(t, func(t *testing.T, s subject) {
		data := testkit.Hex("83 01 9f ff d8 20 00")
		for _, option := range []godwit.Option{cbor.RejectIndefiniteLength(), cbor.RejectTags(), cbor.CTAP2(), cbor.DAG()} {
			gets(t, s.with(option), testkit.Hex("82 01 80"), "[0]", 1)
			if _, err := get[int](t, s.with(option), data, "[0]"); err == nil || errors.Is(err, godwit.ErrNotFound) {
				t.Errorf("got %v, want a refusal", err)
			}
		}
	})
}

func TestGetKeepsToTheLimits(t *testing.T) {
	typed.each(t, func(t *testing.T, s subject) {
		data := s.document(t, `[[[1], "`+strings.Repeat("x", 1000)+`"]]`)
		gets(t, s.with(godwit.MaxDepth(3)), data, "[0][0][0]", 1)
		failsToGet[int](t, s.with(godwit.MaxDepth(2)), data, "[0][0][0]", failure{godwit.ErrLimit, "[0][0]", "MaxDepth"})
		failsToGet[[]int](t, s.with(godwit.MaxDepth(2)), data, "[0][0]", failure{godwit.ErrLimit, "[0][0]", "MaxDepth"})
		failsToGet[string](t, s.with(godwit.MaxMemory(500)), data, "[0][1]", failure{godwit.ErrLimit, "[0][1]", "MaxMemory"})
	})
}

func TestGetCopiesAStringUnlessToldNotTo(t *testing.T) {
	typed.each(t, func(t *testing.T, s subject) {
		data := s.document(t, `["before"]`)
		own, _ := get[string](t, s, data, "[0]")
		shared, _ := get[string](t, s.with(godwit.ZeroCopy()), data, "[0]")
		copy(data[strings.Index(string(data), "before"):], "after!")
		expect(t, []any{own, shared == "after!"}, []any{"before", !mem.Safe})
	})
}

// A selfKeeper keeps the address at which it was decoded.
type selfKeeper struct {
	self *selfKeeper
	text string
}

func (k *selfKeeper) UnmarshalText(text []byte) error {
	k.self, k.text = k, string(text)
	return nil
}

func TestGetGivesEachCallAZeroTargetOfItsOwn(t *testing.T) {
	typed.each(t, func(t *testing.T, s subject) {
		data := s.document(t, `["one", "two", {"a": 1}, {"b": 2}]`)
		one, err := godwit.Get[selfKeeper](s.format, data, "[0]", s.options...)
		_, err2 := godwit.Get[selfKeeper](s.format, data, "[1]", s.options...)
		must(t, err, err2)
		expect(t, one.self.text, "one")
		gets(t, s, data, "[2]", map[string]int{"a": 1})
		gets(t, s.with(godwit.Recycle()), data, "[3]", map[string]int{"b": 2})
		gets(t, s, data, "[3]", map[string]int{"b": 2})
	})
}

func TestGetRefusesMisuse(t *testing.T) {
	formats{compact.Format, kv.Format}.each(t, func(t *testing.T, s subject) {
		failsToGet[int](t, s, s.encoded(t, map[string]int{"a": 1}), "a", failure{godwit.ErrUnsupported, "", "use Unmarshal"})
	})
	_, badPath := godwit.Get[int](json.Format, []byte("{}"), "a.b c")
	_, unparsed := godwit.ParsePath("a[")
	_, noFormat := godwit.Get[int](godwit.Format{}, nil, "a")
	_, noCodec := new(godwit.Codec[int]).Get(nil, godwit.Path{})
	for _, err := range []error{badPath, unparsed, noFormat, noCodec} {
		failure{godwit.ErrUsage, "", ""}.check(t, err)
	}
	expect(t, []string{godwit.Path{}.String(), godwit.MustParsePath("a[1]").String()}, []string{"", "a[1]"})
}

func expectGetAllocates[T any](t *testing.T, s subject, data []byte, path string, want float64) {
	t.Helper()
	codec, parsed := godwit.MustFor[T](s.format, s.options...), godwit.MustParsePath(path)
	got := testing.AllocsPerRun(20, func() {
		_, err := codec.Get(data, parsed)
		_, err2 := godwit.Get[T](s.format, data, path, s.options...)
		if err != nil || err2 != nil {
			t.Fatal(err, err2)
		}
	})
	if got != 2*want {
		t.Errorf("%v: two calls for the %T at %s allocate %v times, want %v", s.format, *new(T), path, got, 2*want)
	}
}

func TestGetAllocatesOnlyWhatTheValueHolds(t *testing.T) {
	if raceDetector || mem.Safe {
		t.Skip("counts the allocations of the engines")
	}
	const depth = 40
	for _, f := range typed {
		s, deep := subject{format: f}, strings.Repeat("[0]", depth)
		var nest any = 1
		for range depth {
			nest = []any{nest}
		}
		data := s.with(cbor.IndefiniteLength()).encoded(t, []any{tt.NewOrder(), map[string]any{
			"a\"\n<": 300, "<": 1.5, "text": "some text", "pair": struct{ X, Y int }{1, 2}, "when": time.Unix(1, 0).UTC(), "deep": nest,
		}, map[int]bool{-7: true}})
		expectGetAllocates[int](t, s, data, `[1]["a\"\n<"]`, 0)
		expectGetAllocates[float32](t, s, data, `[1]["<"]`, 0)
		expectGetAllocates[bool](t, s, data, "[2][-7]", 0)
		expectGetAllocates[int](t, s, data, "[1].deep"+deep, 0)
		expectGetAllocates[struct{ X, Y int }](t, s, data, "[1].pair", 0)
		expectGetAllocates[time.Time](t, s, data, "[1].when", 0)
		expectGetAllocates[string](t, s, data, "[1].text", 1)
		expectGetAllocates[string](t, s.with(godwit.ZeroCopy()), data, "[1].text", 0)
	}
}
