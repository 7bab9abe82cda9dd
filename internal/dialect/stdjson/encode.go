package stdjson

import (
	"encoding"
	"encoding/json"
	"fmt"
	"reflect"

	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
	"github.com/godwit-codec/godwit/internal/walk"
)

// MarshalFailed returns the results of json.Marshal for v, which the profile p has failed
// to write with err. It starts again on a value that has a cycle or is very deep,
// or whose error names its place.
func MarshalFailed(p *core.Profile, v any, err error) ([]byte, error) {
	if final, ok := err.(*fault.Error).Err.(*verdict); ok {
		return nil, final.error
	}
	return marshalByStandard(&p.Config, v)
}

// mendWrite turns the error of v into encoding/json's. It calls no method a second time.
func mendWrite(w token.Writer, n *plan.Node, v reflect.Value, e *fault.Error) error {
	subject, _ := fault.SubjectOf(e)
	switch {
	case isVerdict(e), e.Err == fault.ErrLimit:
		return e
	case subject == fault.Foreign:
		return &verdict{error: methodError(n, e.Err)}
	}
	// v is a leaf that has no encoding. Its address would show in the error, unless it is a time behind a pointer.
	leaf := v.Interface()
	if n.Kind == plan.Time && n.Place == plan.Pointee {
		leaf = v.Addr().Interface()
	}
	if _, err := marshalByStandard(w.Out().Config, leaf); err != nil {
		return &verdict{error: err}
	}
	return e
}

func isVerdict(e *fault.Error) bool {
	_, ok := e.Err.(*verdict)
	return ok
}

// A malformed is what a MarshalJSON method has returned in place of JSON.
type malformed struct {
	value  []byte
	offset int // in the output
}

func (*malformed) Error() string { return "malformed JSON" }

func malformedOutput(value []byte, offset int) error { return &malformed{value, offset} }

// These repeat the results of a user's method to encoding/json, so that it words the error.
type (
	jsonEcho struct {
		value []byte
		err   error
	}
	textEcho   struct{ err error }
	appendEcho struct{ err error }
)

func (e jsonEcho) MarshalJSON() ([]byte, error)          { return e.value, e.err }
func (e *jsonEcho) UnmarshalJSON([]byte) error           { return e.err }
func (e textEcho) MarshalText() ([]byte, error)          { return nil, e.err }
func (e *textEcho) UnmarshalText([]byte) error           { return e.err }
func (e appendEcho) AppendText(b []byte) ([]byte, error) { return b, e.err }

// methodError returns the error for a method of n, or of the keys of the map n, that has failed with cause.
func methodError(n *plan.Node, cause error) error {
	if n.Kind == plan.Map && !onV2 {
		return fmt.Errorf("json: encoding error for type %q: %q", n.Type.String(), cause.Error())
	}
	if n.Kind == plan.Map {
		n = n.Key
	}
	var echo any = jsonEcho{err: cause}
	output, isMalformed := cause.(*malformed)
	switch {
	case isMalformed:
		echo = jsonEcho{value: output.value}
	case n.Appends:
		echo = appendEcho{cause}
	case n.Kind == plan.Text:
		echo = textEcho{cause}
	}
	_, err := json.Marshal(echo)
	if e, ok := err.(*json.MarshalerError); ok {
		e.Type = n.Type
		if onV2 || n.Place == plan.Pointee {
			e.Type = reflect.PointerTo(n.Type)
		}
		if syntax, ok := e.Err.(*json.SyntaxError); ok && isMalformed && onV2 {
			syntax.Offset += int64(output.offset)
		}
	}
	return err
}

// keys leaves the error of a key's method to the map, whose type it may name.
type keys struct{ walk.TextKeys }

// Text implements plan.TextKeys.
func (k keys) Text(n *plan.Node, key reflect.Value) (string, error) {
	if n.Kind != plan.Text {
		return k.TextKeys.Text(n, key)
	}
	text, err := key.Interface().(encoding.TextMarshaler).MarshalText()
	return string(text), err
}
