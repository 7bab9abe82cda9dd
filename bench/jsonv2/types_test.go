//go:build go1.27 && goexperiment.jsonv2

package jsonv2

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"
	"fmt"
	"math"
	"net/netip"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/godwit-codec/godwit/internal/testkit"
)

// calls lists the calls of the methods below.
var calls []string

func note(method string, detail any) { calls = append(calls, fmt.Sprint(method, " ", detail)) }

var errRefused = errors.New("refused")

// failure returns the error, if any, that a text asks a method for.
func failure(text string) error {
	switch strings.Trim(text, `"`) {
	case "fail":
		return errRefused
	case "unsupported":
		return errors.ErrUnsupported
	case "semantic":
		return &json.SemanticError{ByteOffset: 2, JSONPointer: "/inner", Err: errRefused}
	}
	return nil
}

type (
	rawText   struct{ Text string } // its methods take JSON
	word      string                // its methods take text, and ignore case
	appender  struct{ Text string }
	streamed  struct{ N int }
	zeroable  struct{ N int }
	anything  any
	namedByte byte

	Inner struct {
		A    int    `json:"a,omitzero"`
		Name string `json:",omitempty"`
	}
	Other struct {
		Name string
		Raw  rawText `json:"raw,omitempty"`
	}
	hidden   struct{ H int }
	embedder struct {
		Inner
		*Other
		hidden
		A bool
	}
	chain struct {
		Word word   `json:",omitempty"`
		Next *chain `json:",omitempty"`
	}
)

func (r *rawText) MarshalJSON() ([]byte, error) {
	note("MarshalJSON", r.Text)
	return []byte(r.Text), failure(r.Text)
}

func (r *rawText) UnmarshalJSON(data []byte) error {
	note("UnmarshalJSON", string(data))
	r.Text += string(data)
	return failure(string(data))
}

func (w word) MarshalText() ([]byte, error) {
	note("MarshalText", string(w))
	return []byte(strings.ReplaceAll(string(w), "A", "a")), failure(string(w))
}

func (w *word) UnmarshalText(text []byte) error {
	note("UnmarshalText", string(text))
	*w += word(strings.ToLower(string(text)))
	return failure(string(text))
}

func (a appender) AppendText(b []byte) ([]byte, error) {
	note("AppendText", a.Text)
	return append(b, a.Text...), failure(a.Text)
}

func (s streamed) MarshalJSONTo(enc *jsontext.Encoder) error {
	note("MarshalJSONTo", s.N)
	if s.N == 0 {
		return enc.WriteToken(jsontext.Null)
	}
	return json.MarshalEncode(enc, []string{string(enc.StackPointer()), strconv.Itoa(enc.StackDepth())})
}

func (z zeroable) IsZero() bool {
	note("IsZero", z.N)
	return z.N%2 == 0
}

var (
	usualLeaves = testkit.TypesOf(false, 0, int8(0), int64(0), uint16(0), uint64(0), uintptr(0), float32(0), 0.0, "", "", "",
		[]byte{}, [3]byte{}, [0]byte{}, []namedByte{}, time.Time{}, struct{}{}, rawText{}, rawText{}, word(""), word(""), appender{},
		zeroable{}, jsontext.Value{}, netip.Addr{}, Inner{}, embedder{}, chain{})
	rareLeaves = testkit.TypesOf(streamed{}, time.Second, 1i, hidden{}, struct{ x int }{})
	keyTypes   = testkit.TypesOf("", "", "", 0, uint8(0), testkit.Name(""), word(""), word(""), appender{}, 0.0)

	names      = []string{"", "", "", "", "a", "A", "first_name", "first-Name", "é", "<b>", "-", "a b", "F1", strings.Repeat("long", 10)}
	tagOptions = []string{"", "", "", ",omitempty", ",omitempty", ",omitzero", ",omitzero,omitempty", ",case:ignore", ",case:strict", ",inline", ",required"}
	rareTags   = []string{",string", ",embed", ",format:hex", ",omitEmpty", ",", ",omitzero,omitzero", "'"}
	texts      = []string{"", "a", "A", "b", "<\u2028>&", "é\n\"", "fail", "unsupported", "semantic", "\xff"}
	values     = []string{`1`, `""`, `null`, ` { } `, `[]`, `"\u0061<"`, `{"a": [1.50, "é"], "b":{}}`, "[\"\u2029&\"]", `{"a":1,"a":2}`, `"fail"`, `"semantic"`, `[1,`, "\"\xff\"", ``}
)

type generator struct {
	*testkit.Gen
	faulty bool // values may be ones that fail
}

