// Package fault defines the error that every format and back end returns.
//
// An error is made where the trouble is found, with an offset and no path.
// Each container adds its step as the error passes through, so a call that
// succeeds pays nothing for paths. [Finish] then fills in the public fields.
//
// The functions that make errors are not inlined: they have hundreds of callers,
// none of which is in a hurry.
package fault

import (
	"cmp"
	"errors"
	"io"
	"reflect"
)

// The causes of an [Error]. Package godwit documents them.
var (
	ErrSyntax       = errors.New("malformed input")
	ErrType         = errors.New("wrong type")
	ErrOverflow     = errors.New("value does not fit")
	ErrLimit        = errors.New("limit exceeded")
	ErrUnsupported  = errors.New("not supported")
	ErrUnknownField = errors.New("unknown field")
	ErrMissingField = errors.New("missing field")
	ErrDuplicateKey = errors.New("duplicate key")
	ErrUsage        = errors.New("invalid use")
	ErrNotFound     = errors.New("not found")
)

// NoOffset is the offset of an error that no input caused.
const NoOffset = -1

// Error says what went wrong and where.
type Error struct {
	Path   string // users[2].address.zip; empty for the value itself
	Offset int64  // where the offending value starts in the input, or -1
	Err    error  // the cause: one of the Err variables, or what a hook returned

	Format       string       // the format's name
	Type         reflect.Type // the Go type at Path, if one is involved
	Found        string       // what the input holds at Offset, if that is the trouble
	Detail       string       // the trouble in words; if empty, Err's text serves
	Line, Column int          // of Offset in a text format, from 1; otherwise 0

	steps    []Step // innermost first
	subject  Subject
	literal  string // goes with subject
	soft     bool
	finished bool

	// A hook may return the Error of a call of its own, or wrap it. nested counts
	// such Errors under this one, and innermost is the last of them.
	nested    int
	innermost *Error
}

// New returns an error about the input at offset. format may have only the verbs of [sprintf].
//
//go:noinline
func New(cause error, offset int, format string, args ...any) *Error {
	return &Error{Err: cause, Offset: int64(offset), Detail: sprintf(format, args...)}
}

// Unsupported returns an error about a Go value or type that cannot be serialized.
//
//go:noinline
func Unsupported(format string, args ...any) *Error {
	return New(ErrUnsupported, NoOffset, format, args...)
}

// Usage returns an error about a call that breaks the API's rules.
//
//go:noinline
func Usage(format string, args ...any) *Error {
	return New(ErrUsage, NoOffset, format, args...)
}

// Truncated reports that the input ends inside the value at offset.
//
//go:noinline
func Truncated(offset int) *Error {
	return &Error{Err: io.ErrUnexpectedEOF, Offset: int64(offset), Detail: "unexpected end of input"}
}

// Mismatch reports that the value at offset is not of the kind wanted.
//
//go:noinline
func Mismatch(offset int, found, want string) *Error {
	return &Error{Err: ErrType, Offset: int64(offset), Found: found, Detail: "found " + found + ", want " + want}
}

// Overflow reports that the target cannot hold the value at offset.
//
//go:noinline
func Overflow(offset int, found string) *Error {
	return &Error{Err: ErrOverflow, Offset: int64(offset), Found: found, Detail: found + " does not fit"}
}

// From returns err itself if it is an [Error] still on its way out, and
// otherwise a new one at offset with err as its cause. A finished Error may
// be shared by its owner, so it is never changed.
//
//go:noinline
func From(err error, offset int) *Error {
	if e, ok := err.(*Error); ok && !e.finished {
		return e
	}
	e := &Error{Err: err, Offset: int64(offset), subject: Foreign}
	for ; err != nil; err = errors.Unwrap(err) {
		if inner, ok := err.(*Error); ok {
			e.nested, e.innermost = inner.nested+1, cmp.Or(inner.innermost, inner)
			break
		}
	}
	return e
}

// Hook is [From] for the result of a user's function, which may be nil.
func Hook(err error, offset int) error {
	if err == nil {
		return nil
	}
	return From(err, offset)
}

// For records t as the Go type involved, unless an inner value already is.
//
//go:noinline
func For(err error, t reflect.Type) error {
	e := From(err, NoOffset)
	if e.Type == nil {
		e.Type = t
	}
	return e
}

// A Subject says what an error is about, for a package that turns errors into those
// of another library. Nothing may depend on an error's words.
type Subject uint8

// The subjects.
const (
	General Subject = iota
	Foreign         // a user's function, a reader or a writer returned Err
	MapKey          // the text of a map's key does not suit the key's type
	Number          // a number in text does not suit its target
)

// About records that e is about a MapKey or a Number, which the input spells as literal.
func About(e *Error, subject Subject, literal string) *Error {
	e.subject, e.literal = subject, literal
	return e
}

// SubjectOf returns what e is about, and the literal that [About] recorded.
func SubjectOf(e *Error) (Subject, string) { return e.subject, e.literal }

// Soften marks e as one that decoding goes on after, as JSON does after a
// type error. The offending value must have been consumed whole.
func Soften(e *Error) *Error {
	e.soft = true
	return e
}

// Harden returns err, which may be nil, as an error that ends decoding.
func Harden(err error) error {
	if IsSoft(err) {
		From(err, NoOffset).soft = false
	}
	return err
}

// IsSoft reports whether decoding may go on after err.
func IsSoft(err error) bool {
	e, ok := err.(*Error)
	return ok && e.soft && !e.finished
}

// Finish makes err ready for the caller.
func Finish(err error, format string) *Error {
	e := From(err, NoOffset)
	e.Format, e.Path, e.finished = format, pathOf(e.steps), true
	return e
}

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }
