package msgpackrpc

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/godwit-codec/godwit"
)

// A handler is a function given to [Handle], with its signature taken apart.
type handler struct {
	fn                      reflect.Value
	takesContext, takesPeer bool
	fixed                   []reflect.Type
	variadic                reflect.Type // the slice type, or nil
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
		h.fixed, h.variadic = in[:len(in)-1], in[len(in)-1]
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
	arguments, err := h.arguments(parameters, p.profile)
	if err != nil {
		return nil, fmt.Errorf("bad parameters: %w", err)
	}
	call := h.fn.Call
	if h.variadic != nil {
		call = h.fn.CallSlice
	}
	out := call(append(in, arguments...))
	if h.hasResult {
		result = out[0].Interface()
	}
	if h.hasError {
		err, _ = out[len(out)-1].Interface().(error)
	}
	return result, err
}
