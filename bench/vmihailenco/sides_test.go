package vmihailenco

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"
	"testing/iotest"

	"github.com/godwit-codec/godwit/internal/testkit"
)

type encoder interface {
	Encode(any) error
	EncodeMulti(...any) error
	EncodeArrayLen(int) error
}

type decoder interface {
	Decode(any) error
	DecodeMulti(...any) error
	DecodeArrayLen() (int, error)
	Buffered() io.Reader
}

// A call is one of a method that both libraries have.
type call struct {
	method string
	args   []any
}

// errPanic stands for the result of a call in which the original panicked.
var errPanic = errors.New("panic")

// on returns the results of c, and apart from them its error.
func (c call) on(receiver any) (results []any, err error) {
	var args []reflect.Value
	for i := range c.args {
		arg := reflect.ValueOf(&c.args[i]).Elem()
		if !arg.IsNil() {
			arg = arg.Elem()
		}
		args = append(args, arg)
	}
	for _, result := range reflect.ValueOf(receiver).MethodByName(c.method).Call(args) {
		switch {
		case result.Type() == reflect.TypeFor[error]():
			err, _ = result.Interface().(error)
		case result.Type().Name() == "RawMessage":
			results = append(results, result.Bytes())
		default:
			results = append(results, result.Interface())
		}
	}
	return results, err
}

// guarded returns the error of a function that calls the original.
func guarded(f func() error) (err error) {
	defer func() {
		if recover() != nil {
			err = errPanic
		}
	}()
	return f()
}

// options are calls of setters.
type options []call

func (o options) has(method string) bool { return strings.Contains(fmt.Sprint(o), method) }

func with[T any](o options, coder T) T {
	for _, c := range o {
		_, _ = c.on(coder)
	}
	return coder
}

func randomOptions(g *testkit.Gen) (encoding, decoding options) {
	if g.OneIn(3) {
		return nil, nil
	}
	some := func(odds int, methods ...string) (o options) {
		for _, m := range methods {
			if g.OneIn(odds) {
				o = append(o, call{m, []any{true}})
			}
		}
		return o
	}
	both := some(6, "UseInternedStrings")
	if g.OneIn(3) {
		both = append(both, call{"SetCustomStructTag", []any{testkit.Pick(g, "json", "godwit")}})
	}
	return append(some(4, "SetSortMapKeys", "SetOmitEmpty", "UseArrayEncodedStructs", "UseCompactInts", "UseCompactFloats"), both...),
		append(some(4, "UseLooseInterfaceDecoding", "DisallowUnknownFields", "DisableAllocLimit"), both...)
}

// sources has a reader of each kind that a Decoder treats in a way of its own.
var sources = []func([]byte) io.Reader{
	func(data []byte) io.Reader { return bytes.NewReader(data) },
	func(data []byte) io.Reader { return bytes.NewBuffer(data) },
	func(data []byte) io.Reader { return strings.NewReader(string(data)) },
	func(data []byte) io.Reader { return bufio.NewReaderSize(bytes.NewReader(data), 16) },
	func(data []byte) io.Reader { return iotest.DataErrReader(bytes.NewReader(data)) },
	func(data []byte) io.Reader { return iotest.OneByteReader(bytes.NewReader(data)) },
}
