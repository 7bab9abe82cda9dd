//go:build go1.27 && goexperiment.jsonv2 && !godwit.safe

package jsonv2

import (
	"encoding"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"
	"reflect"
	"slices"

	"github.com/godwit-codec/godwit/internal/walk"
)

// A methodCall is a call of UnmarshalJSON or UnmarshalText that the engine has made. The
// engine stops no later than the standard package, so its calls are the first that the
// standard package would make, in the same order.
type methodCall struct {
	value  reflect.Value // the receiver, as the call has left it
	err    error
	isText bool
}

// detach returns calls with copies of the receivers, which may lie in the target.
func detach(calls []methodCall) []methodCall {
	calls = slices.Clone(calls)
	for i := range calls {
		calls[i].value = walk.Addressable(calls[i].value)
	}
	return calls
}

// replay has the standard package decode, and gives it the outcome of calls in place
// of making them again.
func replay(calls []methodCall, opts []json.Options, decode func([]json.Options) error) error {
	noteHandOver()
	if len(calls) == 0 {
		return decode(opts)
	}
	r := &replayer{calls: calls}
	err := decode(append(slices.Clip(opts), json.WithUnmarshalers(json.JoinUnmarshalers(
		json.UnmarshalFromFunc(func(dec *jsontext.Decoder, to json.Unmarshaler) error { return r.next(dec, to) }),
		json.UnmarshalFromFunc(func(dec *jsontext.Decoder, to encoding.TextUnmarshaler) error { return r.next(dec, to) }),
	))))
	if r.failure != nil {
		return r.failure
	}
	return err
}

type replayer struct {
	calls   []methodCall // that are still to come
	failure error        // as it was before the standard package took it for a function's
}

// next gives receiver the outcome of the next call, or declines if that was not for it.
func (r *replayer) next(dec *jsontext.Decoder, receiver any) error {
	v := reflect.ValueOf(receiver).Elem()
	if len(r.calls) == 0 || r.calls[0].value.Type() != v.Type() || r.calls[0].isText && dec.PeekKind() != '"' {
		return errors.ErrUnsupported
	}
	c := r.calls[0]
	r.calls = r.calls[1:]
	v.Set(c.value)
	var standIn any = &unmarshaledJSON{c.err}
	if c.isText {
		standIn = &unmarshaledText{c.err}
	}
	r.failure = json.UnmarshalDecode(dec, standIn, json.WithUnmarshalers(nil))
	if r.failure != nil {
		rename(r.failure, standIn, v.Type())
		return errDeclined
	}
	return nil
}

// These stand in for a value whose method has been called, and return its error again.
type (
	unmarshaledJSON struct{ err error }
	unmarshaledText struct{ err error }
)

func (u *unmarshaledJSON) UnmarshalJSON([]byte) error { return u.err }
func (u *unmarshaledText) UnmarshalText([]byte) error { return u.err }