func (g generator) typ(depth int) reflect.Type {
	switch choice := g.IntN(12); {
	case depth > 0 && choice < 4:
		return g.structType(depth)
	case depth > 0 && choice == 4:
		return reflect.SliceOf(g.typ(depth - 1))
	case depth > 0 && choice == 5:
		return reflect.PointerTo(g.typ(depth - 1))
	case depth > 0 && choice == 6:
		return reflect.MapOf(testkit.Pick(g.Gen, keyTypes...), g.typ(depth-1))
	case depth > 0 && choice == 7 && g.OneIn(2):
		return reflect.ArrayOf(g.IntN(3), g.typ(depth-1))
	case g.OneIn(8):
		return testkit.Pick(g.Gen, reflect.TypeFor[any](), reflect.TypeFor[any](), reflect.TypeFor[anything](), reflect.TypeFor[fmt.Stringer]())
	case g.OneIn(40):
		return testkit.Pick(g.Gen, rareLeaves...)
	}
	return testkit.Pick(g.Gen, usualLeaves...)
}

func (g generator) structType(depth int) reflect.Type {
	fields := make([]reflect.StructField, g.IntN(6))
	for i := range fields {
		t, tag := g.typ(depth-1), testkit.Pick(g.Gen, tagOptions...)
		number := t.Kind() > reflect.Bool && t.Kind() <= reflect.Float64
		switch {
		case g.OneIn(60):
			tag = testkit.Pick(g.Gen, rareTags...)
		case number && g.OneIn(3):
			t, tag = testkit.Pick(g.Gen, t, reflect.PointerTo(t)), tag+",string"
		}
		if g.OneIn(3) {
			tag = testkit.Pick(g.Gen, names...) + tag
		}
		if t.Kind() == reflect.Struct && t.Name() == "" && g.OneIn(3) {
			t, tag = testkit.Pick(g.Gen, t, reflect.PointerTo(t)), ",embed"
		}
		fields[i] = reflect.StructField{Name: "F" + strconv.Itoa(i), Type: t, Tag: reflect.StructTag("json:" + strconv.Quote(tag))}
	}
	return reflect.StructOf(fields)
}

// from picks one of choices, of which those from sound on may fail.
func (g generator) from(choices []string, sound int) string {
	if g.faulty && g.OneIn(3) {
		return testkit.Pick(g.Gen, choices...)
	}
	return testkit.Pick(g.Gen, choices[:sound]...)
}

// fill makes v random. No map gets more than most entries.
func (g generator) fill(v reflect.Value, depth, most int) {
	if !v.CanSet() || depth == 0 {
		return
	}
	switch p := v.Addr().Interface().(type) {
	case *rawText:
		p.Text = g.from(values, 8)
		return
	case *jsontext.Value:
		*p = jsontext.Value(g.from(values, 8))
		return
	case *fmt.Stringer:
		*p = testkit.Pick[fmt.Stringer](g.Gen, nil, netip.IPv6Loopback(), &netip.Addr{}, time.March, time.Second)
		return
	case *time.Time:
		*p = testkit.Pick(g.Gen, g.Time(), time.Time{})
		if g.faulty && g.OneIn(8) {
			*p = p.AddDate(20000, 0, 0)
		}
		return
	}
	if g.OneIn(5) {
		return
	}
	switch t := v.Type(); {
	case v.CanInt():
		v.SetInt(g.Int64() >> g.IntN(64) * int64(g.IntN(3)-1))
	case v.CanUint():
		v.SetUint(g.Uint64() >> g.IntN(64))
	case v.CanFloat() && g.faulty && g.OneIn(8):
		v.SetFloat(math.NaN())
	case v.CanFloat():
		v.SetFloat(testkit.Pick(g.Gen, math.Copysign(0, -1), 1e21, 1e-7, g.NormFloat64()))
	case t.Kind() == reflect.Bool:
		v.SetBool(true)
	case t.Kind() == reflect.String:
		v.SetString(testkit.Pick(g.Gen, g.from(texts, 6), g.from(texts, 6), g.Text()))
	case t.Kind() == reflect.Pointer:
		v.Set(reflect.New(t.Elem()))
		g.fill(v.Elem(), depth-1, most)
	case t.Kind() == reflect.Interface:
		held := reflect.New(testkit.Pick(g.Gen, g.typ(1), g.typ(1), reflect.TypeFor[[]any](), reflect.TypeFor[map[string]any](), reflect.TypeFor[streamed]())).Elem()
		g.fill(held, depth-1, most)
		v.Set(held)
	case t.Kind() == reflect.Struct:
		for _, field := range v.Fields() {
			g.fill(field, depth, most)
		}
	case t.Kind() == reflect.Map:
		v.Set(reflect.MakeMap(t))
		for range g.IntN(most + 1) {
			key, value := reflect.New(t.Key()).Elem(), reflect.New(t.Elem()).Elem()
			generator{g.Gen, g.faulty && most == 1}.fill(key, 1, most)
			g.fill(value, depth-1, most)
			if most == 1 || !strings.Contains(fmt.Sprint(key), "A") { // which would tie with another in the sort
				v.SetMapIndex(key, value)
			}
		}
	case t.Kind() == reflect.Slice, t.Kind() == reflect.Array:
		if t.Kind() == reflect.Slice {
			v.Set(reflect.MakeSlice(t, g.IntN(4), 4))
		}
		for i := range v.Len() {
			g.fill(v.Index(i), depth-1, most)
		}
	}
}
