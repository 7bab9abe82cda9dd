// Package jsondice makes random types, values and input for tests against encoding/json.
package jsondice

import (
	"bytes"
	std "encoding/json"
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"net/netip"
	"reflect"
	"slices"
	"strings"
	"time"
)

// These types have value receivers for encoding, so that encoding/json finds
// their methods wherever they stand.

// Shout has text methods, and refuses some text.
type Shout string

// ErrQuiet is how a Shout refuses.
var ErrQuiet = errors.New("too quiet")

// MarshalText implements encoding.TextMarshaler.
func (s Shout) MarshalText() ([]byte, error) { return []byte(s + "!"), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (s *Shout) UnmarshalText(text []byte) error {
	if len(text) == 0 {
		return ErrQuiet
	}
	*s = Shout(bytes.TrimSuffix(text, []byte("!")))
	return nil
}

// Size has JSON methods. It writes loose text, and keeps the length of what it reads.
type Size int

// MarshalJSON implements json.Marshaler.
func (s Size) MarshalJSON() ([]byte, error) { return fmt.Appendf(nil, ` [ %d, "<\u2028>" ] `, s), nil }

// UnmarshalJSON implements json.Unmarshaler.
func (s *Size) UnmarshalJSON(data []byte) error {
	*s = Size(len(data))
	return nil
}

// These embed one another, or nest.
type (
	Inner struct {
		A int    `json:"a,omitempty"`
		B string `json:",omitempty"`
	}
	Middle struct {
		*Inner
		C *bool `json:"c,omitempty"`
	}
	Outer struct {
		*Middle
		B []int
	}
	Tree struct {
		Kids  []Tree           `json:"kids,omitempty"`
		Named map[string]*Tree `json:"named,omitempty"`
	}
	Octet uint8
)

var (
	keyTypes  = TypesOf("", "", 0, int8(0), uint16(0), int64(0), uint64(0), Shout(""), netip.Addr{})
	leafTypes = append(TypesOf(false, 0, int8(0), int16(0), int32(0), int64(0), uint(0), uint8(0), uint16(0), uint32(0), uint64(0),
		float32(0), 0.0, "", "", []byte(nil), []Octet(nil), [2]byte{}, time.Time{}, new(big.Int), std.Number(""), std.RawMessage(nil),
		Shout(""), Size(0), Outer{}, Tree{}, struct{}{}), reflect.TypeFor[any](), reflect.TypeFor[any]())
	embeddedTypes = TypesOf(Inner{}, &Inner{}, Middle{}, &Middle{}, &Outer{})

	names   = []string{"", "", "", "a", "A", "b", "c", "-", "k", "<é>", "sixteen_or_so_", "a name that runs on for more than 32 bytes"}
	options = []string{"", "", "", ",omitempty", ",omitzero", ",string", ",string,omitempty"}
	texts   = []string{"", "a", "b", "true", "12", "tab\t\"quote\"", "<é語😀\u2028>", "user_0000001", "user_0000002", strings.Repeat("long ", 12)}

	// oddValues stand in for a value, whatever its target.
	oddValues = strings.Fields(`null null null true false 0 -0 -1 3.0 1e2 200 70000 5000000000 9223372036854775808 1e39 1e999 "" "x" "7" "007" "-"
		"1.5" "true" "null" "nul" "\"q\"" "\"1\"" "AQI=" "\u0041\ud800" "2020-01-02T03:04:05+01:00" [] [1] [1,2,3,4,5,6] [null,"a",[{}]] {} {"a":1}
		{"+1":1,"-0":2,"300":3,"x":4} {"\u0061":null,"B":"b","\u212a":1}`)
)

// TypesOf returns the types of values.
func TypesOf(values ...any) (types []reflect.Type) {
	for _, v := range values {
		types = append(types, reflect.TypeOf(v))
	}
	return types
}

// A Dice makes types, values and input from a seed.
type Dice struct {
	*rand.Rand
	// These are what it picks from. A test may add to them.
	Keys, Leaves          []reflect.Type
	Names, Options, Texts []string
}

// New returns the Dice of a seed.
func New(seed uint64) Dice {
	return Dice{rand.New(rand.NewPCG(seed, 0)), slices.Clip(keyTypes), slices.Clip(leafTypes), names, options, texts}
}

// Pick returns one of from.
func Pick[T any](d *rand.Rand, from []T) T { return from[d.IntN(len(from))] }

// OneIn reports true about once in n calls.
func (d Dice) OneIn(n int) bool { return d.IntN(n) == 0 }

// Type returns a random type that nests at most depth levels.
func (d Dice) Type(depth int) reflect.Type {
	if depth == 0 {
		return Pick(d.Rand, d.Leaves)
	}
	switch d.IntN(9) {
	case 0:
		return reflect.SliceOf(d.Type(depth - 1))
	case 1:
		return reflect.ArrayOf(d.IntN(7), d.Type(depth-1))
	case 2:
		return reflect.MapOf(Pick(d.Rand, d.Keys), d.Type(depth-1))
	case 3:
		return reflect.PointerTo(d.Type(depth - 1))
	case 4, 5:
		return Pick(d.Rand, d.Leaves)
	}
	fields := make([]reflect.StructField, 1+d.IntN(6))
	for i := range fields {
		tag := reflect.StructTag(`json:"` + Pick(d.Rand, d.Names) + Pick(d.Rand, d.Options) + `"`)
		fields[i] = reflect.StructField{Name: string(rune('A' + i)), Type: d.Type(depth - 1), Tag: tag}
	}
	if d.OneIn(3) {
		fields[d.IntN(len(fields))] = reflect.StructField{Name: "Embedded", Type: Pick(d.Rand, embeddedTypes), Anonymous: true}
	}
	return reflect.StructOf(fields)
}

// Value returns a pointer to a random value of t.
func (d Dice) Value(t reflect.Type) any {
	v := reflect.New(t)
	d.fill(v.Elem(), 5)
	return v.Interface()
}

func (d Dice) fill(v reflect.Value, depth int) {
	if depth == 0 || d.OneIn(6) {
		return
	}
	switch p := v.Addr().Interface().(type) {
	case *time.Time:
		*p = time.Unix(d.Int64N(1<<33), d.Int64N(3)*123456).In(time.FixedZone("", 1800*d.IntN(3)))
	case *big.Int:
		p.Lsh(big.NewInt(d.Int64()-1<<62), d.UintN(70))
	case *netip.Addr:
		*p = netip.AddrFrom4([4]byte{10, 0, 0, byte(d.Uint32())})
	case *std.Number:
		*p = Pick(d.Rand, []std.Number{"1", "-2.5e3", "123456789012345678901234567890"})
	case *std.RawMessage:
		*p = std.RawMessage(Pick(d.Rand, oddValues))
	default:
		d.fillKind(v, depth-1)
	}
}

func (d Dice) fillKind(v reflect.Value, depth int) {
	fresh := func(t reflect.Type) reflect.Value {
		x := reflect.New(t).Elem()
		d.fill(x, depth)
		return x
	}
	switch t := v.Type(); {
	case v.CanInt():
		v.SetInt(int64(d.Uint64()) >> d.IntN(64))
	case v.CanUint():
		v.SetUint(d.Uint64() >> d.IntN(64))
	case v.CanFloat():
		v.SetFloat(d.NormFloat64() * math.Pow10(d.IntN(40)-15))
	case t.Kind() == reflect.Bool:
		v.SetBool(true)
	case t.Kind() == reflect.String:
		v.SetString(Pick(d.Rand, d.Texts))
	case t.Kind() == reflect.Pointer:
		v.Set(fresh(t.Elem()).Addr())
	case t.Kind() == reflect.Chan, t.Kind() == reflect.Func, v.CanComplex(), t.Kind() == reflect.Interface && t.NumMethod() > 0:
	case t.Kind() == reflect.Interface:
		v.Set(fresh(d.Type(1)))
	case t.Kind() == reflect.Map:
		v.Set(reflect.MakeMap(t))
		for range d.IntN(5) {
			v.SetMapIndex(fresh(t.Key()), fresh(t.Elem()))
		}
	case t.Kind() == reflect.Struct:
		for i := range v.NumField() {
			if v.Field(i).CanSet() {
				d.fill(v.Field(i), depth)
			}
		}
	default:
		n := d.IntN(7)
		if t.Kind() == reflect.Slice {
			v.Set(reflect.MakeSlice(t, n, n))
		}
		for i := range v.Len() {
			d.fill(v.Index(i), depth)
		}
	}
}

// Rewrite returns valid JSON as another program might have written it: with
// whitespace, other keys, another order and now and then another value.
func (d Dice) Rewrite(data []byte) string {
	space := func() string { return Pick(d.Rand, []string{"", "", "", " ", "\r\n", "\n            "}) }
	if d.OneIn(12) {
		return space() + Pick(d.Rand, oddValues)
	}
	if data[0] != '[' && data[0] != '{' {
		return space() + string(data) + space()
	}
	var items []string
	in := std.NewDecoder(bytes.NewReader(data))
	for _, _ = in.Token(); in.More(); {
		var key string
		if data[0] == '{' {
			name, _ := in.Token()
			if d.OneIn(8) {
				name = Pick(d.Rand, []string{strings.ToUpper(name.(string)), Pick(d.Rand, d.Names), Pick(d.Rand, d.Texts)})
			}
			quoted, _ := std.Marshal(name)
			key = space() + string(quoted) + Pick(d.Rand, []string{":", ":", ":", " :"})
		}
		var item std.RawMessage
		_ = in.Decode(&item)
		if !d.OneIn(10) {
			items = append(items, key+d.Rewrite(item))
		}
	}
	if d.OneIn(4) {
		d.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
	}
	return space() + string(data[0]) + strings.Join(items, ",") + space() + string(data[0]+2)
}

// Damage changes or cuts data at one place.
func (d Dice) Damage(data string) string {
	at := d.IntN(len(data))
	if d.OneIn(4) {
		return data[:at]
	}
	return data[:at] + Pick(d.Rand, strings.Split(`|,|:|"|\|]|}|[|{|x|0|.|-|`+"\x01", "|")) + data[at+1:]
}
