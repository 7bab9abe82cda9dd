package gocodec

import (
	"errors"
	"reflect"
	"regexp"
	"strconv"
	"strings"

	"github.com/godwit-codec/godwit"
)

// These functions recognize the departures that docs/migrating-go-codec.md
// lists, as narrowly as a random case allows. TestDepartures pins each one.

func encodingDeparts(c *trial, value string, _ outcome) bool {
	switch {
	case strings.Contains(value, noRaw):
		return c.has("Raw") || strings.Contains(value, "Raw("+noRaw) // go-codec writes nothing for it
	case c.options["AsSymbols"] == 1 && c.has("Canonical"):
		return byteOrderedKeys.MatchString(nameOf(c.typ) + value) // its ids collide
	}
	return false
}

var byteOrderedKeys = regexp.MustCompile(`map\[(any|gocodec.Inner)\]`)

func decodingDeparts(c *trial, target reflect.Type, _ string, got, want outcome) bool {
	var e *godwit.Error
	if errors.As(got.err, &e) && want.err == nil {
		return acceptsWrongly(c, e)
	}
	switch {
	case want.err != nil:
		text := want.err.Error()
		return strings.Contains(text, "runtime error") ||
			c.has("TimeNotBuiltin") && timeRefused.MatchString(text) || // one that it wrote by its marshaler
			c.has("IndefiniteLength") && strings.Contains(text, "chunk that is not a valid utf-8") || // which it cut itself
			c.has("ValidateUnicode") && strings.Contains(text, "invalid UTF-8") || // for \uFFFD, and in a payload
			c.has("SkipUnexpectedTags") && nilUnderTag.MatchString(text) ||
			wholeFloat.MatchString(text) ||
			c.has("BytesFormat") && strings.HasSuffix(text, "unexpected EOF") // for "" in hex
	case c.format != "json" && hugeFloat.MatchString(got.result) && strings.Count(want.result, "-") > strings.Count(got.result, "-"):
		return true // it wraps an integer from 2^63 up
	case c.has("MapKeyAsString") && falseNumberKey.MatchString(got.result):
		return true
	}
	return c.options["AsSymbols"] == 1 && strings.Contains(nameOf(target), "codec.Raw") // we spell its symbols out
}

var (
	wholeFloat     = regexp.MustCompile(`with a fraction: (-0$|.*e\+)|invalid number loading .*float`) // -0, or one of 2^52 and more
	nilUnderTag    = regexp.MustCompile(`\(nil\)$|only encoded map or array|got [nN]il|descriptor byte f6`)
	hugeFloat      = regexp.MustCompile(`9\.\d+e\+18|1\.\d+e\+19`)
	timeRefused    = regexp.MustCompile(`tag|[tT]ime`)
	falseNumberKey = regexp.MustCompile(`string\("[Ee-]"\)`) // go-codec reads "E" and "-" as 0.0
)

// acceptsWrongly reports whether go-codec is known to misread what we refused with e.
func acceptsWrongly(c *trial, e *godwit.Error) bool {
	kind := e.Type.Kind()
	isNumber := strings.HasSuffix(e.Detail, "want integer") || strings.HasSuffix(e.Detail, "want number")
	switch {
	case errors.Is(e, godwit.ErrSyntax):
		return c.has("ValidateUnicode") && strings.Contains(e.Detail, "UTF-8")
	case errors.Is(e, godwit.ErrOverflow): // it wraps an integer from 2^63 up, and the first of an array of bytes
		x, err := strconv.ParseFloat(strings.TrimPrefix(e.Found, "number "), 64)
		return err == nil && (x >= 1<<63 || c.format == "json" && kind == reflect.Uint8 && strings.HasSuffix(e.Path, "[0]"))
	case errors.Is(e, godwit.ErrUnknownField):
		return strings.HasSuffix(e.Path, `[""]`)
	case e.Type == reflect.TypeFor[[]byte]() && e.Found == "map":
		return true
	case e.Type == timeType && c.format == "json":
		return true
	case !errors.Is(e, godwit.ErrType):
		return false
	case c.format == "json":
		return (isNumber || kind == reflect.String || e.Type == timeType) && e.Found != "number"
	case c.format == "cbor", c.format == "simple": // it takes any lead byte for a length
		return strings.HasSuffix(e.Detail, "want string") || strings.HasSuffix(e.Detail, "want bytes") ||
			(kind == reflect.Slice || kind == reflect.Array) && e.Type.Elem().Kind() == reflect.Uint8 || c.format == "simple" && kind == reflect.Map
	}
	return false
}

// holdsSlice matches a target with a slice in an interface, whose length go-codec never changes.
var holdsSlice = regexp.MustCompile(`(^|[ {:&])(\[\][^(]*|gocodec\.(Blob|Numbers|Pairs|SelferList)|codec\.Raw)\(`)

// isPointerShaped reports whether v is an array that sits in an interface's
// word itself. Passed by value, go-codec follows a wild pointer.
func isPointerShaped(v reflect.Value) bool {
	if v.Kind() == reflect.Interface && !v.IsNil() {
		v = v.Elem()
	}
	return isPointerShapedType(v.Type())
}

func isPointerShapedType(t reflect.Type) bool {
	return (t.Kind() == reflect.Array || t.Kind() == reflect.Struct) && t.Size() == reflect.TypeFor[*int]().Size() && mentionsPointer.MatchString(t.String())
}

var mentionsPointer = regexp.MustCompile(`\*|map\[|Table`)
