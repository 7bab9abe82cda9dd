package plan_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/plan"
)

func layoutOf(t reflect.Type) *plan.Layout {
	traits, c := &plan.Traits{TagKeys: []string{"json"}}, new(config.Default())
	planner := plan.NewPlanner(traits, c, plan.StandardRules(traits, c, nil), nil, false)
	return planner.Node(t).Layout
}

// family makes structs of integers with few names, which embed one another.
func family(r *rand.Rand) (types []reflect.Type) {
	for range 6 {
		var fields []reflect.StructField
		for _, i := range r.Perm(5)[:1+r.IntN(4)] {
			f := reflect.StructField{Name: string(rune('A' + i)), Type: reflect.TypeFor[int]()}
			if len(types) > 0 && r.IntN(2) == 0 {
				f.Type, f.Anonymous = types[r.IntN(len(types))], true
			} else if r.IntN(3) == 0 {
				f.Tag = reflect.StructTag(`json:"` + []string{"A", "B", "a", "-", "-,"}[r.IntN(5)] + `"`)
			}
			fields = append(fields, f)
		}
		types = append(types, reflect.StructOf(fields))
	}
	return types
}

// number gives each integer in v a value of its own.
func number(v reflect.Value, next *int64) {
	if v.CanInt() {
		*next++
		v.SetInt(*next)
		return
	}
	for _, field := range v.Fields() {
		number(field, next)
	}
}

func TestFieldsAreThoseOfEncodingJSON(t *testing.T) {
	for seed := range uint64(300) {
		for _, typ := range family(rand.New(rand.NewPCG(seed, 0))) {
			v := reflect.New(typ).Elem()
			number(v, new(int64))
			var members []string
			for _, f := range layoutOf(typ).Fields {
				members = append(members, fmt.Sprintf("%q:%d", f.Name, v.FieldByIndex(f.Index).Int()))
			}
			want, err := json.Marshal(v.Interface())
			if got := "{" + strings.Join(members, ",") + "}"; err != nil || got != string(want) {
				t.Fatalf("%v: got %s, want %s, %v", typ, got, want, err)
			}
		}
	}
}

func TestLookupFoldsCaseAsEqualFoldDoes(t *testing.T) {
	names := []string{"k", "ſ", "Straße", "ǅ", "σς", "İ", "a_b", strings.Repeat("long", 30)}
	var fields []reflect.StructField
	for i, name := range names {
		fields = append(fields, reflect.StructField{Name: fmt.Sprint("F", i), Type: reflect.TypeFor[int](), Tag: reflect.StructTag(`json:"` + name + `"`)})
	}
	l := layoutOf(reflect.StructOf(fields))
	for _, key := range append(names, "K", "\u212a", "s", "S", "STRAẞE", "STRASSE", "ǆ", "ΣΣ", "i", "A_B", "a\x7fb", "ab", "", "\xff", strings.Repeat("LONG", 30)) {
		var want *plan.Field
		for _, f := range l.Fields {
			if strings.EqualFold(f.Name, key) {
				want = f
			}
		}
		if got := l.Lookup([]byte(key)); got != want {
			t.Errorf("%q: got %v, want %v", key, got, want)
		}
	}
}

func TestOnlyBinaryFormatsTellIntegerKeysFromText(t *testing.T) {
	type keys struct {
		One     int `godwit:"1,keyasint"`
		OneText int `godwit:"1"`
		Two     int `godwit:"2,keyasint"`
		Three   int `godwit:"3"`
	}
	for text, want := range map[bool]string{false: "OneText One - Two Three -", true: "- - Two - Three -"} {
		traits, c := &plan.Traits{TagKeys: []string{"godwit"}, Text: text}, new(config.Default())
		l := plan.NewPlanner(traits, c, plan.StandardRules(traits, c, nil), nil, true).Node(reflect.TypeFor[keys]()).Layout
		var found []string
		for number := int64(1); number <= 3; number++ {
			for _, f := range []*plan.Field{l.Lookup(fmt.Append(nil, number)), l.Numbered(number)} {
				found = append(found, cmp.Or(f, &plan.Field{GoName: "-"}).GoName)
			}
		}
		if got := strings.Join(found, " "); got != want {
			t.Errorf("text format %v: the keys select %s, want %s", text, got, want)
		}
	}
}

type (
	zeroer  interface{ IsZero() bool }
	always  struct{ N int }
	through struct{ *always }
)

func (always) IsZero() bool { return true }

func TestIsZeroIsNeverCalledOnNil(t *testing.T) {
	type omitted struct {
		Pointer   *always  `json:",omitzero"`
		Interface zeroer   `json:",omitzero"`
		Promoted  through  `json:",omitzero"`
		Behind    *through `json:",omitzero"`
	}
	for _, v := range []omitted{{}, {Interface: (*always)(nil)}, {Interface: through{}, Behind: &through{}}, {&always{1}, always{1}, through{&always{1}}, nil}} {
		for i, f := range layoutOf(reflect.TypeFor[omitted]()).Fields {
			if !f.Omits(reflect.ValueOf(&v).Elem().Field(i)) {
				t.Errorf("%s of %#v is kept", f.Name, v)
			}
		}
	}
}
