package json

// These stand in for the unexported names that the tests of encoding/json use.

import (
	"errors"
	"reflect"
	"unsafe"
)

const startDetectingCyclesAfter = 1000

var errUnexpectedEnd = errors.New("unexpected end of JSON input")

type scanner struct{}

func checkValid(data []byte, _ ...*scanner) error {
	err := Unmarshal(data, new(RawMessage))
	if Valid(data) != (err == nil) {
		panic("Valid and Unmarshal disagree")
	}
	return err
}

func isValidNumber(text string) bool {
	_, err := Marshal(Number(text))
	return text != "" && err == nil
}

func newSyntaxError(text string, offset int64) *SyntaxError {
	return withText(&SyntaxError{Offset: offset}, "msg", text)
}

func newMarshalerError(t reflect.Type, err error, method string) *MarshalerError {
	return withText(&MarshalerError{Type: t, Err: err}, "sourceFunc", method)
}

// withText sets a field of *e, which must be a string.
func withText[E any](e *E, field, text string) *E {
	*(*string)(unsafe.Pointer(reflect.ValueOf(e).Elem().FieldByName(field).UnsafeAddr())) = text
	return e
}
