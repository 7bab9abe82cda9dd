package msgpackrpc

import (
	"fmt"
	"reflect"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/token"
	"github.com/godwit-codec/godwit/internal/walk"
)

// maxParameters bounds a variadic call.
const maxParameters = 1 << 16

// arguments returns a value for each fixed parameter of h, and then the slice of its
// variadic ones. They come from one decode, and so share one budget of memory.
func (h *handler) arguments(parameters godwit.Raw, p core.Call) ([]reflect.Value, error) {
	if isNil(parameters) { // as some clients send an empty list
		parameters = godwit.Raw{leadShortArray}
	}
	a := argumentList{handler: h, profile: p}
	var noTarget core.Ref
	program := core.Decoder{Program: core.Program{Profile: p.Profile}, Run: func(r token.Reader, _ core.Ref) error {
		_, err := walk.ReadArray(r,
			func(n int) error { return a.start(r.In(), n) },
			func(i int) error { return walk.AtIndex(a.read(r, i), i) })
		return err
	}}
	err := program.UnmarshalUnder(p.Settings, parameters, noTarget)
	if a.miscount != nil { // which has no place in the input to speak of
		return nil, a.miscount
	}
	return a.values, err
}

// An argumentList is the arguments of one call while they are decoded.
type argumentList struct {
	*handler
	profile  core.Call
	values   []reflect.Value
	miscount error
}

// start makes room for n arguments.
func (a *argumentList) start(in *token.Input, n int) error {
	want := len(a.fixed)
	switch {
	case a.variadic == nil && n != want:
		a.miscount = fmt.Errorf("found %d, want %d", n, want)
	case n < want || n > maxParameters:
		a.miscount = fmt.Errorf("found %d, want from %d to %d", n, want, maxParameters)
	}
	if a.miscount != nil {
		return a.miscount
	}
	for _, t := range a.fixed {
		a.values = append(a.values, reflect.New(t).Elem())
	}
	if a.variadic == nil {
		return nil
	}
	// An argument of one byte may stand for a large Go value.
	if err := in.Charge(n-want, a.variadic.Elem().Size(), 0); err != nil {
		return err
	}
	a.values = append(a.values, reflect.MakeSlice(a.variadic, n-want, n-want))
	return nil
}

// read decodes argument i.
func (a *argumentList) read(r token.Reader, i int) error {
	target := a.values[min(i, len(a.fixed))]
	if i >= len(a.fixed) {
		target = target.Index(i - len(a.fixed))
	}
	program, ref, err := a.profile.Target(target.Addr().Interface())
	if err != nil {
		return err
	}
	in := r.In()
	at := in.Pos
	if err := program.Run(r, ref); err != nil {
		return err
	}
	if limit := in.Config.MaxValueSize; in.Pos-at > limit {
		return fault.New(fault.ErrLimit, at, "the argument's size exceeds %d bytes (see godwit.MaxValueSize)", limit)
	}
	return nil
}
