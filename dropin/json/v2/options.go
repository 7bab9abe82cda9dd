//go:build go1.27 && goexperiment.jsonv2

package json

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
)

// Each function here returns what the standard one of its name does.

// DefaultOptionsV2 turns off every option by which encoding/json differs from version 2.
func DefaultOptionsV2() Options { return json.DefaultOptionsV2() }

// JoinOptions makes one set of srcs, in which later options win.
func JoinOptions(srcs ...Options) Options { return json.JoinOptions(srcs...) }

// GetOption returns the value that opts has for the option that setter makes, and whether it has one.
func GetOption[T any](opts Options, setter func(T) Options) (T, bool) {
	return json.GetOption(opts, setter)
}

// Deterministic writes the entries of maps in the order of their names.
func Deterministic(v bool) Options { return json.Deterministic(v) }

// FormatNilMapAsNull writes a nil map as null, not as {}.
func FormatNilMapAsNull(v bool) Options { return json.FormatNilMapAsNull(v) }

// FormatNilSliceAsNull writes a nil slice as null, not as [] or "".
func FormatNilSliceAsNull(v bool) Options { return json.FormatNilSliceAsNull(v) }

// MatchCaseInsensitiveNames lets a name select a field whatever its case, dashes and underscores.
func MatchCaseInsensitiveNames(v bool) Options { return json.MatchCaseInsensitiveNames(v) }

// OmitZeroStructFields gives every field the tag option omitzero.
func OmitZeroStructFields(v bool) Options { return json.OmitZeroStructFields(v) }

// RejectUnknownMembers fails with [ErrUnknownName] on a name that selects no field.
func RejectUnknownMembers(v bool) Options { return json.RejectUnknownMembers(v) }

// StringifyNumbers writes and reads numbers inside strings.
func StringifyNumbers(v bool) Options { return json.StringifyNumbers(v) }

// WithMarshalers has v encode the types that it knows. The standard package serves such a call.
func WithMarshalers(v *Marshalers) Options { return json.WithMarshalers(v) }

// WithUnmarshalers has v decode the types that it knows. The standard package serves such a call.
func WithUnmarshalers(v *Unmarshalers) Options { return json.WithUnmarshalers(v) }

// JoinMarshalers makes one list of ms, in which earlier functions are tried first.
func JoinMarshalers(ms ...*Marshalers) *Marshalers { return json.JoinMarshalers(ms...) }

// JoinUnmarshalers makes one list of us, in which earlier functions are tried first.
func JoinUnmarshalers(us ...*Unmarshalers) *Unmarshalers { return json.JoinUnmarshalers(us...) }

// MarshalFunc has fn return the encoding of each T.
func MarshalFunc[T any](fn func(T) ([]byte, error)) *Marshalers { return json.MarshalFunc(fn) }

// MarshalToFunc has fn write each T to an encoder.
func MarshalToFunc[T any](fn func(*jsontext.Encoder, T) error) *Marshalers {
	return json.MarshalToFunc(fn)
}

// UnmarshalFunc has fn decode a value into each T, which is a pointer or an interface.
func UnmarshalFunc[T any](fn func([]byte, T) error) *Unmarshalers { return json.UnmarshalFunc(fn) }

// UnmarshalFromFunc has fn read each T, which is a pointer or an interface, from a decoder.
func UnmarshalFromFunc[T any](fn func(*jsontext.Decoder, T) error) *Unmarshalers {
	return json.UnmarshalFromFunc(fn)
}
