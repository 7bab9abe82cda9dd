package gocodec

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"time"
)

var typeArguments = regexp.MustCompile(`\[\*github[^\]]*\]`)

// nameOf returns a name for t that is the same on both sides.
func nameOf(t reflect.Type) string {
	name := strings.ReplaceAll(t.String(), "interface {}", "any")
	if strings.Contains(name, "Selfer") {
		name = typeArguments.ReplaceAllString(name, "")
	}
	return name
}

const noRaw = "Raw()"

// show spells out all that a program could tell about v, so that the values of
// the two sides can be compared.
func show(v reflect.Value) string {
	var parts []string
	if v.IsValid() && v.Type().Name() == "Raw" && v.Len() == 0 {
		return noRaw
	}
	switch v.Kind() {
	case reflect.Invalid:
		return "nil"
	case reflect.Pointer, reflect.Interface, reflect.Slice, reflect.Map:
		if v.IsNil() {
			return "nil"
		}
	}
	switch v.Kind() {
	case reflect.Pointer:
		return "&" + show(v.Elem())
	case reflect.Interface:
		return nameOf(v.Elem().Type()) + "(" + show(v.Elem()) + ")"
	case reflect.String:
		return fmt.Sprintf("%q", v)
	case reflect.Slice, reflect.Array:
		for i := range v.Len() {
			parts = append(parts, show(v.Index(i)))
		}
	case reflect.Map:
		for key, value := range v.Seq2() {
			parts = append(parts, show(key)+":"+show(value))
		}
		slices.Sort(parts)
	case reflect.Struct:
		if v.Type() == timeType {
			t := v.Interface().(time.Time)
			return fmt.Sprintf("%s/%q", t.Format(time.RFC3339Nano), t.Location())
		}
		for f, value := range v.Fields() {
			// Whether an empty payload is nil depends on where go-codec read it from.
			if f.Name != "Data" || value.Len() > 0 {
				parts = append(parts, f.Name+":"+show(value))
			}
		}
	default:
		return fmt.Sprint(v)
	}
	return "{" + strings.Join(parts, " ") + "}"
}
