package workload

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// ShuffleKeys returns text, compacted, with the members of each object in an
// order of its own.
func ShuffleKeys(text []byte) ([]byte, error) {
	return rewrite(text, nil, func(r *rand.Rand, members []string, _ bool) []string {
		r.Shuffle(len(members), func(i, j int) { members[i], members[j] = members[j], members[i] })
		return members
	})
}

var unknownMembers = []string{
	`"etag":"33a64df551425fcc55e4d42a148795d9"`,
	`"revision":48213`,
	`"archived":false`,
	`"confidence":0.8731`,
	`"audit":{"by":"importer","steps":[1,2,3],"note":null}`,
}

// AddUnknownKeys returns text, compacted, with one more member for every four
// (rounded up) at random places in each object that decodes into a struct when
// the whole decodes into t.
func AddUnknownKeys(text []byte, t reflect.Type) ([]byte, error) {
	return rewrite(text, t, func(r *rand.Rand, members []string, isStruct bool) []string {
		if !isStruct {
			return members
		}
		for i := range (len(members) + 3) / 4 {
			member := unknownMembers[r.IntN(len(unknownMembers))]
			member = strings.Replace(member, `":`, strconv.Itoa(i)+`":`, 1) // no two alike
			members = slices.Insert(members, r.IntN(len(members)+1), member)
		}
		return members
	})
}

// A rewriter copies JSON text, letting edit change each object's members.
type rewriter struct {
	tokens *json.Decoder
	rand   *rand.Rand
	edit   func(r *rand.Rand, members []string, isStruct bool) []string
}

func rewrite(text []byte, t reflect.Type, edit func(*rand.Rand, []string, bool) []string) ([]byte, error) {
	w := rewriter{json.NewDecoder(bytes.NewReader(text)), newRand(), edit}
	w.tokens.UseNumber()
	out, err := w.value(t)
	return []byte(out), err
}

// value rewrites the next value, whose Go type is t, or unknown if t is nil.
func (w rewriter) value(t reflect.Type) (string, error) {
	token, err := w.tokens.Token()
	if err != nil {
		return "", err
	}
	open, ok := token.(json.Delim)
	if !ok {
		var scalar strings.Builder
		encoder := json.NewEncoder(&scalar)
		encoder.SetEscapeHTML(false)
		err := encoder.Encode(token)
		return strings.TrimSuffix(scalar.String(), "\n"), err
	}
	if t != nil && t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	var parts []string
	for w.tokens.More() {
		key, prefix := "", ""
		if open == '{' {
			key, err = w.value(nil)
			if err != nil {
				return "", err
			}
			prefix = key + ":"
		}
		part, err := w.value(partType(t, strings.Trim(key, `"`)))
		if err != nil {
			return "", err
		}
		parts = append(parts, prefix+part)
	}
	if open == '{' {
		parts = w.edit(w.rand, parts, t != nil && t.Kind() == reflect.Struct)
	}
	end, err := w.tokens.Token()
	return fmt.Sprintf("%v%s%v", open, strings.Join(parts, ","), end), err
}

// partType returns the type of t's elements, or of its field with the given key.
func partType(t reflect.Type, key string) reflect.Type {
	if t == nil || t.Kind() == reflect.Interface {
		return nil
	}
	if t.Kind() != reflect.Struct {
		return t.Elem()
	}
	for field := range t.Fields() {
		if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name == key {
			return field.Type
		}
	}
	return nil
}

// Scale returns a value like *v in which each outermost string, slice and map
// is n times as long. The two share their elements.
func Scale[T any](v *T, n int) *T {
	scaled := *v
	scale(reflect.ValueOf(&scaled).Elem(), n)
	return &scaled
}

func scale(v reflect.Value, n int) {
	switch v.Kind() {
	case reflect.String:
		v.SetString(strings.Repeat(v.String(), n))
	case reflect.Slice:
		long := v.Slice3(0, 0, 0)
		for range n {
			long = reflect.AppendSlice(long, v)
		}
		v.Set(long)
	case reflect.Map:
		large := reflect.MakeMap(v.Type())
		for key, value := range v.Seq2() {
			for i := range n {
				large.SetMapIndex(reflect.ValueOf(key.String()+strconv.Itoa(i)), value)
			}
		}
		v.Set(large)
	case reflect.Pointer:
		if !v.IsNil() {
			target := reflect.New(v.Type().Elem())
			target.Elem().Set(v.Elem())
			scale(target.Elem(), n)
			v.Set(target)
		}
	case reflect.Struct:
		for _, field := range v.Fields() {
			if field.CanSet() {
				scale(field, n)
			}
		}
	}
}
