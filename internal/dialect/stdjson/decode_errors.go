package stdjson

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/json/jsonapi"
	"github.com/godwit-codec/godwit/internal/format/json/jsontoken"
	"github.com/godwit-codec/godwit/internal/format/json/jsonwire"
	"github.com/godwit-codec/godwit/internal/plan"
)

// decodingError returns encoding/json's error for e, which came of reading the valid
// data into a target of the given type.
func decodingError(p *core.Profile, e *fault.Error, data []byte, target reflect.Type) error {
	at := int(e.Offset)
	err, _ := e.Err.(*verdict)
	switch subject, _ := fault.SubjectOf(e); {
	case err != nil:
	case subject == fault.Foreign:
		return fromMethod(p, e)
	case e.Err == fault.ErrUnknownField:
		return fmt.Errorf("json: unknown field %q", e.Found)
	case subject == fault.MapKey:
		key, _, _, _ := jsonwire.AppendUnquoted(nil, data, jsonwire.SkipSpace(data, at)+1)
		err = &verdict{&json.UnmarshalTypeError{Value: "number " + string(key), Type: e.Type, Offset: 1}, jsonwire.SkipSpace(data, at)}
	case subject == fault.Number: // in an any
		end, _ := jsonwire.Skip(data, at, 0)
		err = &verdict{json.Unmarshal(data[at:end], new(any)), at}
	case e.Err == fault.ErrUnsupported && len(fault.Steps(e)) > 0:
		return lockedError(p, e, data, target)
	default:
		return e
	}
	mistyped, ok := err.error.(*json.UnmarshalTypeError)
	if !ok || onV2 && mistyped.Type == numberType && mistyped.Offset == 0 { // Number's method gives no place
		return err.error
	}
	mistyped.Offset += int64(err.at)
	if onV2 {
		locate(mistyped, data[:err.at], target)
		return mistyped
	}
	if p.Decoding.Node(e.Type).Kind == plan.Text {
		mistyped.Type = jsonapi.DeclaredType(p.Decoding, e, target)
	}
	mistyped.Struct, mistyped.Field = jsonapi.FieldOf(p.Decoding, e, mistyped.Struct, mistyped.Field)
	return mistyped
}

// fromMethod returns the error for that of an UnmarshalJSON or UnmarshalText method.
func fromMethod(p *core.Profile, e *fault.Error) error {
	if onV2 {
		var echo any = &jsonEcho{err: e.Err}
		if !jsontoken.CallsMethod(p.Decoding.Node(e.Type)) {
			echo = &textEcho{e.Err}
		}
		return json.Unmarshal([]byte(`""`), echo)
	}
	if mistyped, ok := e.Err.(*json.UnmarshalTypeError); ok {
		mistyped.Struct, mistyped.Field = jsonapi.FieldOf(p.Decoding, e, mistyped.Struct, mistyped.Field)
	}
	return e.Err
}

// lockedError returns the error for a field behind a nil pointer that may not be set.
func lockedError(p *core.Profile, e *fault.Error, data []byte, target reflect.Type) error {
	step := fault.Steps(e)[0]
	if step.Struct == nil {
		return e
	}
	opening := `{"` + step.Name + `":`
	err := json.Unmarshal([]byte(opening+"null}"), reflect.New(step.Struct).Interface())
	if mistyped, ok := err.(*json.UnmarshalTypeError); ok {
		mistyped.Field, mistyped.Offset = "", e.Offset
		locate(mistyped, data[:e.Offset], target)
	}
	if err == nil {
		return e
	}
	return err
}

// locate puts before the Field of e the keys and the indexes that lead to the value after
// the text before, as v2 does, and names the target as its Struct.
func locate(e *json.UnmarshalTypeError, before []byte, target reflect.Type) {
	type level struct {
		isObject bool
		items    int // keys count too
		key      string
	}
	var open []level
	d := json.NewDecoder(bytes.NewReader(before))
	d.UseNumber()
	for next, err := d.Token(); err == nil; next, err = d.Token() {
		switch next {
		case json.Delim('{'), json.Delim('['):
			open = append(open, level{isObject: next == json.Delim('{')})
			continue
		case json.Delim('}'), json.Delim(']'):
			open = open[:len(open)-1]
		}
		top := &open[len(open)-1]
		if top.isObject && top.items%2 == 0 {
			top.key = next.(string)
		}
		top.items++
	}
	var path []string
	for _, l := range open {
		if !l.isObject {
			l.key = strconv.Itoa(l.items)
		}
		path = append(path, strings.ReplaceAll(strings.ReplaceAll(l.key, "~", "~0"), "/", "~1"))
	}
	if e.Field != "" {
		path = append(path, e.Field)
	}
	if len(path) > 0 {
		e.Struct, e.Field = target.Elem().Name(), strings.Join(path, ".")
	}
}
