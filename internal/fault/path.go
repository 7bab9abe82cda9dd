package fault

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"unicode"
)

// A Step leads from a container to one of its values.
type Step struct {
	Name    string       // a field's wire name, a string key, or the text of an index or other key
	Indexed bool         // Name is no string, and is shown in brackets
	Struct  reflect.Type // the struct that has the field, if the step is one
}

// Field returns the step to the field of owner that has the given wire name.
func Field(owner reflect.Type, name string) Step { return Step{Name: name, Struct: owner} }

// Index returns the step to element i.
//
//go:noinline
func Index(i int) Step { return Step{Name: strconv.Itoa(i), Indexed: true} }

// Name returns the step to the entry with a string key.
//
//go:noinline
func Name(key string) Step { return Step{Name: strings.Clone(Clip(key))} }

// Key returns the step to the entry with any key.
func Key(key reflect.Value) Step {
	if key.Kind() == reflect.Interface {
		key = key.Elem()
	}
	text := "?"
	switch {
	case !key.IsValid():
		text = "nil"
	case key.Kind() == reflect.String:
		return Name(key.String())
	case key.CanInt():
		text = strconv.FormatInt(key.Int(), 10)
	case key.CanUint():
		text = strconv.FormatUint(key.Uint(), 10)
	case key.CanFloat():
		text = fmt.Sprint(key.Float())
	case key.Kind() == reflect.Bool:
		text = strconv.FormatBool(key.Bool())
	}
	return Step{Name: text, Indexed: true}
}

// At records that err arose under step.
//
//go:noinline
func At(err error, step Step) error {
	e := From(err, NoOffset)
	e.steps = append(e.steps, step)
	return e
}

// Steps returns the steps that lead to e, innermost first.
func Steps(e *Error) []Step { return e.steps }

// pathOf spells steps out. The middle of a very long path is left out.
func pathOf(steps []Step) (path string) {
	const kept = 24 // at each end
	for i := len(steps) - 1; i >= 0; i-- {
		if i > kept && i == len(steps)-1-kept {
			path += "[...]"
			i = kept - 1
		}
		switch step := steps[i]; {
		case step.Indexed:
			path += "[" + step.Name + "]"
		case step.Name == "" || strings.ContainsFunc(step.Name, NeedsQuotes):
			path += "[" + strconv.Quote(step.Name) + "]"
		case path != "":
			path += "." + step.Name
		default:
			path += step.Name
		}
	}
	return path
}

// NeedsQuotes reports whether a path has quotes around a key that holds r.
func NeedsQuotes(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' && r != '-' && r != '$' && r != '@'
}
