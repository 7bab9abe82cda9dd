package jsontoken

import (
	"encoding/json"
	"errors"
	"reflect"
	"strconv"

	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/json/jsonwire"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
	"github.com/godwit-codec/godwit/internal/walk"
)

// A quoted is a field with the string option, whose JSON text stands inside a
// string. It keeps to encoding/json in which errors end decoding.
type quoted struct {
	field  *plan.Node
	scalar *plan.Node // the field, or what it points to
}

// QuoteHook returns the hook for the string option, or nil if it has no effect.
func QuoteHook(field *plan.Node) *plan.Hook {
	q := quoted{field, field}
	if field.Kind == plan.Pointer {
		q.scalar = field.Elem
	}
	switch q.scalar.Kind {
	case plan.Bool, plan.Int, plan.Uint, plan.Float, plan.String:
	default:
		// A marshaler's text is left as it is, yet before v2 an unmarshaler's is unwrapped.
		unwraps := !OnV2 && field.Planner.Decoding && (q.scalar.Kind == plan.Text || q.usesMethods())
		if !unwraps && !q.uses(numberHook) {
			return nil
		}
	}
	return &plan.Hook{Name: "the string option", Quotes: true, Encode: q.encode, Decode: q.decode, TakesNil: true}
}

func (q quoted) uses(hook *plan.Hook) bool { return q.scalar.Hook == hook }

func (q quoted) usesMethods() bool { return q.scalar.Hook != nil && q.scalar.Hook.Name == methodsName }

func (q quoted) encode(tw token.Writer, v reflect.Value) error {
	w := tw.(*Writer)
	v = reflect.Indirect(v)
	if !v.IsValid() {
		return w.Nil()
	}
	if q.scalar.Kind == plan.String {
		start := len(w.Buf)
		if err := w.String(v.String()); err != nil {
			return err
		}
		inner := string(w.Buf[start:])
		w.Buf = w.Buf[:start]
		return w.String(inner)
	}
	var err error
	w.Buf = append(w.Buf, '"')
	switch q.scalar.Kind {
	case plan.Int: // not by the Writer, which may quote a large one again
		w.Buf = jsonwire.AppendInt(w.Buf, v.Int())
	case plan.Uint:
		w.Buf = jsonwire.AppendUint(w.Buf, v.Uint())
	default:
		err = walk.Encode(w, q.scalar, v)
	}
	w.Buf = append(w.Buf, '"')
	return err
}

// longestNumber is the length beyond which no number is spelled by a sensible writer.
const longestNumber = 32

func (q quoted) decode(r token.Reader, v reflect.Value) error {
	kind, err := r.Peek()
	at := r.Offset()
	switch {
	case err != nil:
		return err
	case kind == token.KindNil:
		return q.field.Decode(r, v)
	case kind != token.KindString:
		return token.Refuse(r, misuse("unquoted value", q.field, at))
	}
	text, err := r.Text()
	if err == nil && (q.scalar.Kind == plan.String || len(text) > longestNumber) {
		err = r.In().Charge(mostUnquoted(text), 2, at) // for the copies that storing makes
	}
	if err != nil {
		return err
	}
	isPointer := q.field != q.scalar
	if len(text) == 0 || text[0] == 'n' && (isPointer || !q.usesMethods()) {
		if string(text) != "null" || q.field.Exact {
			return fault.Soften(misuse(clipped(text), q.field, at))
		}
		if isPointer {
			v.SetZero()
		}
		return nil
	}
	if isPointer && v.IsNil() {
		if err := r.In().Charge(1, q.scalar.Type.Size(), at); err != nil {
			return err
		}
		v.Set(reflect.New(q.scalar.Type))
	}
	if err := q.store(reflect.Indirect(v), text, at); err != nil {
		return fault.For(fault.From(err, at), q.scalar.Type)
	}
	return nil
}

// store sets the scalar v from the content of the string at offset at.
func (q quoted) store(v reflect.Value, text []byte, at int) error {
	switch c := text[0]; {
	case q.usesMethods():
		return v.Addr().Interface().(json.Unmarshaler).UnmarshalJSON(text)
	case c == '"':
		return q.storeString(v, text, at)
	case q.scalar.Kind == plan.Bool && (string(text) == "true" || string(text) == "false"):
		v.SetBool(c == 't')
		return nil
	case q.scalar.Kind == plan.Text, c == 't', c == 'f':
		return fault.Soften(q.refuse(text, at))
	case c == '-', '0' <= c && c <= '9':
		return q.storeNumber(v, text, at)
	}
	return q.refuse(text, at)
}

func (q quoted) storeString(v reflect.Value, text []byte, at int) error {
	inner, next, _, ok := jsonwire.AppendUnquoted(make([]byte, 0, mostUnquoted(text)), text, 1)
	switch {
	case !ok || next < len(text):
		return q.refuse(text, at)
	case q.scalar.Kind == plan.Text:
		return walk.Unmarshal(q.scalar, v, inner, at)
	case q.uses(numberHook):
		return setNumber(v, inner, at)
	case q.scalar.Kind != plan.String:
		return fault.Soften(fault.Mismatch(at, "string", q.scalar.Kind.String()))
	}
	v.SetString(string(inner))
	return nil
}

// storeNumber takes what strconv takes, such as leading zeros.
func (q quoted) storeNumber(v reflect.Value, text []byte, at int) (err error) {
	switch bits := q.scalar.Bits; {
	case q.uses(numberHook):
		v.SetString(string(text))
	case q.scalar.Kind == plan.Int:
		var x int64
		x, err = strconv.ParseInt(string(text), 10, bits)
		if err == nil {
			v.SetInt(x)
		}
	case q.scalar.Kind == plan.Uint:
		var x uint64
		x, err = strconv.ParseUint(string(text), 10, bits)
		if err == nil {
			v.SetUint(x)
		}
	case q.scalar.Kind == plan.Float:
		var x float64
		x, err = strconv.ParseFloat(string(text), bits)
		if err == nil {
			v.SetFloat(x)
		}
	default:
		return q.refuse(text, at)
	}
	if errors.Is(err, strconv.ErrRange) {
		return overflow(text, at)
	} else if err != nil {
		return wrongNumber(text, at, q.scalar.Kind.String())
	}
	return nil
}

func (q quoted) refuse(text []byte, at int) *fault.Error {
	if q.scalar.Kind == plan.Text { // encoding/json has not followed the pointer
		return misuse(clipped(text), q.field, at)
	}
	return misuse(clipped(text), q.scalar, at)
}

func clipped(text []byte) string { return strconv.Quote(fault.Clip(text)) }

func misuse(found string, into *plan.Node, at int) *fault.Error {
	return fault.New(fault.ErrType, at, "invalid use of ,string struct tag, trying to unmarshal %s into %v", found, into.Type)
}
