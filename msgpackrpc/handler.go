package msgpackrpc

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/msgpack"
)

// maxParameters bounds a variadic call, since a parameter of one byte may
// stand for a large Go value.
const maxParameters = 1 << 16

// A handler is a function given to [Handle], with its signature taken apart.
type handler struct {
	fn                      reflect.Value
	takesContext, takesPeer bool
	fixed                   []reflect.Type
	variadic                reflect.Type // the element type, or nil
	hasResult, hasError     bool
}

// newHandler returns an error that completes the sentence "the handler ...".
func newHandler(fn any) (*handler, error) {
	h := &handler{fn: reflect.ValueOf(fn)}
	if h.fn.Kind() != reflect.Func || h.fn.IsNil() {
		return nil, errors.New("is not a function")
	}
	t := h.fn.Type()
	in, out := slices.Collect(t.Ins()), slices.Collect(t.Outs())
	in, h.takesContext = cutFirst[context.Context](in)
	in, h.takesPeer = cutFirst[*Peer](in)
	if slices.Contains(in, reflect.TypeFor[context.Context]()) || slices.Contains(in, reflect.TypeFor[*Peer]()) {
		return nil, errors.New("must take a context.Context first, and a *Peer before its other parameters")
	}
	h.fixed = in
	if t.IsVariadic() {
		h.fixed, h.variadic = in[:len(in)-1], in[len(in)-1].Elem()
	}
	h.hasError = len(out) > 0 && out[len(out)-1] == reflect.TypeFor[error]()
	if h.hasError {
		out = out[:len(out)-1]
	}
	if len(out) > 1 || len(out) == 1 && out[0].Implements(reflect.TypeFor[error]()) {
		return nil, errors.New("must return at most a result and then an error, of type error")
	}
	h.hasResult = len(out) == 1
	return h, nil
}

func cutFirst[T any](types []reflect.Type) (rest []reflect.Type, found bool) {
	if len(types) > 0 && types[0] == reflect.TypeFor[T]() {
		return types[1:], true
	}
	return types, false
}

// call decodes parameters and runs the function.
func (h *handler) call(p *Peer, parameters godwit.Raw) (result any, err error) {
	var in []reflect.Value
	if h.takesContext {
		in = append(in, reflect.ValueOf(p.life))
	}
	if h.takesPeer {
		in = append(in, reflect.ValueOf(p))
	}
	in, err = h.appendArguments(in, parameters, p.coding)
	if err != nil {
		return nil, fmt.Errorf("bad parameters: %w", err)
	}
	out := h.fn.Call(in)
	if h.hasResult {
		result = out[0].Interface()
	}
	if h.hasError {
		err, _ = out[len(out)-1].Interface().(error)
	}
	return result, err
}

func (h *handler) appendArguments(in []reflect.Value, parameters godwit.Raw, coding []godwit.Option) ([]reflect.Value, error) {
	if isNil(parameters) { // as some clients send an empty list
		parameters = godwit.Raw{leadShortArray}
	}
	d := godwit.NewDecoder(msgpack.Format, bytes.NewReader(parameters), coding...)
	n, err := d.BeginArray()
	switch want := len(h.fixed); {
	case err != nil:
		return nil, err
	case h.variadic == nil && n != want:
		return nil, fmt.Errorf("found %d, want %d", n, want)
	case n < want || n > maxParameters:
		return nil, fmt.Errorf("found %d, want from %d to %d", n, want, maxParameters)
	}
	for i := range n {
		t := h.variadic
		if i < len(h.fixed) {
			t = h.fixed[i]
		}
		argument := reflect.New(t)
		if err := d.Decode(argument.Interface()); err != nil {
			return nil, err
		}
		in = append(in, argument.Elem())
	}
	return in, nil
}
