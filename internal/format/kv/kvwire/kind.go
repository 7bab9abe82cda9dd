package kvwire

import (
	"bytes"
	"strconv"

	"github.com/godwit-codec/godwit/internal/format/rfc3339"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/token"
)

// mayBeOtherKind holds the first bytes of all values that are not strings.
var mayBeOtherKind = [256]bool{
	'n': true, 't': true, 'f': true, 'b': true, 'N': true, '[': true, '{': true, '+': true, '-': true,
	'0': true, '1': true, '2': true, '3': true, '4': true, '5': true, '6': true, '7': true, '8': true, '9': true,
}

// KindOf returns the kind that a value has when no Go type asks for one. Only
// the writer's own spellings count, so 007 and +1 stay text.
func KindOf(value []byte) token.Kind {
	if len(value) == 0 || !mayBeOtherKind[value[0]] {
		return token.KindString
	}
	switch string(value) {
	case Nil:
		return token.KindNil
	case "true", "false":
		return token.KindBool
	case EmptyArray:
		return token.KindArray
	case EmptyMap:
		return token.KindMap
	case "NaN", "+Inf", "-Inf", "-0":
		return token.KindFloat
	}
	if bytes.HasPrefix(value, []byte(BytesPrefix)) {
		return token.KindBytes
	}
	if d, ok := ParseDecimal(value); ok && d.plain {
		if !d.IsInteger {
			return token.KindFloat
		}
		return integerKind(value)
	}
	if isExactTime(value) {
		return token.KindTime
	}
	return token.KindString
}

func integerKind(value []byte) token.Kind {
	if len(value) < len("9223372036854775807") {
		return token.KindInt
	}
	if len(value) <= len("-9223372036854775808") {
		if _, err := strconv.ParseInt(mem.AsString(value), 10, 64); err == nil {
			return token.KindInt
		}
		if _, err := strconv.ParseUint(mem.AsString(value), 10, 64); err == nil {
			return token.KindUint
		}
	}
	return token.KindBigInt
}

// looksLikeTime spares most text an attempt to parse it.
func looksLikeTime(value []byte) bool {
	return len(value) >= len("2006-01-02T15:04:05Z") && len(value) <= rfc3339.MaxLen && value[4] == '-' && value[13] == ':'
}
