package adapt

import (
	"math"
	"reflect"

	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// jsonNumber is the rule, in a binary format, for json.Number. It goes by the name, so as
// not to link encoding/json.
func jsonNumber(b *plan.Builder, n *plan.Node) bool {
	if b.Traits.Text || n.Type.Name() != "Number" || n.Type.PkgPath() != "encoding/json" {
		return false
	}
	n.Kind, n.Hook = plan.Custom, &plan.Hook{Name: "json.Number", Encode: encodeNumber, Decode: decodeNumber}
	unwrapTags(b, n)
	return true
}

func encodeNumber(w token.Writer, v reflect.Value) error {
	text := v.String()
	if d, length := scanDecimal(text); length > 0 {
		var space [32]byte
		if x, ok := d.exact(); ok && string(x.append(space[:0])) == text {
			return x.write(w)
		}
	}
	return w.String(text)
}

func decodeNumber(r token.Reader, v reflect.Value) error {
	text, err := readNumber(r)
	if err == nil {
		v.SetString(text)
	}
	return err
}

// readNumber returns the text of a number, or a string as it is.
func readNumber(r token.Reader) (string, error) {
	if kind, err := r.Peek(); err != nil || !isNumber(kind) {
		return r.String()
	}
	const boxCost = 8 // of the number, on its way through an any
	var space [32]byte
	at := r.Offset()
	text, err := appendNumber(space[:0], r)
	if err != nil {
		return "", err
	}
	return string(text), r.In().Charge(len(text)+boxCost, 1, at)
}

func isNumber(kind token.Kind) bool { return kind >= token.KindInt && kind <= token.KindFloat }

// appendNumber reads a number, and appends it as JSON has it.
func appendNumber(b []byte, r token.Reader) ([]byte, error) {
	const maxBig = 1 << 10 // finding a big integer's digits takes more than linear time
	at := r.Offset()
	scalar, err := r.Scalar()
	var x number
	switch scalar := scalar.(type) {
	case int64:
		x = number{token.KindInt, uint64(scalar)}
	case uint64:
		x = number{token.KindUint, scalar}
	case float64:
		x = number{token.KindFloat, math.Float64bits(scalar)}
		if math.IsNaN(scalar) || math.IsInf(scalar, 0) {
			return b, fault.Mismatch(at, "a float that is not finite", "a number that JSON has")
		}
	case token.Big:
		if r.In().Pos-at > maxBig {
			return b, fault.Overflow(at, "an integer of more than 1 KiB")
		}
		return append(b, scalar.Append(nil, 10)...), err // so that b may stay on the stack
	}
	return x.append(b), err
}
