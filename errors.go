package godwit

import "github.com/godwit-codec/godwit/internal/fault"

// An Error says what went wrong and where. All errors are of type *Error,
// except io.EOF at the end of a stream and those of a stream's own reader or
// writer. Its fields are:
//
//	Path   string       // users[2].address.zip; empty for the value itself
//	Offset int64        // where the offending value starts in the input, or -1
//	Err    error        // the cause, for errors.Is
//	Format string       // the format's name
//	Type   reflect.Type // the Go type at Path, if one is involved
//	Found  string       // what the input holds at Offset, if that is the trouble
//	Detail string       // the trouble in words
//	Line, Column int    // of Offset in a text format, from 1
//
// The cause is one of the variables below, io.ErrUnexpectedEOF if the input
// ends inside a value, or the error that a hook returned.
type Error = fault.Error

// The causes of an [Error].
var (
	// ErrSyntax means that the input is not well formed.
	ErrSyntax = fault.ErrSyntax
	// ErrType means that a value is of a kind that its target cannot take.
	ErrType = fault.ErrType
	// ErrOverflow means that a value is of the right kind, but that its target
	// cannot hold it exactly.
	ErrOverflow = fault.ErrOverflow
	// ErrLimit means that [MaxDepth], [MaxMemory] or [MaxValueSize] was exceeded.
	ErrLimit = fault.ErrLimit
	// ErrUnsupported means that the format cannot express a Go type or value.
	ErrUnsupported = fault.ErrUnsupported
	// ErrUnknownField is the result of [RejectUnknownFields].
	ErrUnknownField = fault.ErrUnknownField
	// ErrMissingField means that a required field or a discriminator is absent.
	ErrMissingField = fault.ErrMissingField
	// ErrDuplicateKey is the result of [RejectDuplicateKeys], or of encoding an
	// unknown key that belongs to a field.
	ErrDuplicateKey = fault.ErrDuplicateKey
	// ErrUsage means that a call broke the API's rules, as a nil target, a bad
	// option or tokens out of order do.
	ErrUsage = fault.ErrUsage
	// ErrNotFound means that the input has no value at the path that [Get] was given.
	// The Error's Path is the part of that path that was found.
	ErrNotFound = fault.ErrNotFound
)
