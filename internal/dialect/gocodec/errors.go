package gocodec

import (
	"errors"
	"fmt"
	"strings"

	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/token"
)

// An Error is Godwit's error in go-codec's clothes.
type Error struct {
	fault    *fault.Error
	decoding bool
	read     int64 // how far decoding had come
}

// newError makes err ready for the caller. in is nil for an Encoder.
func newError(err error, f Format, in *token.Input) *Error {
	inner := fault.From(err, fault.NoOffset)
	if known, ok := inner.Err.(*Error); ok { // a Selfer's own call failed
		outer := *known.fault
		if path := fault.Finish(inner, "").Path; outer.Path == "" || outer.Path[0] == '[' || path == "" {
			outer.Path = path + outer.Path
		} else {
			outer.Path = path + "." + outer.Path
		}
		return &Error{&outer, known.decoding, known.read}
	}
	e := &Error{fault: fault.Finish(inner, f.String()), decoding: in != nil}
	if e.decoding {
		e.read = in.Consumed()
		in.Locate(e.fault)
	}
	return e
}

// Error starts as go-codec's messages do.
func (e *Error) Error() string {
	format := e.fault.Format
	text := strings.TrimPrefix(e.fault.Error(), format+": ")
	if e.decoding {
		return fmt.Sprintf("%s decode error [pos %d]: %s", format, e.read, text)
	}
	return fmt.Sprintf("%s encode error: %s", format, text)
}

// Unwrap returns the error of the reader, the writer or the hook that failed,
// or else one of Godwit's causes.
func (e *Error) Unwrap() error { return e.fault.Err }

// Cause is Unwrap, for github.com/pkg/errors.
func (e *Error) Cause() error { return e.fault.Err }

// As lets errors.As find a *godwit.Error.
func (e *Error) As(target any) bool {
	p, ok := target.(**fault.Error)
	if ok {
		*p = e.fault
	}
	return ok
}

// errUnfinished is the outcome of a call until it has another, and stays if a hook, a
// reader or a writer ends its goroutine.
var errUnfinished = errors.New("an earlier call did not return")

// recovered returns the error that a panic stands for. go-codec's hooks have no
// other way to fail.
func recovered(cause any) error {
	err, ok := cause.(error)
	if !ok {
		err = errors.New(fmt.Sprint(cause))
	}
	return fault.From(err, fault.NoOffset)
}

// placed returns a hook's error with the offset at, unless it has one.
func placed(err error, at int) error {
	e := fault.From(err, at)
	if e.Offset == fault.NoOffset {
		e.Offset = int64(at)
	}
	return e
}

// guard calls a user's function, and turns its panic into an error that the
// containers around it add their steps to.
func guard(call func() error) (err error) {
	defer catch(&err)
	return fault.Hook(call(), fault.NoOffset)
}

// catch, when deferred, turns a panic into *err.
func catch(err *error) {
	if cause := recover(); cause != nil {
		*err = recovered(cause)
	}
}
